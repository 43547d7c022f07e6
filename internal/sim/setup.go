package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/terrain"
)

// Setup is everything that decides a match but the commands it is given.
type Setup struct {
	Terrain *terrain.Terrain
	Seed    uint64
	// Length is in seconds.
	Length float64
	// Owners has the towns that do not start as GUER's, and Holdouts those that never fall.
	Owners   map[string]game.Side
	Holdouts map[string]bool
	Teams    []TeamSetup
	Hazards  []Hazard
	Players  []game.Vec
	// Can lists which of replan, probe and tow the host carries out.
	Can []game.Action
	// Waypoints has the mission send its teams to towns itself, and show them in mode waypoint.
	Waypoints bool
	// Lively makes players roam, drivers halt now and then, remedies fail now and
	// then, and the host call teams off to defend and move them between machines.
	Lively bool
}

// TeamSetup is a team as it starts.
type TeamSetup struct {
	Name    string
	Side    game.Side
	Machine string
	Kit     *Kit
	Pos     game.Vec
}

// Machines are the server and its headless clients.
var Machines = []string{game.Server, "hc1", "hc2"}

// Abilities are the commands that a host may or may not carry out.
var Abilities = []game.Action{game.DoReplan, game.DoProbe, game.DoTow}

const (
	playerCount  = 6
	holdoutShare = 0.12
	baseRadius   = 400 // no hazard lies within it
)

// Draw draws a war between two sides from a seed. Its host has all the Abilities.
func Draw(land *terrain.Terrain, seed uint64, teams int, length float64) (Setup, error) {
	if len(land.Towns) < 2 {
		return Setup{}, errors.New("a match needs a terrain with at least two towns")
	}
	d := draw{
		Setup: Setup{Terrain: land, Seed: seed, Length: length, Holdouts: map[string]bool{}, Can: Abilities, Lively: true},
		rng:   newRandom(seed, streamSetup), graph: roads.New(land.Roads),
	}
	d.drawTowns()
	d.drawHazards()
	d.drawRoughGround()
	for i := range teams {
		d.drawTeam(i)
	}
	for i := range playerCount {
		d.Players = append(d.Players, d.bases[i%2].Pos)
	}
	return d.Setup, nil
}

type draw struct {
	Setup
	rng   random
	graph *roads.Graph
	bases [2]game.Town
}

var warring = [2]game.Side{game.West, game.East}

// drawTowns gives one side any town, and the other one from the farther half.
func (d *draw) drawTowns() {
	towns := slices.Clone(d.Terrain.Towns)
	d.rng.Shuffle(len(towns), func(i, j int) { towns[i], towns[j] = towns[j], towns[i] })
	first, rest := towns[0], towns[1:]
	slices.SortStableFunc(rest, func(a, b game.Town) int { return cmp.Compare(first.Pos.Dist(a.Pos), first.Pos.Dist(b.Pos)) })
	d.bases = [2]game.Town{first, pick(d.rng, rest[len(rest)/2:])}
	d.Owners = map[string]game.Side{d.bases[0].ID: warring[0], d.bases[1].ID: warring[1]}

	rest = slices.DeleteFunc(rest, func(t game.Town) bool { return t == d.bases[1] })
	holdouts := int(math.Ceil(holdoutShare * float64(len(rest))))
	for _, i := range d.rng.Perm(len(rest))[:holdouts] {
		d.Holdouts[rest[i].ID] = true
	}
}

func (d *draw) drawTeam(i int) {
	side, n := i%2, i/2
	offset := game.Heading(d.rng.between(0, 360)).Scale(d.rng.between(0, baseRadius/2))
	pos := d.bases[side].Pos.Add(offset)
	node, dry := d.graph.NearestDry(pos, math.Inf(1))
	if !dry {
		node, _ = d.graph.Nearest(pos, math.Inf(1))
	}
	d.Teams = append(d.Teams, TeamSetup{
		Name: fmt.Sprintf("%c 1-%d-%c", "BO"[side], 1+n/13, 'A'+n%13), // as the game names groups
		Side: warring[side], Machine: Machines[i%len(Machines)], Kit: roster[n%len(roster)], Pos: d.graph.Pos(node),
	})
}
