package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Spot is a place on a map that has stopped teams.
type Spot struct {
	World string     `json:"world"`
	Pos   [2]float64 `json:"pos"`
	// Town is the nearest, if any is known. Dist and Direction lead from it to the spot.
	Town      string   `json:"town"`
	Dist      *float64 `json:"dist"`
	Direction string   `json:"direction"`
	// Teams counts a name once in each mission.
	Teams    int `json:"teams"`
	Stops    int `json:"stops"`
	Missions int `json:"missions"`
	// Causes and Classes have the commonest first.
	Causes  []CauseTally `json:"causes"`
	Classes []string     `json:"classes"`

	stops []*stop
}

// visit is what one mission has shown of its map.
type visit struct {
	world string
	towns []game.Town
	stops []*stop
}

// The stops in a square of spotCell metres stay together, and go to a spot within spotRadius.
const (
	spotCell   = 20
	spotRadius = 50
)

// findSpots ranks the spots of each world, those that stopped the most teams first.
func findSpots(visits []visit) (spots []*Spot) {
	worlds := map[string][]visit{}
	for _, v := range visits {
		worlds[strings.ToLower(v.world)] = append(worlds[strings.ToLower(v.world)], v)
	}
	for _, world := range slices.Sorted(maps.Keys(worlds)) {
		spots = append(spots, spotsOfWorld(worlds[world])...)
	}
	return spots
}

func spotsOfWorld(visits []visit) []*Spot {
	var stops []*stop
	var towns []game.Town
	missionOf := map[*stop]int{}
	for i, v := range visits {
		for _, s := range v.stops {
			stops, missionOf[s] = append(stops, s), i
		}
		if len(v.towns) > 0 {
			towns = v.towns
		}
	}
	spots := cluster(stops)
	for _, s := range spots {
		s.World = visits[len(visits)-1].world
		s.count(missionOf)
		s.locate(towns)
	}
	slices.SortStableFunc(spots, func(a, b *Spot) int { return cmp.Or(b.Teams-a.Teams, b.Stops-a.Stops, a.freed()-b.freed()) })
	return spots
}

type square [2]int

func squareOf(p game.Vec, size float64) square {
	return square{int(math.Floor(p.X / size)), int(math.Floor(p.Y / size))}
}

// cluster starts spots where the stops lie thickest. A spot stays where it
// started, so stops strung along a road cannot chain into one that is nowhere.
func cluster(stops []*stop) (spots []*Spot) {
	cells := map[square][]*stop{}
	for _, s := range stops {
		at := squareOf(s.pos, spotCell)
		cells[at] = append(cells[at], s)
	}
	near := spotGrid{}
	for _, at := range slices.SortedFunc(maps.Keys(cells), func(a, b square) int { return cmp.Or(len(cells[b])-len(cells[a]), a[0]-b[0], a[1]-b[1]) }) {
		var sum game.Vec
		for _, s := range cells[at] {
			sum = sum.Add(s.pos)
		}
		centre := sum.Scale(1 / float64(len(cells[at])))
		spot := near.nearest(centre)
		if spot == nil {
			spot = &Spot{Pos: [2]float64{math.Floor(centre.X + 0.5), math.Floor(centre.Y + 0.5)}}
			home := squareOf(spot.Vec(), spotRadius)
			spots, near[home] = append(spots, spot), append(near[home], spot)
		}
		spot.stops = append(spot.stops, cells[at]...)
	}
	return spots
}

// spotGrid has spots by their square of spotRadius.
type spotGrid map[square][]*Spot

func (g spotGrid) nearest(p game.Vec) (found *Spot) {
	at, least := squareOf(p, spotRadius), float64(spotRadius)
	for i := range 9 {
		for _, s := range g[square{at[0] + i%3 - 1, at[1] + i/3 - 1}] {
			if d := p.Dist(s.Vec()); d <= least {
				found, least = s, d
			}
		}
	}
	return found
}

// Vec returns the spot's position.
func (s *Spot) Vec() game.Vec { return game.Vec{X: s.Pos[0], Y: s.Pos[1]} }

func (s *Spot) count(missionOf map[*stop]int) {
	type teamOfMission struct {
		teamKey
		mission int
	}
	teams, missions, classes := map[teamOfMission]bool{}, map[int]bool{}, map[string]int{}
	for _, st := range s.stops {
		teams[teamOfMission{st.team, missionOf[st]}], missions[missionOf[st]] = true, true
		if st.class != "" {
			classes[st.class]++
		}
	}
	s.Teams, s.Stops, s.Missions, s.Causes, s.Classes = len(teams), len(s.stops), len(missions), tallyCauses(s.stops), commonest(classes)
}

func (s *Spot) freed() int {
	_, n := Summary{Causes: s.Causes}.Stops()
	return n
}

func (s *Spot) locate(towns []game.Town) {
	if len(towns) == 0 {
		return
	}
	at := s.Vec()
	town := slices.MinFunc(towns, func(a, b game.Town) int { return cmp.Compare(at.Dist(a.Pos), at.Dist(b.Pos)) })
	way := at.Sub(town.Pos)
	eighth := int(math.Round(math.Atan2(way.X, way.Y)/(math.Pi/4))+8) % 8
	s.Town, s.Dist, s.Direction = town.ID, new(math.Round(at.Dist(town.Pos))), []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[eighth]
}

// SpotsOn returns the trouble spots of a world.
func (r *Report) SpotsOn(world string) []*Spot {
	return slices.DeleteFunc(slices.Clone(r.Spots), func(s *Spot) bool { return !strings.EqualFold(s.World, world) })
}

// AddTowns gives the nearest town to those spots of a world for which the logs had none.
func (r *Report) AddTowns(world string, towns []game.Town) {
	for _, s := range r.Spots {
		if s.Town == "" && (s.World == "" || strings.EqualFold(s.World, world)) {
			s.locate(towns)
		}
	}
}

func spotsByStop(spots []*Spot) map[*stop]*Spot {
	spotOf := map[*stop]*Spot{}
	for _, spot := range spots {
		for _, s := range spot.stops {
			spotOf[s] = spot
		}
	}
	return spotOf
}
