package adaptive

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/spatial"
)

// memory is the places that have trapped vehicles.
type memory struct {
	*scene.Scene
	// given are the world's, until the first frame gives their ages a date.
	given  []game.Place
	places []*place
	// edition counts the times that a place has been learned or has changed.
	edition int
	ageing  scene.Pass

	// These follow from the places, and are made when they are asked for.
	index   *spatial.Index
	tolls   map[link]float64
	tollsOn *roads.Graph
}

// place is a game.Place whose Age stands at the time given.
type place struct {
	game.Place
	dated   float64
	edition int
	// held is when it was last seen to hold a vehicle.
	held game.Opt[float64]
	// dire is set once it has held one through a whole ladder.
	dire bool
	// link is the road that it lies on, if any, in the graph linkedOn.
	link     game.Opt[link]
	linkedOn *roads.Graph
}

// link is a stretch of road, with the lower node first.
type link [2]roads.Node

func linkOf(a, b roads.Node) link { return link{min(a, b), max(a, b)} }

const (
	// samePlace is how far apart two faults of one trap may be.
	samePlace = 25
	// mostLives is the count beyond which a place is remembered no longer.
	mostLives = 4
	// direToll is how many times PLACE_DETOUR it is worth to avoid a dire place.
	direToll = 10
	// lane is how near a vehicle must pass a place to have passed through it.
	lane = 4
)

// blocks reports whether a place stops all who come.
func (l *place) blocks() bool { return l.Cause == game.CauseObstacle || l.Cause == game.CauseBellied }

// reach is how near a way must pass to be in danger. A vehicle ends up in the water some way from where it left the road.
func (l *place) reach() float64 {
	if l.Cause == game.CauseWater {
		return samePlace
	}
	return 2 * lane
}

// learning reports whether faults may change the memory. Under OBSERVE no remedy is tried, so a stop proves little.
func (y *memory) learning() bool { return y.Settings.PlaceMemory && !y.Observing() }

func (y *memory) changed() { y.index, y.tolls = nil, nil }

// age starts a frame, by forgetting the places whose time is up.
func (y *memory) age() {
	if !y.Settings.PlaceMemory || !y.ageing.Due(y.Scene, 10) {
		return
	}
	for _, given := range y.given {
		given.Pos, given.Cause, given.Count = given.Pos.Flat(), cmp.Or(given.Cause, game.CauseObstacle), min(max(1, given.Count), 1e6)
		if given.Round = given.Round.Flat(); given.Round.Len() > 10*y.Settings.RoundWidth {
			given.Round = game.Vec{}
		}
		y.edition++
		y.places = append(y.places, &place{Place: given, dated: y.T, edition: y.edition})
	}
	if y.given != nil {
		y.given = nil
		y.changed()
	}
	y.forget(func(l *place) bool { return y.left(l) <= 0 })
}

// left returns how much longer a place will be remembered.
func (y *memory) left(l *place) float64 {
	return y.Settings.PlaceSecs*float64(min(l.Count, mostLives)) - l.Age - y.Since(l.dated)
}

func (y *memory) forget(which func(*place) bool) {
	before := len(y.places)
	if y.places = slices.DeleteFunc(y.places, which); len(y.places) < before {
		y.changed()
	}
}

func (y *memory) export() []game.Place {
	places := slices.Clone(y.given)
	for _, l := range y.places {
		places = append(places, l.Place)
		places[len(places)-1].Age += y.Since(l.dated)
	}
	return places
}

func (y *memory) indexed() *spatial.Index {
	if y.index == nil {
		y.index = new(spatial.New(len(y.places), func(i int) game.Vec { return y.places[i].Pos }))
	}
	return y.index
}

// nearest returns the nearest place within radius, or nil.
func (y *memory) nearest(p game.Vec, radius float64) *place {
	if i, ok := y.indexed().Nearest(p, radius); ok {
		return y.places[i]
	}
	return nil
}

// within yields the places within radius of p.
func (y *memory) within(p game.Vec, radius float64) iter.Seq[*place] {
	return func(yield func(*place) bool) {
		for _, i := range y.indexed().Within(nil, p, radius) {
			if !yield(y.places[i]) {
				return
			}
		}
	}
}

// traps reports whether a vehicle put down at p would be in or just before a trap.
func (y *memory) traps(p game.Vec) bool {
	l := y.nearest(p, clearance)
	return l != nil && (l.blocks() || l.Pos.Dist(p) < elbowRoom)
}

// learn remembers where a mover's trouble is, if the place may be to blame.
func (y *memory) learn(m *mover) {
	tr := m.trouble
	if !y.learning() || m.hull == nil || m.afloat || tr.circling || !driving(tr.cause) && tr.cause != game.CauseFlipped {
		return
	}
	if tr.place == nil {
		tr.place = y.placeAt(tr.at)
		tr.place.Count++
		tr.place.Age, tr.place.dated, tr.place.held = 0, y.T, game.Some(y.T)
	}
	if l := tr.place; !l.blocks() && m.pos.Dist(tr.at) < samePlace {
		y.edition++
		l.Cause, l.edition, l.linkedOn, y.tolls = tr.cause, y.edition, nil, nil
	}
}

