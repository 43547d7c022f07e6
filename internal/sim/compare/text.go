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

// maxColumns of figures fit a wide terminal.
const maxColumns = 4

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

// group writes the scorecards of an arm and of those held against it, the baselines first.
func (s *sheet) group(base *Arm) {
	arms := slices.DeleteFunc(slices.Clone(s.Arms), func(a *Arm) bool { return a != base && a.base != base })
	if i := slices.IndexFunc(arms, func(a *Arm) bool { return a.Policy == naive }); i > 0 {
		arms = slices.Concat(arms[:1], arms[i:i+1], arms[1:i], arms[i+1:])
	}
	others := slices.DeleteFunc(slices.Clone(arms), func(a *Arm) bool { return a == base })
	if s.Sweep == nil {
		s.headline(arms)
		s.table("Scorecard", arms, append(rows(details, s.level), s.causeRows(base)...))
	} else {
		title := fmt.Sprintf("%s, by %s", base.Policy, rpt.Text(*s.Sweep))
		differs := func(a *Arm) bool { return !slices.EqualFunc(a.Matches, base.Matches, sameScore) }
		if len(others) > 0 && !slices.ContainsFunc(others, differs) {
			fmt.Fprintf(s, "\n%s: every value gives the same scores in every match.\n", title)
			return
		}
		s.table(title, arms, rows(overall, s.level))
	}
	s.table("Against "+s.heading(base), others, rows(overall, s.change))
}

func sameScore(a, b Match) bool {
	return a.Counts == b.Counts && slices.Equal(a.faults, b.faults)
}

// headline writes the figures to judge by, with a line for each arm.
func (s *sheet) headline(arms []*Arm) {
	lines := [][]string{{"Headline"}}
	for _, m := range headline {
		lines[0] = append(lines[0], m.label)
	}
	for _, a := range arms {
		line := []string{"  " + s.heading(a)}
		for _, m := range headline {
			line = append(line, s.level(m, a.Figures[m.key]))
		}
		lines = append(lines, line)
	}
	s.align(lines)
}

type row struct {
	label string
	cell  func(*Arm) string
}

func rows(measures []measure, cell func(measure, Figure) string) (rows []row) {
	for _, m := range measures {
		rows = append(rows, row{m.label, func(a *Arm) string { return cell(m, a.Figures[m.key]) }})
	}
	return rows
}

func (s *sheet) causeRows(base *Arm) (rows []row) {
	for _, m := range byCause {
		rows = append(rows, row{m.label + ", by cause", func(*Arm) string { return "" }})
		for _, cause := range base.Matches[0].causes {
			rows = append(rows, row{"  " + string(cause), func(a *Arm) string { return s.level(m, a.ByCause[cause][m.key]) }})
		}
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

// table writes rows with a column for each arm.
func (s *sheet) table(title string, arms []*Arm, rows []row) {
	for columns := range slices.Chunk(arms, maxColumns) {
		line := func(label string, cell func(*Arm) string) []string {
			cells := []string{label}
			for _, a := range columns {
				cells = append(cells, cell(a))
			}
			return cells
		}
		lines := [][]string{line(title, s.heading)}
		for _, r := range rows {
			lines = append(lines, line("  "+r.label, r.cell))
		}
		s.align(lines)
	}
}

// align writes a blank line, and then lines of cells in columns.
func (s *sheet) align(lines [][]string) {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, cells := range lines {
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a Builder takes everything
	s.WriteString("\n")
	for line := range strings.Lines(table.String()) {
		s.WriteString(strings.TrimRight(line, " \n") + "\n")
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
	s.WriteString("\nA fault never freed loses all the time to the end of its match. Time lost per team-hour includes queues.\n")
	if s.Seeds < minMatches {
		fmt.Fprintf(s, "No intervals: they need --seeds %d or more.\n", minMatches)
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
