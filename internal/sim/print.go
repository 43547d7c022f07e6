package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

var causeStories = map[Cause]string{
	Obstacle:   "crashes",
	Rollover:   "rolls over on a bank",
	Water:      "ends up in the water",
	DeadDriver: "loses its driver",
	Dismounted: "is left by its crew",
	Circling:   "circles in a fight",
	Creep:      "slows to a creep",
	Shuffle:    "shuffles back and forth",
	Bellied:    "is bellied on a stone",
	NoPath:     "finds no path",
}

// Story returns what happened to the unit, in words that follow its name.
func (f *Fault) Story() string {
	switch {
	case f.Shape == "":
		return causeStories[f.Cause]
	case f.Cause == NoPath:
		return "finds no path through a gate"
	case f.Shape == Pocket:
		return "wedges at a pocket of walls"
	case f.Shape == Bridge:
		return "wedges on a wreck on a bridge"
	default:
		return "wedges on a " + string(f.Shape)
	}
}

// Title returns a line that says which match the score is of.
func (s Score) Title() string {
	return fmt.Sprintf("Simulated match on %s (teams %d, length %s, seed %d)", rpt.Text(s.World), s.Teams, clock(s.Seconds), s.Seed)
}

// Text words the score as a timeline and a scorecard. Unless all is set, the
// timeline has only the first fault of each kind, and its first remedies but for probes.
func (s Score) Text(all bool) string {
	var b strings.Builder
	switch {
	case s.Faults == 0:
		b.WriteString("Timeline: no faults\n")
	case all:
		b.WriteString("Timeline: every fault\n")
	default:
		b.WriteString("Timeline: the first fault of each kind (--all shows every one)\n")
	}
	told := map[string]bool{}
	for _, f := range s.Timeline {
		if all || !told[f.Story()] {
			told[f.Story()] = true
			f.tell(&b, all)
		}
	}
	if s.Faults > 0 {
		s.writeCauses(&b)
	}
	s.writeCounts(&b)
	return b.String()
}

func (f *Fault) tell(b *strings.Builder, all bool) {
	const maxBursts, burstSecs = 3, 15
	line := func(when, text string) { fmt.Fprintf(b, "  %7s  %s\n", when, text) }
	who := f.Class
	if !f.Leader {
		who += ", further down the convoy"
	}
	line(clock(f.Start), fmt.Sprintf("%s (%s) %s near %s", f.Team, who, f.Story(), rpt.Text(f.Near)))
	rest := slices.DeleteFunc(slices.Clone(f.Remedies), func(r Remedy) bool { return r.Do == game.DoProbe && !all })
	for n := 0; len(rest) > 0; n++ {
		if n == maxBursts && !all {
			line("", "  and more, until "+clock(rest[len(rest)-1].T))
			break
		}
		var burst []string
		start := rest[0].T
		for ; len(rest) > 0 && rest[0].T < start+burstSecs; rest = rest[1:] {
			burst = append(burst, rest[0].text())
		}
		line(clock(start), "  winch: "+strings.Join(slices.Compact(burst), ", "))
	}
	if f.Freed {
		line(clock(f.End), fmt.Sprintf("  freed (%s), with %s lost", f.Outcome, span(f.Lost())))
	} else {
		line("", "  never freed: "+f.Outcome)
	}
}

func (r Remedy) text() string {
	if r.Do == game.DoTow {
		return fmt.Sprintf("tow %.0f m", r.Metres)
	}
	return string(r.Do)
}

func (s Score) writeCauses(b *strings.Builder) {
	const row = "  %-12s %7v %7s %13s %13s\n"
	b.WriteString("\nScorecard (time lost counts a fault never freed up to the end of the match)\n")
	fmt.Fprintf(b, row, "cause", "faults", "freed", "median lost", "90th pct lost")
	for _, c := range append(slices.Clone(s.ByCause), CauseTally{"all", s.Tally}) {
		if c.Faults == 0 {
			fmt.Fprintf(b, row, c.Cause, 0, "-", "-", "-")
		} else {
			fmt.Fprintf(b, row, c.Cause, c.Faults, fmt.Sprintf("%.0f%%", 100**c.FreedShare), span(*c.MedianLost), span(*c.P90Lost))
		}
	}
}

func (s Score) writeCounts(b *strings.Builder) {
	fmt.Fprintf(b, "\n  freed          %5d, of which towed out %d, and turned away from an obstacle %d\n", s.Freed, s.Outcomes[outcomeTowed], s.Outcomes[outcomeTurnedAway])
	fmt.Fprintf(b, "  tows           %5d, of which blocked %d\n", s.Tows, s.BlockedTows)
	fmt.Fprintf(b, "  teleports      %5d, of which a player could see %d\n", s.Teleports, s.SeenTeleports)
	fmt.Fprintf(b, "  harmful pushes %5d, and drivers lost to them %d\n", s.Crashes, s.DriversLost)
	fmt.Fprintf(b, "  interventions  %5d, of which needless %d\n", s.Interventions, s.Needless)
	fmt.Fprintf(b, "  arrivals       %5d, and towns taken %d\n", s.Arrivals, s.Captures)
	fmt.Fprintf(b, "\nFor each team-hour: %s lost, and %.2f needless interventions\n", span(s.Lost/s.TeamHours()), float64(s.Needless)/s.TeamHours())
}

func clock(seconds float64) string {
	s := int(seconds)
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

func span(seconds float64) string { return fmt.Sprintf("%.0f s", seconds) }
