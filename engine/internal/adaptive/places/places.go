// Package places remembers the spots that have trapped vehicles.
package places

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/spatial"
)

const (
	// Radius is how far apart two faults at one place may be, in metres.
	Radius = 25
	// lane is how near a vehicle must pass a place to have passed through it, in metres.
	lane = 4
	// passed is how far beyond a place a vehicle must get to have passed it, in metres.
	passed = 20
	// maxCount is the count beyond which a place is remembered no longer.
	maxCount = 4
	// severeWeight is how many times PLACE_DETOUR it is worth to avoid a place that will not let go.
	severeWeight = 10
)

// Place is a game.Place whose Age is as of the time Dated.
type Place struct {
	game.Place
	Dated float64
	// Version is the memory's when the place last changed.
	Version int
	// Held is when it was last seen to hold a vehicle, or 0 if that was in another mission.
	Held float64
	// severe is set once it has held a vehicle through a whole ladder.
	severe bool
}

// Blocks reports whether a place stops all who come.
func (l *Place) Blocks() bool { return l.Cause == game.CauseObstacle || l.Cause == game.CauseBellied }

// Reach is how near a way must pass to be in danger. A vehicle ends up in the water some way from where it left the road.
func (l *Place) Reach() float64 {
	if l.Cause == game.CauseWater {
		return Radius
	}
	return 2 * lane
}

// Memory is the places of one mission.
type Memory struct {
	// Version counts the times that a place has been learned or has changed.
	Version int

	settings *config.Settings
	now      float64
	// shelved are the places that are not in use: before the first frame, and while PLACE_MEMORY is off.
	shelved []game.Place
	places  []*Place

	// These follow from the places, and are made when they are asked for.
	index   *spatial.Index
	weights map[link]float64 // of the places on each link of graph
	graph   *roads.Graph
}

// New returns a memory that starts with the places of earlier missions.
func New(given []game.Place) *Memory { return &Memory{shelved: given} }

// Step starts a frame, and forgets the places whose time is up.
func (m *Memory) Step(now float64, settings *config.Settings) {
	m.now, m.settings = now, settings
	if !settings.PlaceMemory {
		if len(m.places) > 0 {
			m.shelved = m.Export()
			m.forget(func(*Place) bool { return true })
		}
		return
	}
	for _, given := range m.shelved {
		given.Pos, given.Round = given.Pos.Flat(), given.Round.Flat()
		given.Cause = cmp.Or(given.Cause, game.CauseObstacle)
		given.Count = min(max(1, given.Count), 1e6)
		if given.Round.Len() > 10*settings.RoundWidth {
			given.Round = game.Vec{}
		}
		m.add(given)
	}
	m.shelved = nil
	m.forget(func(l *Place) bool { return m.timeLeft(l) <= 0 })
}

func (m *Memory) add(p game.Place) *Place {
	l := &Place{Place: p, Dated: m.now}
	m.places, m.index = append(m.places, l), nil
	m.touch(l)
	return l
}

func (m *Memory) touch(l *Place) {
	m.Version++
	l.Version, m.weights = m.Version, nil
}

func (m *Memory) timeLeft(l *Place) float64 {
	return m.settings.PlaceSecs*float64(min(l.Count, maxCount)) - l.Age - (m.now - l.Dated)
}

func (m *Memory) forget(which func(*Place) bool) {
	before := len(m.places)
	m.places = slices.DeleteFunc(m.places, which)
	if len(m.places) < before {
		m.index, m.weights = nil, nil
	}
}

// Len returns the number of places in use.
func (m *Memory) Len() int { return len(m.places) }

// Export returns the places with their present ages.
func (m *Memory) Export() []game.Place {
	all := slices.Clone(m.shelved)
	for _, l := range m.places {
		aged := l.Place
		aged.Age += math.Round((m.now-l.Dated)*1e6) / 1e6
		all = append(all, aged)
	}
	return all
}

func (m *Memory) indexed() *spatial.Index {
	if m.index == nil {
		m.index = new(spatial.New(len(m.places), func(i int) game.Vec { return m.places[i].Pos }))
	}
	return m.index
}

// Nearest returns the nearest place within radius, or nil.
func (m *Memory) Nearest(p game.Vec, radius float64) *Place {
	i, ok := m.indexed().Nearest(p, radius)
	if !ok {
		return nil
	}
	return m.places[i]
}

// Within returns the places within radius of p.
func (m *Memory) Within(p game.Vec, radius float64) (found []*Place) {
	for _, i := range m.indexed().Within(nil, p, radius) {
		found = append(found, m.places[i])
	}
	return found
}

// Learn counts one more vehicle as trapped at p, and returns the place. To make
// room for a new one it forgets that with the least time left.
func (m *Memory) Learn(p game.Vec, cause string) *Place {
	l := m.Nearest(p, Radius)
	if l == nil {
		if len(m.places) >= game.MaxPlaces {
			oldest := slices.MinFunc(m.places, func(a, b *Place) int { return cmp.Compare(m.timeLeft(a), m.timeLeft(b)) })
			m.forget(func(l *Place) bool { return l == oldest })
		}
		l = m.add(game.Place{Pos: p})
	}
	if !l.Blocks() {
		l.Cause = cause
		m.touch(l)
	}
	l.Count++
	l.Age, l.Dated, l.Held = 0, m.now, m.now
	return l
}

// Hold notes that a place still has a vehicle, and whether a whole ladder has failed to free that.
func (m *Memory) Hold(l *Place, severe bool) {
	l.Held = m.now
	if severe && !l.severe {
		l.severe = true
		m.touch(l)
	}
}

// Solve remembers the way by which a vehicle got round a place.
func (m *Memory) Solve(l *Place, round game.Vec) {
	if l.Blocks() && round != (game.Vec{}) && round != l.Round {
		l.Round = round
		m.touch(l)
	}
}

// Round returns the way by which a vehicle got round the place at p, or zero.
func (m *Memory) Round(p game.Vec) game.Vec {
	if l := m.Nearest(p, Radius); l != nil {
		return l.Round
	}
	return game.Vec{}
}

// Passage is a healthy vehicle's way through a place. The zero Passage is in none.
type Passage struct {
	place   *Place
	heading game.Vec
}

// Witness follows a healthy vehicle from one point to the next, and forgets a place that it drives straight through.
func (m *Memory) Witness(through *Passage, from, to game.Vec) {
	if through.place == nil {
		l := m.Nearest(from.Lerp(to, 0.5), from.Dist(to)/2+lane)
		if l == nil || l.Pos.Dist(l.Pos.Onto(from, to)) > lane {
			return
		}
		*through = Passage{l, from.Toward(to)}
	}
	gone := to.Sub(through.place.Pos)
	along, aside := gone.Dot(through.heading), math.Abs(gone.Dot(through.heading.Left()))
	switch {
	case aside > lane+along/4:
		*through = Passage{}
	case along > passed:
		m.forget(func(l *Place) bool { return l == through.place })
		*through = Passage{}
	}
}
