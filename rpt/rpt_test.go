package rpt

import (
	"strings"
	"testing"

	"github.com/winch/winch/game"
)

var sample = game.Event{
	T: 990, Machine: "hc1", Side: game.East, Team: "O 1-1-G", Town: "Stary Sobor", Class: "T72", Mode: "move", World: "Chernarus",
	Dist: 1022.5, Moved: 2.49, Elapsed: 481.5, Cooldown: 600, Tier: 3, Seq: 7, Count: 9, Reissue: true,
	Pos: game.Vec{X: 9010.4, Y: 5040.5}, Dispatches: 22, Arrivals: 3, Recoveries: 1,
}

func TestLinesAreTheMissions(t *testing.T) {
	const p = "AICOMSTAT|v2|EVENT|EAST|17|"
	for f, want := range map[form]string{
		{game.EventStuck, ""}:                "STUCKSTAT|v1|EAST|17|stuck|leader=T72|distStart=2|distTgt=1023|reissue|strike=3",
		{game.EventParked, ""}:               "STUCKSTAT|v1|EAST|17|uncap-parked|leader=T72|distTgt=1023|cappasses=9|strike=3",
		{game.EventStrike, ""}:               p + "UNSTUCK_STRIKE|team=O 1-1-G|tier=3",
		{game.EventOrderPublished, ""}:       p + "CAPTURE_TRACE|ORDER_PUBLISHED|team=O 1-1-G|mode=move|town=Stary Sobor|dist=1023|route=9|strike=3",
		{game.EventDispatch, ""}:             p + "ASSAULT_DISPATCH|team=O 1-1-G|town=Stary Sobor|dist=1023|reissue=true",
		{game.EventArrived, ""}:              p + "ASSAULT_ARRIVED|team=O 1-1-G|town=Stary Sobor|dist=1023|elapsed=482",
		{game.EventStranded, ""}:             p + "ASSAULT_STRANDED|team=O 1-1-G|town=Stary Sobor|dist=1023|elapsed=482|moved=2|stuck=false",
		{game.EventOrbiter, ""}:              p + "ORBITER_STUCK|team=O 1-1-G|town=Stary Sobor|dist=1023|strike=3",
		{game.EventAbandon, ""}:              p + "TARGET_ABANDON|team=O 1-1-G|town=Stary Sobor|cooldown=600",
		{game.EventAbandon, "uncapturable"}:  p + "TARGET_ABANDON|team=O 1-1-G|town=Stary Sobor|reason=uncapturable|cooldown=600",
		{game.EventAbandon, "stall-advance"}: p + "TARGET_ABANDON|team=O 1-1-G|town=Stary Sobor|reason=stall-advance|onGoto=482|cooldown=600",
		{game.EventSideBlacklist, ""}:        p + "SIDE_BLACKLIST|town=Stary Sobor|abandons=9|cooldown=600",
		{game.EventRecycle, "stranded"}:      p + "RECYCLE_FLAG|team=O 1-1-G|failedjourneys=9|reason=stranded",
		{game.EventWedgeRelease, ""}:         p + "WEDGE_RELEASE|team=O 1-1-G|mode=move|moved=2",
		{game.EventCause, "water"}:           p + "STUCK_CAUSE|team=O 1-1-G|cause=water|pos=[9010,5041]|class=T72|stood=482",
		{game.EventFreed, "water"}:           p + "STUCK_FREED|team=O 1-1-G|cause=water|elapsed=482",
		{game.EventTotals, ""}:               "WASPSCALE|v2|17|map=Chernarus|disp=22|arrv=3|recov=1|teamSecs=482",
		{game.EventOrderAccept, ""}:          "AICOMSTAT|v2|EVENT|1|17|CAPTURE_TRACE|ORDER_ACCEPT|team=O 1-1-G|seq=7|mode=move|dist=1023",
		{game.EventRallyFallback, ""}:        "AICOMSTAT|v2|EVENT|1|17|RALLY_FALLBACK|team=O 1-1-G|seq=7|dist=1023",
		{game.EventFired, ""}:                p + "UNSTUCK_FIRED|team=O 1-1-G|tier=3",
		{game.EventNoRoad, ""}:               p + "UNSTUCK_NOROAD|team=O 1-1-G|tier=3",
		{game.EventAutoFlip, ""}:             "AICOMSTAT|v1|EVENT|false|17|AUTOFLIP|righted=T72",
		{"no such kind", ""}:                 "",
	} {
		e := sample
		e.Kind, e.Reason = f.kind, f.reason
		if got := Line(e); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAddedFieldsAreWrittenOnlyWhenSet(t *testing.T) {
	for want, e := range map[string]game.Event{
		"|recov=0":           {Kind: game.EventTotals},
		"|class=":            {Kind: game.EventCause},
		"|reissue|strike=0":  {Kind: game.EventStuck, Team: "A"},
		"|strike=0|team=A":   {Kind: game.EventParked, Team: "A", NamesTeam: true},
		"|met=solid|stood=9": {Kind: game.EventCause, Met: game.HitSolid, Elapsed: 9},
	} {
		e.Side = game.West
		line := Line(e)
		var r Record
		err := r.Parse(line)
		if !strings.HasSuffix(line, want) || err != nil || Line(r.Event) != line {
			t.Errorf("%s: want it to end in %s and to read back; got %+v, %v", line, want, r, err)
		}
	}
}

func TestMinutesRoundHalfUpAndTheServerSaysSo(t *testing.T) {
	for seconds, minute := range map[float64]string{0: "0", 29.9: "0", 30: "1", 150: "3", 6e7: "1000000"} {
		if got := Line(game.Event{Kind: game.EventAutoFlip, T: seconds, Machine: game.Server}); got != "AICOMSTAT|v1|EVENT|true|"+minute+"|AUTOFLIP|righted=" {
			t.Errorf("at %v: %s", seconds, got)
		}
	}
}

func TestSentencesHaveTheCuesThatOperatorsSearchFor(t *testing.T) {
	for kind, cue := range map[game.EventKind]string{
		game.EventWatchdog: "WEDGE-WATCHDOG released", game.EventDriverSwap: "RECOVERY_V2 dead-driver swap",
		game.EventReversePulse: "RECOVERY_V2 reverse-pulse + lane-flip",
		game.EventHullPlaced:   "TIER3 teleport-nudge", game.EventLeaderPlaced: "TIER3 teleport-nudge",
	} {
		e := sample
		e.Kind = kind
		if got := Line(e); !strings.HasPrefix(got, "[AICOM INFORMATION] winch: [EAST] team [O 1-1-G] "+cue) {
			t.Error(got)
		}
	}
}

func TestANameCannotAddAFieldOrALine(t *testing.T) {
	const name = "x|tier=9\r\nSTUCKSTAT\x1b\u2028{team}"
	for f := range grammar {
		plain := game.Event{Kind: f.kind, Reason: f.reason}
		e := plain
		e.Team, e.Town, e.Class, e.Player, e.World = name, name, name, name, name
		if f.kind == game.EventMode { // whose only text is its reason
			e.Reason = name
		}
		got := Line(e)
		if strings.Count(got, "|") != strings.Count(Line(plain), "|") || !strings.Contains(got, "x¦tier=9  STUCKSTAT  {team}") {
			t.Errorf("%q", got)
		}
	}
}
