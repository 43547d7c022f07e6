package report

import "slices"

// maxLines bounds what an episode keeps, since a team can churn for a week.
const maxLines = 200

// quote adds lines to an episode. Past the limit it keeps the first lines and
// the last ten, so that the end of the story is still there.
func (e *Episode) quote(lines ...Source) {
	for _, line := range lines {
		if slices.Contains(e.Lines, line) {
			continue
		}
		if len(e.Lines) == maxLines {
			e.Lines = slices.Delete(e.Lines, maxLines-10, maxLines-9)
			e.OmittedLines++
		}
		e.Lines = append(e.Lines, line)
	}
}

// extend adds lines that show the episode to be still going on.
func (e *Episode) extend(lines ...Source) {
	e.quote(lines...)
	e.End = max(e.End, lines[len(lines)-1].minute)
}

func (e *Episode) lastStrike() *Strike { return &e.Strikes[len(e.Strikes)-1] }

// noteSequel takes the first order after a release or an abandon.
func (e *Episode) noteSequel(town string, lines []Source) {
	switch {
	case e.Outcome == Released && !slices.Contains(e.Findings, WedgeRelease):
		e.addFinding(WedgeRelease)
		e.quote(lines...)
	case (e.Outcome == Abandoned || e.Outcome == Recycled) && !e.sentOn && town != e.Town && samePass(e.End, lines[0].minute):
		e.sentOn = true
		e.quote(lines...)
	}
}
