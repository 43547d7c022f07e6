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
}

// The kits.
var (
	Foot   = &Kit{cruise: 2.8, climb: 6}
	Car    = &Kit{game.KindCar, [2]string{"HMMWV_M2", "UAZ_AGS30_RU"}, 1, 13, 6}
	APC    = &Kit{game.KindCar, [2]string{"LAV25", "BTR90"}, 1, 11, 7}
	Tank   = &Kit{game.KindTank, [2]string{"M1A1", "T72_RU"}, 1, 9, 8}
	Convoy = &Kit{game.KindCar, [2]string{"MTVR", "Kamaz"}, 3, 10, 9}
	// Tanker is the healthy slow team: it makes under 1 m/s up a 5% grade.
	Tanker = &Kit{game.KindCar, [2]string{"MtvrRefuel", "KamazRefuel"}, 1, 4, 70}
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
	limited   bool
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

	pos, vel, facing game.Vec
	normal           game.Vec // of the ground under it
	offRoad          bool
	speed            float64 // forwards
	rollback         float64 // backwards, after a push
	way              way
	errand           *errand
	haltUntil        float64

	up       float64
	wet      bool
	crew     int
	noDriver bool
	ashore   *ashore
	orbit    *orbit

	// passing is the hazard that it has lately taken its chance with.
	passing *Hazard
	// fault is its latest, which may be over.
	fault *Fault
	// helpedUntil is when the present intervention ends.
	helpedUntil float64
}

func (m *Match) found(setup TeamSetup) *team {
	t := &team{TeamSetup: setup, id: fmt.Sprintf("t%d", m.founded+1), rng: newRandom(m.setup.Seed, streamFirstTeam+m.founded)}
	m.founded++
	m.teamByID[t.id] = t
	var ahead *unit
	for i := range max(1, setup.Kit.vehicles) {
		u := &unit{id: fmt.Sprintf("%sv%d", t.id, i+1), team: t, ahead: ahead, pos: setup.Pos, facing: game.Vec{Y: 1}, up: 1, crew: fullCrew}
		t.units, ahead = append(t.units, u), u
		m.settle(u)
		if !t.onFoot() {
			m.unitByID[u.id] = u
		}
		if i > 0 {
			t.others = append(t.others, u.id)
		}
	}
	return t
}

// replace founds a team at the base in place of a disbanded one. As in the
// game it gets the old one's name, though not its ID.
func (m *Match) replace(old *team) *team {
	delete(m.teamByID, old.id)
	for _, u := range old.units {
		delete(m.unitByID, u.id)
		if u.faulty() {
			u.fault.Outcome = outcomeDisbanded
		}
	}
	return m.found(old.TeamSetup)
}
