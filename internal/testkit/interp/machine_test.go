package interp_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/interp"
)

type bench struct {
	testing.TB
	*interp.Machine
	table *interp.Table
}

func newBench(tb testing.TB) bench {
	table := interp.NewTable()
	m := interp.NewMachine(table, mission, 1)
	tb.Cleanup(m.Close)
	return bench{tb, m, table}
}

func (b bench) compile(source string) *interp.Code {
	b.Helper()
	code, err := b.table.Compile("test", source)
	if err != nil {
		b.Fatal(err)
	}
	return code
}

func (b bench) run(source string) string {
	b.Helper()
	v, err := b.Call(b.compile(source), nil)
	if err != nil {
		b.Fatal(err)
	}
	return b.Str(v)
}

func (b bench) want(source, want string) {
	b.Helper()
	if got := b.run(source); got != want {
		b.Errorf("%s is %s, want %s", source, got, want)
	}
}

func (b bench) wantError(part string) {
	b.Helper()
	if err := b.Err(); err == nil || !strings.Contains(err.Error(), part) {
		b.Errorf("got %v, want an error with %s", err, part)
	}
}

func TestScriptsSleepAndWait(t *testing.T) {
	b := newBench(t)
	b.Uptime = 100
	b.run(`seen = []; h = 2 spawn {sleep _this; seen = seen + [time]};
		0 spawn {waitUntil {scriptDone h}; seen = seen + [diag_tickTime]}; 7 execVM "plain.sqf"`)
	b.want(`isNil "got"`, `true`)
	for now := range 3 {
		b.Tick(float64(now+1), 1000)
	}
	b.want(`[seen, got]`, `[[3,103],7]`) // the sleeper has waited longer, so it ends before the other looks
	if b.Scripts() != 0 || b.Err() != nil {
		t.Errorf("%d scripts are left, with error %v", b.Scripts(), b.Err())
	}
}

func TestAHandlerCanRunBetweenAnyTwoOperations(t *testing.T) {
	// The script's three operations are a read, a sum and an assignment.
	for budget, want := range []string{"11", "1", "1", "11"} {
		b := newBench(t)
		b.run(`n = 0; 0 spawn {n = n + 1}`)
		before := b.Ops()
		b.Tick(0, budget)
		if spent := b.Ops() - before; spent != int64(budget) {
			t.Errorf("spent %d of a budget of %d", spent, budget)
		}
		b.run(`n = n + 10`)
		b.Tick(1, 100)
		b.want(`n`, want)
	}
}

func TestTheLongestWaitingScriptRunsFirst(t *testing.T) {
	b := newBench(t)
	b.run(`{_x spawn {while {true} do {last = _this}}} forEach [1, 2, 3]`)
	for _, want := range []string{"1", "2", "3", "1", "2"} {
		b.Tick(0, 100_000) // enough to pass the limit of an unscheduled while
		b.want(`last`, want)
	}
	if err := b.Err(); err != nil {
		t.Error(err)
	}
}

func TestAnErrorEndsOnlyItsScript(t *testing.T) {
	b := newBench(t)
	b.run(`private "_mine"; _mine = 1; h = 0 spawn {a = _mine}; 0 spawn {isNil {sleep 1}}; 0 spawn {waitUntil {}}; 0 spawn {c = 1}`)
	b.Tick(0, 100)
	b.want(`[scriptDone h, isNil "a", c]`, `[true,true,1]`)
	b.wantError("undefined variable _mine")
	b.wantError("sleep: cannot suspend")
	b.wantError("waitUntil: got nil")
}

func TestTerminateTakesEffectAtTheScriptsNextTurn(t *testing.T) {
	b := newBench(t)
	b.run(`n = 0; h = 0 spawn {sleep 100; n = -1}; own = 0 spawn {terminate own; n = 1; sleep 0; n = 2}`)
	b.Tick(0, 100)
	b.want(`terminate h; scriptDone h`, `false`)
	b.Tick(1, 100)
	b.want(`[n, scriptDone h, scriptDone own]`, `[1,true,true]`)
}

func TestCloseLeavesNoGoroutine(t *testing.T) {
	for _, fromInside := range []bool{false, true} {
		before := runtime.NumGoroutine()
		b := newBench(t)
		interp.Nular(b.table, "forceEnd", func(s *interp.Script) (interp.Value, error) {
			s.Machine.Close()
			return nil, nil
		})
		b.run(`for "_i" from 1 to 20 do {0 spawn {sleep 100}}`)
		b.Tick(0, 1000)
		b.run(`0 spawn {forceEnd; late = 1}; 0 spawn {late = 1}`)
		if fromInside {
			b.Tick(1, 1000)
		} else {
			b.Close()
		}
		b.want(`0 spawn {}; isNil "late"`, `true`)
		if after := runtime.NumGoroutine(); after > before || b.Scripts() > 0 || b.Err() != nil {
			t.Errorf("%d goroutines became %d, with %d scripts and error %v", before, after, b.Scripts(), b.Err())
		}
	}
}

func TestMachinesShareCodeButNotGlobals(t *testing.T) {
	b := newBench(t)
	other := interp.NewMachine(b.table, nil, 1)
	code := b.compile(`n = n + 1; random 1`)
	b.Set("N", interp.Number(1))
	other.Set("n", interp.Number(10))
	x, _ := b.Call(code, nil)
	y, _ := other.Call(code, nil)
	if b.Get("n") != interp.Number(2) || other.Get("N") != interp.Number(11) || x != y {
		t.Errorf("n is %v and %v; one seed gave %v and %v", b.Get("n"), other.Get("n"), x, y)
	}
}

func BenchmarkOperations(b *testing.B) {
	m := newBench(b)
	m.run(`distance2 = {private ["_a", "_b"]; _a = _this select 0; _b = _this select 1;
			sqrt (((_a select 0) - (_b select 0)) * 1.5 + ((_a select 1) - (_b select 1)) * 2.5)};
		places = []; for "_i" from 0 to 99 do {places set [_i, [random 1000, random 1000]]};
		0 spawn {private "_near"; while {true} do {_near = 0;
			{if (([_x, [0, 0]] call distance2) < 30) then {_near = _near + 1} else {far = _x}} forEach places}}`)
	for b.Loop() {
		m.Tick(0, 10_000)
	}
	if err := m.Err(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(m.Ops())/b.Elapsed().Seconds()/1e6, "Mops/s")
}
