package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/trace"
	"github.com/winch/winch/rpt"
)

// Incident is one time that one vehicle, or a team on foot, was stuck at a known place.
type Incident struct {
	// Vehicle is an ID, which only newer logs give.
	Vehicle string `json:"vehicle"`
	Class   string `json:"class"`
	// Cause is the last that was named, and Met what a probe found in the way.
	Cause string       `json:"cause"`
	Met   game.HitKind `json:"met"`
	Pos   [2]float64   `json:"pos"`
	// Start is the minute in which the cause was named.
	Start int `json:"start"`
	// LostSeconds counts from when the vehicle stopped making progress.
	LostSeconds float64 `json:"lost_seconds"`
	// Outcome is Freed, Unaided, Ended, StillStuck or Unresolved.
	Outcome Outcome `json:"outcome"`
	// Remedy is the last that winch tried, if the lines name it.
	Remedy game.Remedy `json:"remedy"`
	// Line is the text of its first line.
	Line string `json:"-"`

	team teamKey
	// stood is the seconds lost before Start, and lastLine the minute of the last line about it.
	stood    float64
	lastLine int
	// helped is set if winch carried out a remedy, and observed if winch only observed when it began.
	helped, observed bool
	// beyondReplan is set if it got a remedy other than a new plan.
	beyondReplan bool
}

// unnamed is the cause of an incident that a line gives only the place of.
const unnamed = "unnamed"

const (
	// maxStuck bounds the incidents of one team that are under way, and the causes of an episode.
	maxStuck = 64
	// longestRest is the most minutes between two strikes of one incident in a log that names no vehicles.
	longestRest = 10
)

func (in *Incident) vec() game.Vec { return game.Vec{X: in.Pos[0], Y: in.Pos[1]} }

// overdue reports whether an incident must have ended with no line. That happens only in a log that names no vehicles.
func (in *Incident) overdue(minute int) bool {
	return in.Vehicle == "" && minute-in.lastLine > longestRest
}

// drop ends an incident that no line ends, and counts its time up to a minute.
func (in *Incident) drop(minute int) {
	if in.overdue(minute) {
		minute = in.lastLine
	}
	in.Outcome = Unresolved
	in.LostSeconds = in.stood + float64(60*max(0, minute-in.Start))
}

// at returns the incident as it stands at a minute.
func (in *Incident) at(minute int) Incident {
	now := *in
	if in.Outcome == StillStuck {
		now.drop(minute)
		if !in.overdue(minute) {
			now.Outcome = StillStuck
		}
	}
	return now
}

func (c *commander) openIncident(t *team, line *rpt.Record, source Source) *Incident {
	in := &Incident{
		Vehicle: strings.Clone(line.Vehicle), Class: shorten(line.Class), Cause: shorten(cmp.Or(line.Reason, unnamed)),
		Met: game.HitKind(shorten(string(line.Met))), Pos: [2]float64{line.Pos.X, line.Pos.Y}, Start: source.minute,
		Outcome: Unresolved, Line: source.Text, team: t.teamKey, lastLine: source.minute, observed: c.run.modes.observing,
	}
	if c.filter.admits(t.teamKey, t.town) {
		c.incidents = append(c.incidents, in)
	}
	e := c.episode(t, source.minute)
	e.incidents = append(e.incidents, in)
	e.latest = in
	return in
}

// nameCause takes a STUCK_CAUSE, which opens an incident or changes the cause of one.
func (c *commander) nameCause(t *team, line *rpt.Record, source Source) {
	if slices.Contains(trace.Suppressions, line.Reason) {
		c.suppress(t, line, source)
		return
	}
	c.run.modes.acted = c.run.modes.acted || !c.run.modes.observing
	t.dropIncidents(source.minute, func(in *Incident) bool { return in.overdue(source.minute) })
	if i := slices.IndexFunc(t.stuck, func(in *Incident) bool { return in.continuedBy(line) }); i >= 0 {
		t.stuck[i].Cause = shorten(line.Reason)
		t.stuck[i].lastLine = source.minute
	} else {
		if len(t.stuck) == 0 {
			t.end(Unresolved) // no line has told how its last episode ended
		}
		t.dropIncidents(source.minute, func(in *Incident) bool { return in.Vehicle != "" && in.Vehicle == line.Vehicle })
		if len(t.stuck) == maxStuck {
			oldest := t.stuck[0]
			t.dropIncidents(source.minute, func(in *Incident) bool { return in == oldest })
		}
		in := c.openIncident(t, line, source)
		in.Outcome, in.stood = StillStuck, line.Elapsed
		t.stuck = append(t.stuck, in)
	}
	c.extendEpisode(t, line, source).noteCauses(t.stuck)
}

// continuedBy reports whether a STUCK_CAUSE is about this incident. Where lines name
// no vehicle, that is so if it gives another cause at the same place.
func (in *Incident) continuedBy(line *rpt.Record) bool {
	newCause, samePlace := in.Cause != line.Reason, in.vec().Dist(line.Pos) <= spotRadius
	if line.Vehicle == "" {
		return in.Vehicle == "" && newCause && samePlace
	}
	return in.Vehicle == line.Vehicle && (newCause || samePlace)
}

// isStuck reports whether the team has an incident under way.
func (t *team) isStuck(minute int) bool {
	return slices.ContainsFunc(t.stuck, func(in *Incident) bool { return !in.overdue(minute) })
}

// dropIncidents ends some of the team's incidents, of whose ends no line will tell.
func (t *team) dropIncidents(minute int, which func(*Incident) bool) {
	for _, in := range t.stuck {
		if which(in) {
			in.drop(minute)
		}
	}
	t.stuck = slices.DeleteFunc(t.stuck, which)
}

