package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// New checks a world and returns its scene, with no frame yet.
func New(w game.World, settings *config.Settings) (*Scene, error) {
	s := &Scene{Settings: settings, Towns: slices.Clone(w.Towns), can: slices.Clone(w.Can), pushSites: map[string]pushSite{}}
	if err := first(
		index(&s.townIDs, "towns", s.Towns, maxTowns, func(t *game.Town) string { return t.ID }),
		each("towns", s.Towns, checkTown),
		checkRoads(w.Roads),
		checkSize("places", len(w.Places), game.MaxPlaces),
		each("places", w.Places, checkPlace),
	); err != nil {
		return nil, err
	}
	s.Roads = roads.New(w.Roads)
	return s, nil
}

func checkTown(t *game.Town) error {
	return first(checkVec("pos", t.Pos), checkWord("owner", cmp.Or(t.Owner, game.Civ), sides))
}

func checkPlace(p *game.Place) error {
	if p.Age < 0 {
		return fmt.Errorf("age: %v is below zero", p.Age)
	}
	return first(
		checkVec("pos", p.Pos),
		checkWord("cause", cmp.Or(p.Cause, game.CauseObstacle), placeCauses),
		checkCount("count", p.Count),
		checkNumber("age", p.Age),
		checkVec("round", p.Round),
	)
}

func checkRoads(all []game.Road) error {
	nodes := 0
	for _, road := range all {
		nodes += len(road.Points)
	}
	return first(checkSize("roads: points", nodes, maxNodes), each("roads", all, checkRoad))
}

func checkRoad(r *game.Road) error {
	if len(r.Points) == 0 {
		return errors.New("points: a road needs at least one")
	}
	for i, p := range r.Points {
		if err := checkVec("", p); err != nil {
			return fmt.Errorf("points[%d]%w", i, err)
		}
	}
	return checkWord("kind", cmp.Or(r.Kind, game.RoadPlain), roadKinds)
}
