package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// The limits on what a host sends.
const (
	// maxNumber keeps squares, sums and microseconds clear of overflow.
	maxNumber   = 1e12
	maxTowns    = 2_000
	maxTeams    = 20_000
	maxOthers   = 100_000 // vehicles, players, flips or probes
	maxNodes    = 1_000_000
	maxHullSize = 1000 // metres; a host may report a warship
)

var (
	sides     = []game.Side{game.West, game.East, game.Guer, game.Civ}
	modes     = []game.Mode{game.ModeTowns, game.ModeDefense, game.ModeMove, game.ModeRally, game.ModeWaypoint}
	kinds     = []game.VehicleKind{game.KindCar, game.KindTank, game.KindMotorcycle, game.KindAir, game.KindShip, game.KindOther}
	roadKinds = []game.RoadKind{game.RoadMain, game.RoadPlain, game.RoadTrack, game.RoadTrail}
	hitKinds  = []game.HitKind{game.HitSolid, game.HitVehicle, game.HitMan, game.HitGround, game.HitWater}

	placeCauses = []string{game.CauseObstacle, game.CauseBellied, game.CauseFlipped, game.CauseWater}
)

// Each check takes the name of the field, and starts its error with it.

func checkNumber(field string, x float64) error {
	if math.Abs(x) <= maxNumber {
		return nil
	}
	return fmt.Errorf("%s: %v is not a finite number within ±%g", field, x, maxNumber)
}

func checkVec(field string, v game.Vec) error {
	if math.Abs(v.X) <= maxNumber && math.Abs(v.Y) <= maxNumber && math.Abs(v.Z) <= maxNumber {
		return nil
	}
	return first(checkNumber(field, v.X), checkNumber(field, v.Y), checkNumber(field, v.Z))
}

func checkRange(field string, x, limit float64) error {
	if x >= 0 && x <= limit {
		return nil
	}
	return fmt.Errorf("%s: %v is not from 0 to %g", field, x, limit)
}

func checkCount(field string, n int) error {
	if n < 0 {
		return fmt.Errorf("%s: %d is below zero", field, n)
	}
	return nil
}

func checkSize(field string, n, limit int) error {
	if n > limit {
		return fmt.Errorf("%s: %d are over the limit of %d", field, n, limit)
	}
	return nil
}

func checkWord[Word ~string](field string, w Word, known []Word) error {
	if slices.Contains(known, w) {
		return nil
	}
	return fmt.Errorf("%s: %.40q is not one of %v", field, w, known)
}

func unknown(field, what, id string) error {
	return fmt.Errorf("%s: there is no %s %.80q", field, what, id)
}

// first is cmp.Or for errors, which compares them through a slow call.
func first(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// each loads the items of a list, and puts an item's place before its error.
func each[Item any](list string, items []Item, load func(*Item) error) error {
	for i := range items {
		if err := load(&items[i]); err != nil {
			return fmt.Errorf("%s[%d].%w", list, i, err)
		}
	}
	return nil
}
