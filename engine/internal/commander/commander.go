// Package commander is the server's half of the reference policy: it judges
// each team's progress, blacklists towns and publishes orders. It never moves
// anything; it leaves a [Brief] for the executor.
//
// A policy that judges progress for itself calls [Commander.Muster] in place of
// [Commander.Step], and has the books of its journeys kept by the other methods.
package commander

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// Commander commands the AI teams of every side.
type Commander struct {
	*scene.Scene
	// AbandonsAge is how long an abandon counts toward a side's blacklist. It starts as for ever.
	AbandonsAge float64
	// NamesTeams has its STUCKSTAT lines name the team.
	NamesTeams bool
	// PrefersRoads has it choose a town that no road leads to only when no other is left.
	PrefersRoads bool

	seed                uint64
	roster              scene.Roster[Team]
	sides               map[game.Side]*side
	wedgePass, townPass scene.Pass
	briefs              []*Brief
	observing           bool
	savedSides          map[game.Side]*side
	// networks has, for each town, the road network that it lies on in the graph networksOn, or -1.
	networks   []int
	networksOn *roads.Graph
	statuses   []game.Status
}

// New returns the commander for a scene. The seed decides the teams' lanes.
func New(s *scene.Scene, seed uint64) *Commander {
	return &Commander{Scene: s, AbandonsAge: math.Inf(1), seed: seed, sides: map[game.Side]*side{}}
}

// Brief is what the commander and the executor both know of a team.
type Brief struct {
	Strikes int
	// Lane, in [-1, 1], is how far to the left the team's routes bow out.
	Lane float64
	// Order is the newest one, until the executor takes it up.
	Order *Order
}

// Order is a task for the executor.
type Order struct {
	// Seq is 0 if the host steers the team and the executor is only to free it.
	Seq int
	// Tier rides in the order because a later pass may reset the strikes
	// before the executor sees it.
	Tier int
	Pos  game.Vec
}

// OrderMode is the mode of every order.
const OrderMode = "towns-target"

// Team is what the commander remembers of a team, along with the team as the
// present frame has it.
type Team struct {
	*scene.Team
	Brief

	// mode is the one that the team counts as being in, which a release or a
	// player at its head sets apart from the one that the host reports.
	mode     game.Mode
	released *task
	rallied  bool // its present rally has been logged
	mark     game.Opt[spot]

	target, wish int
	crumb        spot
	dispatched   bool
	judged       float64 // when the sample that the last town pass saw was taken
	stallSince   float64
	orbit        orbit
	blacklist    blacklist
	seq          int
	failures     int
	recycled     bool
	saved        checkpoint
	// stuck is where and since when it has stood, once it has been struck for that.
	stuck game.Opt[spot]
}

// spot is where a team was at some time.
type spot struct {
	t   float64
	pos game.Vec
}

// playerLed is the mode of a team that the commander leaves alone.
const playerLed game.Mode = "player-led"

// Step runs the passes that are due, and returns a brief for each of the
// scene's teams.
func (c *Commander) Step() []*Brief {
	teams, briefs := c.Muster()
	if c.wedgePass.Due(c.Scene, c.Settings.WedgePeriod) {
		for _, t := range teams {
			c.watchWedge(t)
		}
	}
	if c.townPass.Due(c.Scene, c.Settings.TownPeriod) {
		c.passTowns(teams)
	}
	c.noteStatuses(teams)
	return briefs
}

// Muster takes note of the teams' modes, and returns each of the scene's teams and its brief.
func (c *Commander) Muster() ([]*Team, []*Brief) {
	teams := c.roster.Sync(c.Scene, c.enlist)
	c.followPause(teams)
	c.briefs = c.briefs[:0]
	for i, t := range teams {
		t.Team = &c.Teams[i]
		c.followMode(t)
		c.briefs = append(c.briefs, &t.Brief)
	}
	return teams, c.briefs
}

// enlist draws a team's lane from the seed and its ID, so that the lane does
// not depend on which other teams there are.
func (c *Commander) enlist(t *scene.Team) *Team {
	id := fnv.New64a()
	id.Write([]byte(t.ID))
	lane := 2*rand.New(rand.NewPCG(c.seed, id.Sum64())).Float64() - 1
	return &Team{Brief: Brief{Lane: lane}, target: scene.NoTown, wish: scene.NoTown}
}

// here returns the spot where the team is now.
func (c *Commander) here(t *Team) spot { return spot{c.T, t.Leader.Pos} }

// age returns how long the team is known to have stayed since it left a spot.
// It runs to the team's sample, since an old one says nothing of the time after it.
func (t *Team) age(s spot) float64 { return scene.Between(s.t, t.Seen) }

// log writes an event about a team to the server's log.
func (c *Commander) log(t *Team, e game.Event) { c.LogTeam(game.Server, t.Team, e) }
