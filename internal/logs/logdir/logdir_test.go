package logdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/game"
)

func flip(machine string) []game.Event {
	return []game.Event{{Kind: game.EventAutoFlip, Machine: machine, Class: `"Grad"`}}
}

func TestEachMachineGetsItsLogWithEachMissionsStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new")
	d := New(path)
	if err := errors.Join(
		d.Start(game.World{Name: "One", Towns: []game.Town{{ID: "Bor", Pos: game.Vec{X: 3334.2, Y: 3921}}}}, "idle"), d.Write(flip("hc1")),
		d.Start(game.World{Name: "Two"}), d.Write(flip("hc1")), d.Close(),
	); err != nil {
		t.Fatal(err)
	}
	start := func(world string, server bool) string {
		return fmt.Sprintf("\"MISSINIT: missionName=winch, worldName=%s, isMultiplayer=true, isServer=%t, isDedicated=%[2]t\"\n", world, server)
	}
	const line = `"AICOMSTAT|v1|EVENT|false|0|AUTOFLIP|righted=""Grad"""` + "\n"
	for name, want := range map[string]string{
		"server.rpt": start("One", true) + "\"TOWNPOS|v1|One|Bor|3334|3921\"\n" + start("Two", true),
		"hc1.rpt":    start("One", false) + line + start("Two", false) + line,
		"idle.rpt":   start("One", false),
	} {
		if got, err := os.ReadFile(filepath.Join(path, name)); err != nil || string(got) != want {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, string(got)))
		}
	}
}

func TestAMachinesNameIsOnlyEverAFileOfItsOwnInTheFolder(t *testing.T) {
	path := t.TempDir()
	d := New(path)
	if err := errors.Join(d.Start(game.World{}, "../x", "..\\x", "SERVER", "nul", strings.Repeat("y", 300)), d.Close()); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(path)
	var got []string
	for _, e := range entries {
		got = append(got, e.Name())
	}
	if diff := cmp.Diff([]string{"SERVER-3.rpt", "___x-2.rpt", "___x.rpt", "nul-4.rpt", "server.rpt", strings.Repeat("y", 60) + ".rpt"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheLimitOnMachines(t *testing.T) {
	d := New(t.TempDir())
	defer d.Close()
	err := d.Start(game.World{})
	for i := 1; i <= maxMachines && err == nil; i++ {
		err = d.Write(flip(fmt.Sprint(i)))
	}
	if err == nil || !strings.Contains(err.Error(), "limit of 256") || len(d.logs) != maxMachines {
		t.Errorf("%d logs, %v", len(d.logs), err)
	}
}
