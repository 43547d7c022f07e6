package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/rpt"
)

var stories = map[Cause]string{
	Obstacle:   "wedges on an obstacle",
	Rollover:   "rolls over on a bank",
	Water:      "ends up in the water",
	DeadDriver: "loses its driver",
	Dismounted: "is left by its crew",
	Circling:   "circles in a fight",
}

// Text words the score as a timeline and a scorecard. Unless all is set, the
// timeline has only the first fault of each cause, and its first remedies.
func (s Score) Text(all bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Simulated match on %s (teams %d, length %s, seed %d)\n\n", rpt.Text(s.World), s.Teams, clock(s.Seconds), s.Seed)
	switch {
	case s.Faults == 0:
		b.WriteString("Timeline: no faults\n")
	case all:
		b.WriteString("Timeline: every fault\n")
	default:
		b.WriteString("Timeline: the first fault of each cause (--all shows every one)\n")
	}
	told := map[Cause]bool{}
	for _, f := range s.Timeline {
		if all || !told[f.Cause] {
			told[f.Cause] = true
			f.tell(&b, all)
		}
	}
	s.writeScorecard(&b)
	return b.String()
}

func (f *Fault) tell(b *strings.Builder, all bool) {
	const shown = 3
	line := func(when, text string) { fmt.Fprintf(b, "  %7s  %s\n", when, text) }
	who := f.Class
	if !f.Leader {
		who += ", further down the convoy"
	}
	line(clock(f.Start), fmt.Sprintf("%s (%s) %s near %s", f.Team, who, stories[f.Cause], rpt.Text(f.Near)))
	for rest, n := f.Remedies, 0; len(rest) > 0; n++ {
		if n == shown && !all {
			line("", "  and more, until "+clock(rest[len(rest)-1].T))
			break
		}
		var burst []string
		start := rest[0].T
		for ; len(rest) > 0 && rest[0].T < start+intervention; rest = rest[1:] {
			burst = append(burst, string(rest[0].Do))
		}
		line(clock(start), "  winch: "+strings.Join(slices.Compact(burst), ", "))
	}
	if f.Freed {
		line(clock(f.End), fmt.Sprintf("  freed (%s), with %s lost", f.Outcome, span(f.Lost())))
	} else {
		line("", "  never freed: "+f.Outcome)
	}
}

func (s Score) writeScorecard(b *strings.Builder) {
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
	fmt.Fprintf(b, "\n  freed          %5d, of which by turning away from an obstacle %d\n", s.Freed, s.Outcomes[outcomeTurnedAway])
	fmt.Fprintf(b, "  teleports      %5d, of which a player could see %d\n", s.Teleports, s.SeenTeleports)
	fmt.Fprintf(b, "  interventions  %5d, of which needless %d\n", s.Interventions, s.Needless)
	fmt.Fprintf(b, "  arrivals       %5d, and towns taken %d\n", s.Arrivals, s.Captures)
}

func clock(seconds float64) string {
	s := int(seconds)
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

func span(seconds float64) string { return fmt.Sprintf("%.0f s", seconds) }
