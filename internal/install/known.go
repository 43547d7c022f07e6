package install

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
)

// Known is a mission that has a preset. The adapter applies that in the game, from winch\presets.sqf.
type Known struct {
	Name string
	// Advice says what clashes, and what the preset does about it.
	Advice string
	// The mission is known by this text in this file.
	file, text string
	// built is set if its scripts are kept in a folder with no mission.sqm, which a build adds.
	built bool
}

var wasp = Known{
	Name: "WASP Warfare", file: "initJIPCompatible.sqf", text: "WFBE_",
	Advice: `WASP keeps its commander. While winch acts, the preset switches off WASP's climbing
pulse, reverse pulse, patrol watchdog and MHQ nudge. Its other pushes have no switch,
and stay as a last resort. Winch logs no WASPSCALE line, and adds no second action.`,
}

var known = []Known{
	wasp,
	{
		Name: "Antistasi", file: "initServer.sqf", text: "A3A_fnc_",
		Advice: `Its missions load their scripts from its mod and cannot simply be repacked, so
prefer the server mod: winch install --server DIR. Three of its scripts move stuck
vehicles too, and have no switch. Like them, the preset teleports nothing within
500 m of a player.`,
	},
	{
		Name: "KP Liberation", file: "init.sqf", text: "KPLIB_", built: true,
		Advice: `It has an Unflip action that only players with permission may use, so the
preset adds no Flip Vehicle.`,
	},
}

func recognize(m mission) *Known {
	for _, k := range known {
		text, _ := readText(m, k.file) // one that cannot be read tells nothing
		if bytes.Contains(withoutComments(text), []byte(k.text)) {
			return &k
		}
	}
	return nil
}

// checkBuildKeeps refuses a map's folder in Liberation's sources, from which its build takes only mission.sqm.
func checkBuildKeeps(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	maps := filepath.Dir(dir)
	framework := Find(filepath.Dir(maps), "Missionframework")
	if strings.EqualFold(filepath.Base(maps), "Missionbasefiles") && exists(framework) {
		return fmt.Errorf("nothing was installed, since KP Liberation's build takes only mission.sqm from a map's folder; install into %s", framework)
	}
	return nil
}
