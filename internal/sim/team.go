package sim

import (
	"fmt"

	"github.com/winch/winch/game"
)

// Kit is what a team is made of.
type Kit struct {
	kind     game.VehicleKind // empty on foot
	classes  [2]string        // WEST's and EAST's
	vehicles int
	// At a grade g uphill it makes cruise / (1 + climb*g) metres a second.
	cruise, climb float64
	size          game.Size
	// turnRadius is the driver's tightest. To turn round he goes back and forth by turnLeg metres.
	turnRadius, turnLeg float64
	// startSecs is the least and the most that he takes to set off after an order.
	startSecs [2]float64
}

// The kits.
var (
	Foot = &Kit{cruise: 2.8, climb: 6}
	Car  = &Kit{
		kind: game.KindCar, classes: [2]string{"HMMWV_M2", "UAZ_AGS30_RU"}, vehicles: 1, cruise: 13, climb: 6,
		size: game.Size{Length: 4.8, Width: 2.2}, turnRadius: 6, turnLeg: 6, startSecs: [2]float64{2, 3},
	}
	APC = &Kit{
		kind: game.KindCar, classes: [2]string{"LAV25", "BTR90"}, vehicles: 1, cruise: 11, climb: 7,
		size: game.Size{Length: 6.6, Width: 2.7}, turnRadius: 8, turnLeg: 6, startSecs: [2]float64{3, 3},
	}
	Tank = &Kit{
		kind: game.KindTank, classes: [2]string{"M1A1", "T72_RU"}, vehicles: 1, cruise: 9, climb: 8,
		size: game.Size{Length: 7.4, Width: 3.5}, turnRadius: 6, turnLeg: 3, startSecs: [2]float64{4, 9},
	}
	Convoy = &Kit{
		kind: game.KindCar, classes: [2]string{"MTVR", "Kamaz"}, vehicles: 3, cruise: 10, climb: 9,
		size: game.Size{Length: 7.6, Width: 2.5}, turnRadius: 10, turnLeg: 3, startSecs: [2]float64{2, 3},
	}
	// Tanker is the healthy slow team: it makes under 1 m/s up a 5% grade.
	Tanker = &Kit{
		kind: game.KindCar, classes: [2]string{"MtvrRefuel", "KamazRefuel"}, vehicles: 1, cruise: 4, climb: 70,
		size: game.Size{Length: 7.6, Width: 2.5}, turnRadius: 10, turnLeg: 3, startSecs: [2]float64{2, 3},
	}
)

// roster is dealt in turn to each side's teams.
var roster = []*Kit{APC, Foot, Car, Convoy, Tank, Tanker, Car, Foot, APC, Tank}

var (
	soldierClasses = [2]string{"USMC_Soldier_TL", "RU_Soldier_TL"}
	crewClasses    = [2]string{"USMC_Soldier_Crew", "RU_Soldier_Crew"}
)

const fullCrew = 3

type team struct {
	TeamSetup
	id    string
	rng   random
	units []*unit // the leader's first
	// others are the IDs of the vehicles besides the leader's.
	others    []string
	limited   bool // its speed mode
	disbanded bool

	// The team's task is to take a town, to defend one until some time, or none.
	town        *town
	arrived     bool
	besieging   float64 // seconds so far
	defendUntil float64
}

func (t *team) leader() *unit   { return t.units[0] }
func (t *team) onFoot() bool    { return t.Kit.vehicles == 0 }
func (t *team) defending() bool { return t.defendUntil > 0 }

// class picks the team's side's class from a pair.
func (t *team) class(pair [2]string) string {
	if t.Side == warring[0] {
		return pair[0]
	}
	return pair[1]
}

// A unit is what moves as one: a vehicle, or a whole team on foot.
type unit struct {
	id    string
	team  *team
	ahead *unit // in its convoy
	body
	driver
	crew       int
	dismounted *dismounted
	tow        *tow

	// rays were asked for at raysAt.
	rays   int
	raysAt float64

	// fault is its latest, which may be over.
	fault *Fault
	// helpedUntil is when the current intervention ends.
	helpedUntil      float64
	helpedNeedlessly bool
}

func (m *Match) spawn(setup TeamSetup) *team {
	t := &team{TeamSetup: setup, id: fmt.Sprintf("t%d", m.spawned+1), rng: newRandom(m.setup.Seed, streamFirstTeam+m.spawned)}
	m.spawned++
	m.teamByID[t.id] = t
	for i := range max(1, setup.Kit.vehicles) {
		u := &unit{id: fmt.Sprintf("%sv%d", t.id, i+1), team: t, crew: fullCrew}
		u.body = body{pose: pose{setup.Pos, game.Vec{Y: 1}}, up: 1}
		if i > 0 {
			u.ahead = t.units[i-1]
			t.others = append(t.others, u.id)
		}
		if !t.onFoot() {
			m.unitByID[u.id] = u
		}
		t.units = append(t.units, u)
		m.lookAround(u)
		m.settle(u)
	}
	return t
}

// replace spawns a team at the base in place of a disbanded one. As in the
// game it gets the old one's name, though not its ID.
func (m *Match) replace(old *team) *team {
	delete(m.teamByID, old.id)
	for _, u := range old.units {
		delete(m.unitByID, u.id)
		if u.faulty() {
			u.fault.Outcome = outcomeDisbanded
		}
	}
	return m.spawn(old.TeamSetup)
}
