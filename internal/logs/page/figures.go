package page

import (
	"fmt"

	"github.com/winch/winch/internal/logs/report"
)

// figure is one of the large numbers at the top of a mission.
type figure struct{ Value, Label, Tone string }

// part is a figure that counts some of a number of things.
func part(some, all int, thing, what string) figure {
	return figure{Value: fmt.Sprint(some), Label: "of " + report.Count(all, thing) + " " + what}
}

// figures returns only those that the logs measure, the time lost first.
func figures(m *report.Mission) (list []figure) {
	s := m.Summary
	if s.Loss() != "" {
		lost := figure{Value: report.Amount(*s.LostSeconds / 60), Label: "vehicle-minutes lost"}
		if s.LostEstimated {
			lost.Label += ", estimated"
		}
		list = append(list, lost)
	}
	look := figure{Value: fmt.Sprint(s.NeedLook), Label: "need a look, of " + report.Count(len(m.Episodes), "episode")}
	if s.NeedLook > 0 {
		look.Tone = "serious"
	}
	list = append(list, look)
	switch incidents := s.IncidentCount(); {
	case m.Observed && incidents > 0:
		list = append(list, part(s.Incidents[report.StillStuck], incidents, "incident", "still stuck at the end"))
	case m.Observed:
	case incidents > 0 && !s.LostEstimated:
		freed := part(s.Incidents[report.Freed], incidents, "incident", "freed by winch")
		if s.FreedCaveat() != "" {
			freed.Label += "; " + s.FreedCaveat()
		}
		list = append(list, freed)
	case s.FiredCount() > 0:
		list = append(list, figure{Value: fmt.Sprint(s.FiredCount()), Label: "recoveries fired in these logs"})
	}
	if m.WASP && s.Dispatches != nil {
		list = append(list, part(*s.Arrivals, *s.Dispatches, "order", "to a town led to an arrival"))
	}
	return list
}
