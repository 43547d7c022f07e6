package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/rpt"
)

// run is one machine's part in one mission: a log from a MISSINIT to the next.
type run struct {
	log         *Log
	announced   announcer
	name, world string
	// saysServer is what a line has said of the machine, if any has.
	saysServer game.Opt[bool]

	timed       bool
	first, last int // minutes
	eventful    bool
	// changes counts its lines, and its end.
	changes int
	// skipped counts the server's runs with no events that were let go of just before it.
	skipped int

	counts, unknownFields tally
	towns                 []game.Town
	totals                *Totals

	commander *commander // nil until it has a line of the commander's
	executor  executor
}

type announcer int

const (
	unannounced announcer = iota
	byAddon
	byMission
)

// The limits on what a run keeps of the names in a log.
const (
	mostTokens = 500
	mostTowns  = 2000
)

// tally counts by name. The names past its limit count together as "other".
type tally map[string]*int

func (t *tally) add(name string) {
	if n := (*t)[name]; n != nil {
		*n++
		return
	}
	if *t == nil {
		*t = tally{}
	}
	if len(*t) >= mostTokens && name != "other" {
		t.add("other")
		return
	}
	(*t)[strings.Clone(name)] = new(1) // or it would keep its whole line
}

func (t tally) addTo(sums map[string]int) map[string]int {
	for name, n := range t {
		sums[name] += *n
	}
	return sums
}

// onServer trusts the commander's lines over anything else, since only a server has them.
func (r *run) onServer() bool { return r.commander != nil || r.saysServer.Or(!r.eventful) }

// machine returns what to call the run's machine.
func (r *run) machine() string {
	if r.onServer() {
		return game.Server
	}
	return r.log.machine
}

func (r *run) announce(line *logscan.Line) {
	r.name, r.world, r.announced = line.Mission, line.World, byMission
	if line.Quoted {
		r.announced = byAddon
	}
	if line.Placed {
		r.saysServer = game.Some(line.Machine == game.Server)
	}
}

func (r *run) add(line *rpt.Record, source Source) {
	r.note(line, source)
	switch kind := line.Kind; {
	case kind == game.EventTotals:
		r.totals = &Totals{source.minute, line.Recoveries}
	case kind == "" || kind == game.EventRallyFallback || kind == game.EventWatchdog || kind == game.EventRoutedRound:
		r.addAside(line, source)
	case line.Token == "" || kind == game.EventFired || kind == game.EventNoRoad || kind == game.EventOrderAccept || kind == game.EventAutoFlip:
		r.eventful = true
		r.executor.add(r, line, source) // every other sentence tells of a recovery
	default:
		if r.commander == nil {
			r.commander, r.eventful = newCommander(r.log.filter), true
		}
		r.commander.add(line, source)
	}
}

// note takes what any line can tell of the run.
func (r *run) note(line *rpt.Record, source Source) {
	r.changes++
	if line.Token != "" {
		r.counts.add(line.Token)
	}
	for _, field := range line.Unknown {
		r.unknownFields.add(line.Token + "." + field[:min(len(field), 64)])
	}
	if line.Timed {
		if !r.timed {
			r.timed, r.first = true, source.minute
		}
		r.last = max(r.last, source.minute)
	}
	if _, said := r.saysServer.Get(); line.Placed && !said {
		r.saysServer = game.Some(line.Machine == game.Server)
	}
	r.world = cmp.Or(r.world, line.World)
	if pos := line.Pos; line.Located && line.Token == rpt.TokenTown && len(r.towns) < mostTowns {
		r.towns = append(r.towns, game.Town{ID: line.Town, Pos: pos})
	}
}

// The tokens that decide nothing, but belong among an episode's lines. Most are of later builds.
var (
	rallyTokens    = []string{"RALLY_ORDER", string(game.EventRallyFallback)}
	journeyTokens  = []string{"JOURNEY_COMMIT", "ASSAULT_RETARGET", "RETARGET_RECYCLE", "FOOT_STAGE_RECYCLE"}
	recoveryTokens = []string{playerGuard, "STUCK_NOROAD_STEP", "UNSTUCK_TIER_RESET", "STUCK_REPAIR"}
)

const playerGuard = "UNSTUCK_PLAYER_GUARD"

func (r *run) addAside(line *rpt.Record, source Source) {
	rally := slices.Contains(rallyTokens, line.Token)
	switch {
	case line.Team == "":
	case line.Founded && r.commander != nil:
		r.commander.found(teamKey{line.Side, line.Team})
	case slices.Contains(recoveryTokens, line.Token):
		r.executor.add(r, line, source)
	case r.commander != nil && (rally || slices.Contains(journeyTokens, line.Token)):
		r.commander.aside(line, source, rally)
	}
}

func (r *run) visit() visit {
	return visit{r.world, r.towns, cmp.Or(r.commander, &commander{}).stops}
}

// finish lets go of what only a run under way needs.
func (r *run) finish() {
	if r.commander != nil {
		r.commander.finish()
	}
	r.executor.latest = nil
	r.changes++
}
