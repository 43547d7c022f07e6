// Package incident follows each stuck vehicle from its stop to the end, and
// counts the time that it loses. The sidecar's log, metrics and live page all
// take their figures from here, so they agree.
package incident

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// Incident is one vehicle's time of being stuck.
type Incident struct {
	// Vehicle is an ID. Name and Team are what people call the vehicle and its team.
	Vehicle string    `json:"vehicle"`
	Name    string    `json:"name"`
	Team    string    `json:"team"`
	Side    game.Side `json:"side"`
	// Pos is where it stuck, and Since the game time at which it did.
	Pos   game.Vec `json:"pos"`
	Since float64  `json:"since"`
	// Lost is the seconds since then, less those for which it had a good reason to stand.
	Lost  float64    `json:"lost_seconds"`
	State game.State `json:"state"`
	Cause string     `json:"cause"`
	// Remedy is the last that the engine chose, which it may have withheld.
	Remedy game.Remedy `json:"remedy,omitzero"`
	Path   []game.Vec  `json:"path,omitempty"`
	// Helped is set once a remedy has really been sent.
	Helped bool `json:"helped"`
	// Outcome is empty while the incident is under way.
	Outcome Outcome `json:"outcome,omitzero"`
}

// Outcome is how an incident ended.
type Outcome string

// The outcomes.
const (
	Freed    Outcome = "freed"     // it got going after winch had sent a remedy
	Unaided  Outcome = "unaided"   // it got going with none sent
	NotFreed Outcome = "not-freed" // it died, left, lost its goal or was left alone, or the mission ended
)

// Change is what one frame brought.
type Change struct {
	Begun, Ended []Incident
	// Lost and Travel are vehicle-seconds: those lost to incidents, and all in which a vehicle meant to move.
	Lost, Travel float64
}

// Tracker follows the incidents of one mission. Its zero value is ready for use.
type Tracker struct {
	// open are in the order in which they began, and index finds them by vehicle.
	open  []Incident
	index map[string]int
	// endedAt has the game time at which each vehicle's last incident ended, for those that ended lately.
	endedAt map[string]float64
	last    game.Opt[float64]
}

// Open returns the incidents under way. The slice is never written to again.
func (t *Tracker) Open() []Incident { return t.open }

// Update takes a frame that the engine has answered, and the engine's statuses after it.
func (t *Tracker) Update(frame *game.Frame, result engine.Result, statuses []game.Status) (change Change) {
	elapsed := frame.T - t.last.Or(frame.T)
	t.last = game.Some(frame.T)

	// An incident whose vehicle has no status in this frame stays idle, and so ends.
	open := slices.Clone(t.open)
	for i := range open {
		open[i].State = game.StateIdle
	}
	var begun []Incident
	for _, s := range statuses {
		i, known := t.index[s.Vehicle]
		switch {
		case known:
			open[i].follow(s)
		case stuck(s.State):
			begun = append(begun, t.begin(s, frame.T))
		}
		if s.State != game.StateIdle && s.State != game.StateSuppressed {
			change.Travel += elapsed
		}
	}
	for _, e := range result.Events {
		if i, known := t.index[e.Vehicle]; known {
			open[i].hear(e)
		}
	}

	t.open = open[:0]
	for _, in := range open {
		if in.State != game.StateSuppressed {
			in.Lost += elapsed
			change.Lost += elapsed
		}
		in.Outcome = cmp.Or(in.Outcome, in.outcomeOfState())
		if in.Outcome == "" {
			t.open = append(t.open, in)
		} else {
			in.Path = nil
			change.Ended = append(change.Ended, in)
		}
	}
	t.open = append(t.open, begun...)
	if len(begun)+len(change.Ended) > 0 {
		t.reindex()
		t.noteEnds(change.Ended, frame.T)
	}
	change.Begun = t.open[len(t.open)-len(begun):]
	name(change.Begun, frame)
	for _, in := range change.Begun {
		change.Lost += in.Lost
	}
	t.noteCommands(result, statuses)
	return change
}

// EndAll ends the incidents under way, as when the mission ends.
func (t *Tracker) EndAll() Change {
	ended := slices.Clone(t.open)
	for i := range ended {
		ended[i].Outcome, ended[i].Path = NotFreed, nil
	}
	t.open, t.index = nil, nil
	return Change{Ended: ended}
}

func (t *Tracker) reindex() {
	t.index = make(map[string]int, len(t.open))
	for i, in := range t.open {
		t.index[in.Vehicle] = i
	}
}

// forgetAfter, in seconds, is longer than any stop that a policy takes to notice.
const forgetAfter = 3600