// hold notes that the place of a trouble, if any, still has its vehicle.
func (y *memory) hold(tr *trouble) {
	l := tr.place
	if l == nil {
		return
	}
	l.held = game.Some(y.T)
	if tr.laps > 0 && !l.dire {
		y.edition++
		l.dire, l.edition, y.tolls = true, y.edition, nil
	}
}

// placeAt returns the place at p. To make a new one it may forget that with the least time left.
func (y *memory) placeAt(p game.Vec) *place {
	if i := slices.IndexFunc(y.places, func(l *place) bool { return l.Pos.Dist(p) < samePlace }); i >= 0 {
		return y.places[i]
	}
	if len(y.places) >= game.MaxPlaces {
		oldest := slices.MinFunc(y.places, func(a, b *place) int { return cmp.Compare(y.left(a), y.left(b)) })
		y.forget(func(l *place) bool { return l == oldest })
	}
	y.places = append(y.places, &place{Place: game.Place{Pos: p}})
	y.changed()
	return y.places[len(y.places)-1]
}

// solved remembers the way round that ended a trouble.
func (y *memory) solved(tr *trouble) {
	if l := tr.place; l != nil && l.blocks() && tr.taken != (game.Vec{}) && tr.taken != l.Round {
		y.edition++
		l.Round, l.edition = tr.taken, y.edition
	}
}

// round returns the way by which another got round the place of a trouble, or zero.
func (y *memory) round(tr *trouble) game.Vec {
	if l := y.nearest(tr.at, samePlace); l != nil {
		return l.Round
	}
	return game.Vec{}
}

// passage is a healthy vehicle's way through a place.
type passage struct {
	place   *place
	heading game.Vec
	// open is how much farther it can go before it comes to any.
	open float64
}

// witness forgets a place once a healthy vehicle has driven straight through it.
func (y *memory) witness(m *mover) {
	if !m.crumbed || m.trail.n < 2 || m.hull == nil || !y.learning() {
		return
	}
	if from := m.trail.back(1).vec(); m.passing.place == nil {
		if m.passing.open -= from.Dist(m.pos); m.passing.open > 0 {
			return
		}
		if m.passing = y.entered(from, m.pos); m.passing.place == nil {
			return
		}
	}
	through, gone := m.passing, m.pos.Sub(m.passing.place.Pos)
	along, aside := gone.Dot(through.heading), math.Abs(gone.Dot(through.heading.Left()))
	switch {
	case aside > lane+along/4 && gone.Len() > lane:
		m.passing = passage{}
	case along > clearance:
		m.passing = passage{}
		y.forget(func(l *place) bool { return l == through.place })
	}
}

// entered returns the passage of a vehicle that has gone straight from one point to another.
func (y *memory) entered(from, to game.Vec) passage {
	const sight = 100
	middle, half := from.Lerp(to, 0.5), from.Dist(to)/2
	switch l := y.nearest(middle, half+lane+sight); {
	case l == nil:
		return passage{open: sight}
	case l.Pos.Dist(l.Pos.Onto(from, to)) > lane:
		return passage{open: l.Pos.Dist(middle) - half - lane}
	default:
		return passage{place: l, heading: from.Toward(to)}
	}
}

// weight returns how many times PLACE_DETOUR a place is worth avoiding. A trap
// that most get by counts for less than an obstacle, until it has caught several.
func (l *place) weight() float64 {
	switch {
	case l.dire:
		return direToll
	case l.blocks():
		return 1
	default:
		return float64(min(l.Count, mostLives)) / mostLives
	}
}

// toll returns what a link costs a vehicle beyond its length.
func (y *memory) toll() func(a, b roads.Node) float64 {
	if y.tolls == nil || y.tollsOn != y.Roads {
		y.tolls, y.tollsOn = map[link]float64{}, y.Roads
		for _, l := range y.places {
			if on, ok := l.linkIn(y.Roads); ok {
				y.tolls[on] += y.Settings.PlaceDetour * l.weight()
			}
		}
	}
	return func(a, b roads.Node) float64 {
		if !y.Roads.Drivable(b) {
			return y.tolls[linkOf(a, b)] + 2*y.Roads.Pos(a).Dist(y.Roads.Pos(b))
		}
		return y.tolls[linkOf(a, b)]
	}
}

func (l *place) linkIn(g *roads.Graph) (link, bool) {
	if l.linkedOn != g {
		l.link, l.linkedOn = game.Opt[link]{}, g
		if a, b, ok := g.NearestLink(l.Pos, l.reach()); ok {
			l.link = game.Some(linkOf(a, b))
		}
	}
	return l.link.Get()
}
