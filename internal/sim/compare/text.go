package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/winch/winch/rpt"
)

// mostColumns of figures fit a terminal.
const mostColumns = 3

// sheet is a comparison being worded, with what its cells have called for a note on.
type sheet struct {
	*Comparison
	strings.Builder
	flat, starred bool
}

// Text words a comparison for the terminal.
func (c *Comparison) Text() string {
	s := &sheet{Comparison: c}
	fmt.Fprintf(s, "Simulated matches on %s (teams %d, length %v, seeds %d to %d)\n",
		rpt.Text(c.World), c.Teams, time.Duration(c.Seconds)*time.Second, c.FirstSeed, c.FirstSeed+uint64(c.Seeds-1))
	for _, base := range c.Arms {
		if base.base == nil {
			s.group(base)
		}
	}
	s.notes()
	return s.String()
}

// group writes the scorecards of an arm and of those held against it.
func (s *sheet) group(base *Arm) {
	others := slices.DeleteFunc(slices.Clone(s.Arms), func(a *Arm) bool { return a.base != base })
	arms := slices.DeleteFunc(slices.Clone(s.Arms), func(a *Arm) bool { return a != base && a.base != base })
	title := "Scorecard"
	if s.Sweep != nil {
		title = fmt.Sprintf("%s, by %s", base.Policy, rpt.Text(*s.Sweep))
		if len(others) > 0 && !slices.ContainsFunc(others, func(a *Arm) bool { return !slices.EqualFunc(a.Matches, base.Matches, sameScore) }) {
			fmt.Fprintf(s, "\n%s: every value gives the same scores in every match.\n", title)
			return
		}
	}
	rows := s.rows(s.level)
	if s.Sweep == nil {
		for _, m := range byCause {
			rows = append(rows, row{label: m.label + ", by cause"})
			for _, cause := range base.Matches[0].causes {
				rows = append(rows, row{"  " + string(cause), func(a *Arm) string { return s.level(m, a.ByCause[cause][m.key]) }})
			}
		}
	}
	s.table(title, arms, rows)
	s.table("Against "+s.heading(base), others, s.rows(s.change))
}

func sameScore(a, b Match) bool {
	return a.Incidents == b.Incidents && slices.Equal(a.faults, b.faults)
}

type row struct {
	label string
	cell  func(*Arm) string // nil for a heading
}

func (*sheet) rows(cell func(measure, Figure) string) (rows []row) {
	for _, m := range overall {
		rows = append(rows, row{m.label, func(a *Arm) string { return cell(m, a.Figures[m.key]) }})
	}
	return rows
}

func (s *sheet) heading(a *Arm) string {
	switch {
	case a.Policy == noRecovery:
		return "no recovery"
	case s.Sweep == nil:
		return a.Name
	case a.base == nil:
		return rpt.Text(fmt.Sprintf("%.20s (in force)", fmt.Sprint(a.Value)))
	default:
		return rpt.Text(fmt.Sprintf("%.20s", fmt.Sprint(a.Value)))
	}
}

func (s *sheet) table(title string, arms []*Arm, rows []row) {
	for columns := range slices.Chunk(arms, mostColumns) {
		var table strings.Builder
		w := tabwriter.NewWriter(&table, 0, 0, 3, ' ', 0)
		line := func(label string, cell func(*Arm) string) {
			for _, a := range columns {
				if label += "\t"; cell != nil {
					label += cell(a)
				}
			}
			fmt.Fprintln(w, label)
		}
		line(title, s.heading)
		for _, r := range rows {
			line("  "+r.label, r.cell)
		}
		_ = w.Flush() // a Builder takes everything
		s.WriteString("\n")
		for line := range strings.Lines(table.String()) {
			s.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
}

func (s *sheet) level(m measure, f Figure) string {
	switch m.unit {
	case share:
		return s.cell(f.Estimate, "%s%%", percent)
	case seconds:
		return s.cell(f.Estimate, "%s s", func(x float64) string { return fmt.Sprintf("%.0f", x) })
	default:
		return s.cell(f.Estimate, "%s", number)
	}
}

// change gives times as ratios, since they differ tenfold, and the rest as differences.
func (s *sheet) change(m measure, f Figure) string {
	var text string
	switch {
	case m.unit == share:
		text = s.cell(f.Difference, "%s points", signed(percent))
	case m.unit == count:
		text = s.cell(f.Difference, "%s", signed(number))
	case f.Ratio.Value == nil:
		text = s.cell(f.Difference, "%s s", signed(number))
	default:
		text = s.cell(f.Ratio, "%s times", number)
		return text + s.star(f.Ratio.excludes(1))
	}
	return text + s.star(f.Difference.excludes(0))
}

func (s *sheet) star(marked bool) string {
	if !marked {
		return ""
	}
	s.starred = true
	return " *"
}

func (s *sheet) cell(e Estimate, format string, word func(float64) string) string {
	if e.Value == nil {
		return "-"
	}
	text := fmt.Sprintf(format, word(*e.Value))
	switch {
	case e.flat:
		s.flat = true
		return text + " (no spread)"
	case e.Low == nil:
		return text
	default:
		return fmt.Sprintf("%s (%s to %s)", text, word(*e.Low), word(*e.High))
	}
}

// number keeps three digits of a number from 1 up, and two of a smaller one.
func number(x float64) string {
	if x == 0 {
		return "0"
	}
	magnitude := int(math.Floor(math.Log10(math.Abs(x))))
	if magnitude < 0 {
		magnitude++
	}
	return fmt.Sprintf("%.*f", max(0, 2-magnitude), x)
}

// percent never rounds up to all.
func percent(x float64) string {
	if x < 1 {
		x = min(x, 0.999)
	}
	return fmt.Sprintf("%.1f", 100*x)
}

func signed(word func(float64) string) func(float64) string {
	return func(x float64) string {
		if x > 0 {
			return "+" + word(x)
		}
		return word(x)
	}
}

func (s *sheet) notes() {
	s.WriteString("\nA fault never freed loses all the time to the end of its match.\n")
	if s.Seeds < fewestMatches {
		fmt.Fprintf(s, "No intervals: they need --seeds %d or more.\n", fewestMatches)
		return
	}
	fmt.Fprintf(s, "In brackets are %.0f%% intervals for the luck of the seeds, not for how the simulator differs from Arma.\n", 100*confidence)
	if s.starred {
		s.WriteString("* The interval leaves out \"no change\". By luck alone, about one in 20 does.\n")
	}
	if s.flat {
		fmt.Fprintf(s, "No spread: resampling these matches does not move it. What none of %d shows may still come in %.0f%% of matches.\n",
			s.Seeds, math.Ceil(100*(1-math.Pow(1-confidence, 1/float64(s.Seeds)))))
	}
}
