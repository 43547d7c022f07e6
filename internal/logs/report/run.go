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
	log           *Log
	announced     announcer
	name, world   string
	build, policy string
	// saysServer is what a line has said of the machine, if any has.
	saysServer game.Opt[bool]
	// wasp is set by a line that only WASP itself writes.
	wasp bool
	// clients are the other machines' runs, if this is the server's run in a recording.
	clients []*run

	timed       bool
	first, last int // minutes
	eventful    bool
	// changes counts its lines, and its end.
	changes int
	// skipped counts the server's runs with no events that were forgotten just before it.
	skipped int

	counts, unknownTokens, unknownFields, otherRecoveries tally

	towns      []game.Town
	totals     *Totals
	watched    watchedTime
	modes      modes
	complaints complaints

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
	maxTokens = 500
	maxTowns  = 2000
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
	if len(*t) >= maxTokens && name != "other" {
		t.add("other")
		return
	}
	(*t)[strings.Clone(name)] = new(1) // or it would keep its whole line
}

func (t tally) addTo(sums map[string]int) {
	for name, n := range t {
		sums[name] += *n
	}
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
	r.name, r.world = line.Mission, line.World
	r.announced = byMission
	if line.Quoted {
		r.announced = byAddon
	}
	if line.Placed {
		r.saysServer = game.Some(line.Machine == game.Server)
	}
}

// link notes that the adapter has linked to a sidecar, whose new engine knows nothing of the incidents under way.
func (r *run) link(policy, mode string) {
	r.policy = policy
	r.modes.set(mode, r.last)
	r.changes++
	if r.commander != nil {
		r.commander.dropIncidents(r.last)
	}
}

func (r *run) add(line *rpt.Record, source Source) {
	r.note(line, source)
	switch kind := line.Kind; {
	case kind == game.EventTotals:
		r.totals = &Totals{source.minute, line.Recoveries}
		r.watched.note(line.T, line.Elapsed)
	case kind == game.EventMode:
		r.modes.set(line.Reason, source.minute)
	case (line.Token == tokenDied || line.Token == tokenDwell) && line.Team != "":
		r.addToCommander(line, source)
	case kind == "" || kind == game.EventRallyFallback || kind == game.EventWatchdog || kind == game.EventRoutedRound:
		r.addAside(line, source)
	case kind == game.EventOrderPublished && line.Town == "": // it was held back for a wave, and comes after its dispatch
		r.addAside(line, source)
	case line.Token == "" || kind == game.EventFired || kind == game.EventNoRoad || kind == game.EventOrderAccept || kind == game.EventAutoFlip:
		r.eventful = true
		r.executor.add(r, line, source) // every other sentence tells of a recovery
	default:
		r.addToCommander(line, source)
	}
}

func (r *run) addToCommander(line *rpt.Record, source Source) {
	if r.commander == nil {
		r.commander = newCommander(r)
		r.eventful = true
	}
	r.commander.add(line, source)
}

// note takes what any line can tell of the run.
func (r *run) note(line *rpt.Record, source Source) {
	r.changes++
	r.countToken(line, source)
	if line.Timed {
		if !r.timed {
			r.timed, r.first = true, source.minute
		}
		r.last = max(r.last, source.minute)
	}
	_, said := r.saysServer.Get()
	if line.Placed && !said {
		r.saysServer = game.Some(line.Machine == game.Server)
	}
	r.world = cmp.Or(r.world, line.World)
	r.build = cmp.Or(r.build, line.Build)
	if line.Located && line.Token == rpt.TokenTown && len(r.towns) < maxTowns {
		r.towns = append(r.towns, game.Town{ID: line.Town, Pos: line.Pos})
	}
}

func (r *run) countToken(line *rpt.Record, source Source) {
	if line.Token == "" {
		return
	}
	r.counts.add(line.Token)
	for _, field := range line.Unknown {
		r.unknownFields.add(line.Token + "." + shorten(field))
	}
	if line.Kind != "" || line.Token == rpt.TokenTown || line.Token == string(game.EventTotals) {
		return
	}
	if !isWASPToken(line.Token) {
		r.unknownTokens.add(line.Token)
		return
	}
	r.wasp = true
	if what := otherRecovery(line.Token, source.Text); what != "" {
		r.otherRecoveries.add(what)
		r.eventful = true
	}
}

// shorten returns a copy of a name, cut to a limit. Unlike the name, it does not keep its whole line in memory.
func shorten(name string) string {
	const maxBytes = 64
	return strings.Clone(strings.ToValidUTF8(name[:min(len(name), maxBytes)], ""))
}

// addAside takes a line that decides nothing, but may belong among an episode's lines.
func (r *run) addAside(line *rpt.Record, source Source) {
	if line.Team == "" {
		return
	}
	rally := slices.Contains(rallyTokens, line.Token)
	switch {
	case line.Founded && r.commander != nil:
		r.commander.replaceTeam(teamKey{line.Side, line.Team}, r.last)
	case slices.Contains(recoveryTokens, line.Token):
		r.executor.add(r, line, source)
	case r.commander != nil && (rally || slices.Contains(journeyTokens, line.Token)):
		r.commander.aside(line, source, rally)
	}
}

func (r *run) mapRecord() mapRecord {
	record := mapRecord{world: r.world, towns: r.towns, minutes: r.last}
	if r.commander != nil {
		record.incidents = r.commander.incidents
	}
	return record
}

// finish lets go of what only a run under way needs.
func (r *run) finish() {
	if r.commander != nil {
		r.commander.finish()
	}
	r.executor.latest = nil
	r.changes++
}