func (t *Tracker) noteEnds(ended []Incident, now float64) {
	if t.endedAt == nil {
		t.endedAt = map[string]float64{}
	}
	maps.DeleteFunc(t.endedAt, func(_ string, at float64) bool { return now-at > forgetAfter })
	for _, in := range ended {
		t.endedAt[in.Vehicle] = now
	}
}

func stuck(state game.State) bool { return state == game.StateRecovering || state == game.StateResting }

// begin does not count again the time of an earlier incident at the same stop.
func (t *Tracker) begin(s game.Status, now float64) Incident {
	since := min(max(s.Since, t.endedAt[s.Vehicle]), now)
	in := Incident{Vehicle: s.Vehicle, Team: s.Team, Since: since, Lost: now - since}
	in.follow(s)
	return in
}

func (in *Incident) follow(s game.Status) {
	in.State, in.Path = s.State, slices.Clone(s.Path)
	if stuck(s.State) {
		in.Cause, in.Remedy = s.Cause, cmp.Or(s.Remedy, in.Remedy)
	}
}

func (in *Incident) hear(e game.Event) {
	switch {
	case e.Kind == game.EventEnded:
		in.Outcome = NotFreed
	case e.Kind == game.EventFreed && in.Helped && e.Remedy != "":
		in.Outcome, in.Remedy = Freed, e.Remedy
	case e.Kind == game.EventFreed:
		in.Outcome = Unaided
	}
}

// outcomeOfState serves the reference policy, which has no event for an incident's end.
func (in *Incident) outcomeOfState() Outcome {
	switch {
	case in.State == game.StateIdle:
		return NotFreed
	case in.State != game.StateDriving:
		return ""
	case in.Helped:
		return Freed
	default:
		return Unaided
	}
}

// remedies has the commands that are an attempt to free a vehicle.
var remedies = map[game.Action]game.Remedy{
	game.DoReplan: game.RemedyReplan, game.DoOrder: game.RemedyReroute, game.DoDetour: game.RemedyDetour, game.DoBackOff: game.RemedyPush,
	game.DoReverse: game.RemedyPush, game.DoHop: game.RemedyPush, game.DoTow: game.RemedyTow, game.DoPlace: game.RemedyTeleport,
	game.DoRight: game.RemedyRight, game.DoSwapDriver: game.RemedySwapDriver, game.DoRemount: game.RemedyRemount,
}

// noteCommands marks the incidents that were helped, and names the remedy where the policy does not.
func (t *Tracker) noteCommands(result engine.Result, statuses []game.Status) {
	if len(t.open) == 0 || len(result.Commands)+len(result.Withheld) == 0 {
		return
	}
	sent, withheld := bySubject(result.Commands), bySubject(result.Withheld)
	for _, s := range statuses {
		if i, known := t.index[s.Vehicle]; known {
			in := &t.open[i]
			in.Helped = in.Helped || sent.of(s) != ""
			in.Remedy = cmp.Or(s.Remedy, sent.of(s), withheld.of(s), in.Remedy)
		}
	}
}

type subject struct{ vehicle, team string }

type remedyOf map[subject]game.Remedy

func bySubject(commands []game.Command) remedyOf {
	found := remedyOf{}
	for _, c := range commands {
		switch remedy := remedies[c.Do]; {
		case remedy == "":
		case c.Vehicle != "":
			found[subject{vehicle: c.Vehicle}] = remedy
		default:
			found[subject{team: c.Team}] = remedy
		}
	}
	return found
}

func (r remedyOf) of(s game.Status) game.Remedy {
	return cmp.Or(r[subject{vehicle: s.Vehicle}], r[subject{team: s.Team}])
}

// name fills in what the frame tells of new incidents, whose Team is still an ID.
func name(begun []Incident, frame *game.Frame) {
	if len(begun) == 0 {
		return
	}
	vehicles, teams := map[string]*game.Vehicle{}, map[string]*game.Team{}
	for i := range frame.Vehicles {
		vehicles[frame.Vehicles[i].ID] = &frame.Vehicles[i]
	}
	for i := range frame.Teams {
		teams[frame.Teams[i].ID] = &frame.Teams[i]
	}
	for i := range begun {
		in := &begun[i]
		if v := vehicles[in.Vehicle]; v != nil {
			in.Name, in.Pos = Label(v.Name, v.Class, v.ID), v.Pos
		}
		if team := teams[in.Team]; team != nil {
			in.Team, in.Side = Label(team.Name, team.ID), team.Side
		}
	}
}

// Label returns the first of a thing's names that is not empty, cut to fit a line.
func Label(names ...string) string { return fmt.Sprintf("%.60s", cmp.Or(names...)) }