// dropIncidents ends every incident under way, and its episode.
func (c *commander) dropIncidents(minute int) {
	for _, t := range c.teams {
		if len(t.stuck) > 0 {
			t.dropIncidents(minute, func(*Incident) bool { return true })
			t.end(Unresolved)
		}
	}
}

// noteStrike tells the incidents that a strike may be about.
func (t *team) noteStrike(line *rpt.Record, s Strike) {
	for _, in := range t.stuck {
		if in.Vehicle != line.Vehicle {
			continue
		}
		in.lastLine = s.Minute
		if s.Firing != Withheld {
			in.helped, in.Remedy = true, s.Remedy
			in.beyondReplan = in.beyondReplan || s.Remedy != game.RemedyReplan
		}
	}
}

func (c *commander) suppress(t *team, line *rpt.Record, source Source) {
	if t.open != nil {
		t.open.quote(source)
	}
	if c.filter.admits(t.teamKey, t.town) {
		c.suppressions.add(line.Reason)
	}
}

// diagnosed reports whether the episode is the adaptive policy's, whose tiers only count its tries.
func (e *Episode) diagnosed() bool { return len(e.Causes) > 0 }

func (e *Episode) noteCauses(stuck []*Incident) {
	for _, in := range stuck {
		if !slices.Contains(e.Causes, in.Cause) && len(e.Causes) < maxStuck {
			e.Causes = append(e.Causes, in.Cause)
		}
		e.latest, e.Pos = in, new(in.Pos)
	}
}

// endIncident takes a STUCK_FREED or a STUCK_ENDED. That ends the episode too,
// unless another of the team's vehicles is still stuck.
func (c *commander) endIncident(t *team, line *rpt.Record, source Source) {
	in := t.incidentEndedBy(line)
	if in == nil && (slices.Contains(trace.Suppressions, line.Reason) || len(t.stuck) > 0) {
		return
	}
	outcome := c.outcomeOf(in, line)
	if in != nil {
		in.Outcome, in.LostSeconds = outcome, line.Elapsed
		if outcome == Freed {
			in.Remedy = cmp.Or(game.Remedy(shorten(string(line.Remedy))), in.Remedy)
		}
		t.stuck = slices.DeleteFunc(t.stuck, func(other *Incident) bool { return other == in })
	}
	e := t.open
	if e == nil {
		return
	}
	e.extend(source)
	if outcome == Freed {
		e.noteFreed(line)
	}
	endings := []Outcome{Unaided, Freed, Ended} // the worst last
	if slices.Index(endings, outcome) > slices.Index(endings, e.ending) {
		e.ending = outcome
	}
	if len(t.stuck) == 0 {
		t.end(e.ending)
	}
}

// incidentEndedBy goes by the vehicle, then by the cause, and then takes the oldest.
func (t *team) incidentEndedBy(line *rpt.Record) (found *Incident) {
	for _, in := range t.stuck {
		switch {
		case in.Vehicle != line.Vehicle:
		case in.Cause == line.Reason:
			return in
		case found == nil && (line.Vehicle != "" || !slices.Contains(trace.Suppressions, line.Reason)):
			found = in
		}
	}
	return found
}

// outcomeOf gives winch the credit only if it did something. The incident is nil if the log lacks its start.
func (c *commander) outcomeOf(in *Incident, line *rpt.Record) Outcome {
	// A line that names its vehicle also names a remedy, if any was tried.
	noRemedy := line.Vehicle != "" && line.Remedy == ""
	switch {
	case line.Kind == game.EventEnded:
		return Ended
	case in != nil && in.helped:
		return Freed
	case c.run.modes.observing || noRemedy || in != nil && in.observed:
		return Unaided
	default:
		return Freed
	}
}

// noteFreed gives the credit to the last strike for the vehicle.
func (e *Episode) noteFreed(line *rpt.Record) {
	for i, s := range slices.Backward(e.Strikes) {
		if s.vehicle == line.Vehicle && s.Firing != Withheld {
			e.Strikes[i].freed = true
			break
		}
	}
	if e.Seconds == nil || *e.Seconds < line.Elapsed {
		e.Seconds = new(line.Elapsed)
	}
}

// CauseTally counts the incidents of one cause.
type CauseTally struct {
	Cause     string `json:"cause"`
	Incidents int    `json:"stops"`
	// Freed counts those that winch freed, and Seconds is the median time that they lost.
	Freed   int      `json:"freed"`
	Seconds *float64 `json:"median_seconds"`
	// LostSeconds is the time that they all lost.
	LostSeconds float64 `json:"lost_seconds"`
}

// tallyCauses ranks the commonest first.
func tallyCauses(incidents []Incident) (tallies []CauseTally) {
	counts, lost, freed := map[string]int{}, map[string]float64{}, map[string][]float64{}
	for _, in := range incidents {
		counts[in.Cause]++
		lost[in.Cause] += in.LostSeconds
		if in.Outcome == Freed {
			freed[in.Cause] = append(freed[in.Cause], in.LostSeconds)
		}
	}
	for _, cause := range commonest(counts) {
		times := slices.Sorted(slices.Values(freed[cause]))
		t := CauseTally{Cause: cause, Incidents: counts[cause], Freed: len(times), LostSeconds: lost[cause]}
		if len(times) > 0 {
			t.Seconds = &times[(len(times)-1)/2]
		}
		tallies = append(tallies, t)
	}
	return tallies
}

func commonest[K ~string](counts map[K]int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}
