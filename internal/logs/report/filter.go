package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winch/winch/game"
)

// Filter narrows a report. An empty field lets everything through, and names
// match in any letter case.
type Filter struct {
	// Mission is a number, "last" for the latest with events, "all", or part of a name or world.
	Mission    string
	Side       game.Side
	Team, Town string
	// Recent lets a log forget all but its last RecentMissions with events, so
	// that memory stays level however many it has. It does not when looking for a side, team or town.
	Recent bool
	// following forgets even then, since what has been told is not asked for again.
	following bool
}

// RecentMissions is the least that Filter.Recent keeps.
const RecentMissions = 12

func (f Filter) admits(team teamKey, town string) bool {
	return (f.Side == "" || f.Side == team.side) &&
		(f.Team == "" || strings.EqualFold(f.Team, team.name)) &&
		(f.Town == "" || strings.EqualFold(f.Town, town))
}

// narrows reports whether the filter leaves out any team or town.
func (f Filter) narrows() bool { return f.Side != "" || f.Team != "" || f.Town != "" }

func (f Filter) forgets() bool { return f.following || f.Recent && !f.narrows() }

func (f Filter) selectMissions(r *Report) error {
	total, latest := len(r.Missions), r.Latest()
	word := strings.ToLower(f.Mission)
	if word == "" || word == "all" || word == "last" && latest == nil {
		return nil
	}
	number, err := strconv.Atoi(word)
	r.Forgotten = 0 // none of them is asked for
	r.Missions = slices.DeleteFunc(r.Missions, func(m *Mission) bool {
		switch {
		case err == nil:
			return m.Number != number
		case word == "last":
			return m != latest
		default:
			return !strings.Contains(strings.ToLower(m.Name+"\n"+m.World), word)
		}
	})
	if len(r.Missions) == 0 {
		return fmt.Errorf("no mission is %q; the logs have %d, numbered from 1", f.Mission, total)
	}
	r.Complaints = r.ComplaintsFrom(r.Missions[0].Number)
	if word != "last" {
		r.Complaints = slices.DeleteFunc(r.Complaints, func(c Complaint) bool {
			return !slices.ContainsFunc(r.Missions, func(m *Mission) bool { return m.Number == c.Mission })
		})
	}
	return nil
}

// Eventful returns the missions that have recovery lines.
func (r *Report) Eventful() []*Mission {
	return slices.DeleteFunc(slices.Clone(r.Missions), func(m *Mission) bool { return !m.Eventful })
}

// Latest returns the last mission that has recovery lines, or nil.
func (r *Report) Latest() *Mission {
	if missions := r.Eventful(); len(missions) > 0 {
		return missions[len(missions)-1]
	}
	return nil
}
