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
	Teams     int `json:"teams"`
	Incidents int `json:"stops"`
	Missions  int `json:"missions"`
	// LostSeconds is the time that its incidents lost.
	LostSeconds float64 `json:"lost_seconds"`
	// Causes and Classes have the commonest first.
	Causes  []CauseTally `json:"causes"`
	Classes []string     `json:"classes"`

	incidents []*Incident
}

// mapRecord is what one mission has shown of its map.
type mapRecord struct {
	world     string
	towns     []game.Town
	incidents []*Incident
	// minutes is the mission's length, up to which a vehicle that is still stuck has lost time.
	minutes int
}

// The incidents in a square of spotCell metres stay together, and go to a spot within spotRadius.
const (
	spotCell   = 20
	spotRadius = 50
)

// findSpots ranks the spots of each world, those that stopped the most teams first.
func findSpots(records []mapRecord) (spots []*Spot) {
	worlds := map[string][]mapRecord{}
	for _, v := range records {
		worlds[strings.ToLower(v.world)] = append(worlds[strings.ToLower(v.world)], v)
	}
	for _, world := range slices.Sorted(maps.Keys(worlds)) {
		spots = append(spots, spotsOfWorld(worlds[world])...)
	}
	return spots
}

func spotsOfWorld(records []mapRecord) []*Spot {
	var incidents []*Incident
	var towns []game.Town
	missionOf := map[*Incident]int{}
	for i, v := range records {
		for _, s := range v.incidents {
			incidents = append(incidents, s)
			missionOf[s] = i
		}
		if len(v.towns) > 0 {
			towns = v.towns
		}
	}
	spots := cluster(incidents)
	for _, s := range spots {
		s.World = records[len(records)-1].world
		s.count(missionOf, records)
		s.locate(towns)
	}
	slices.SortStableFunc(spots, func(a, b *Spot) int {
		return cmp.Or(b.Teams-a.Teams, b.Incidents-a.Incidents, cmp.Compare(b.LostSeconds, a.LostSeconds))
	})
	return spots
}

type square [2]int

func squareOf(p game.Vec, size float64) square {
	return square{int(math.Floor(p.X / size)), int(math.Floor(p.Y / size))}
}

// cluster starts spots where the incidents lie thickest. A spot stays where it
// started, so incidents strung along a road cannot chain into one that is nowhere.
func cluster(incidents []*Incident) (spots []*Spot) {
	cells := map[square][]*Incident{}
	for _, s := range incidents {
		at := squareOf(s.vec(), spotCell)
		cells[at] = append(cells[at], s)
	}
	near := spotGrid{}
	fullestFirst := func(a, b square) int { return cmp.Or(len(cells[b])-len(cells[a]), a[0]-b[0], a[1]-b[1]) }
	for _, at := range slices.SortedFunc(maps.Keys(cells), fullestFirst) {
		var sum game.Vec
		for _, s := range cells[at] {
			sum = sum.Add(s.vec())
		}
		centre := sum.Scale(1 / float64(len(cells[at])))
		spot := near.nearest(centre)
		if spot == nil {
			spot = &Spot{Pos: [2]float64{math.Floor(centre.X + 0.5), math.Floor(centre.Y + 0.5)}}
			home := squareOf(spot.Vec(), spotRadius)
			spots = append(spots, spot)
			near[home] = append(near[home], spot)
		}
		spot.incidents = append(spot.incidents, cells[at]...)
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

func (s *Spot) count(missionOf map[*Incident]int, records []mapRecord) {
	type teamOfMission struct {
		teamKey
		mission int
	}
	teams := map[teamOfMission]bool{}
	missions := map[int]bool{}
	classes := map[string]int{}
	var incidents []Incident
	for _, in := range s.incidents {
		mission := missionOf[in]
		teams[teamOfMission{in.team, mission}] = true
		missions[mission] = true
		if in.Class != "" {
			classes[in.Class]++
		}
		now := in.at(records[mission].minutes)
		incidents = append(incidents, now)
		s.LostSeconds += now.LostSeconds
	}
	s.Teams, s.Incidents, s.Missions = len(teams), len(incidents), len(missions)
	s.Causes, s.Classes = tallyCauses(incidents), commonest(classes)
}

func (s *Spot) locate(towns []game.Town) {
	if len(towns) == 0 {
		return
	}
	at := s.Vec()
	town := slices.MinFunc(towns, func(a, b game.Town) int { return cmp.Compare(at.Dist(a.Pos), at.Dist(b.Pos)) })
	way := at.Sub(town.Pos)
	eighth := int(math.Round(math.Atan2(way.X, way.Y)/(math.Pi/4))+8) % 8
	s.Town = town.ID
	s.Dist = new(math.Round(at.Dist(town.Pos)))
	s.Direction = []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[eighth]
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

func spotsByIncident(spots []*Spot) map[*Incident]*Spot {
	spotOf := map[*Incident]*Spot{}
	for _, spot := range spots {
		for _, s := range spot.incidents {
			spotOf[s] = spot
		}
	}
	return spotOf
}
