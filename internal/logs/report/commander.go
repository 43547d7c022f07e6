package report

import (
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// commander follows each team through the server's lines, and makes its episodes.
type commander struct {
	run                  *run
	filter               Filter
	teams                map[teamKey]*team
	stats                stats
	episodes             []*Episode
	dispatches, arrivals int
	roster               []rosterEntry
	// teamMinutes sums the teams' time in play, up to each one's last line.
	teamMinutes int
	// incidents are those that the filter admits, and suppressions counts the other causes' lines.
	incidents    []*Incident
	suppressions tally
	// abandoned is the episode that ended last by an abandon, which SIDE_BLACKLIST follows.
	abandoned *Episode
}

// rosterEntry is a name that has had a dispatch or an arrival.
type rosterEntry struct {
	Team
	firstDist float64
	admitted  bool // by the filter
}

// silence is how many minutes without a line make it likelier that a name has passed to a new team.
const silence = 30

// team is what the lines so far say of one team.
type team struct {
	teamKey
	open, last *Episode
	onRoster   int // its place there, from 1
	inPlay     bool
	lastSeen   int // a minute

	town       string
	dispatched bool
	ordered    int // the minute of its last dispatch
	// context has the lines that a new episode starts with: the team's last
	// dispatch, or its arrival and what has been tied to that.
	context []Source
	arrived bool
	// struck is set from an UNSTUCK_STRIKE in the last episode until the dispatch
	// that carries it, or the end of its pass.
	struck    bool
	published []Source
	churn     churn
	// stuck has its incidents that no line has ended. They outlast an episode that ends by giving up a town.
	stuck []*Incident
}

func newCommander(r *run) *commander {
	return &commander{run: r, filter: r.log.filter, teams: map[teamKey]*team{}}
}

func (c *commander) add(line *rpt.Record, source Source) {
	switch line.Kind {
	case game.EventStuck, game.EventParked:
		c.stats.add(line, source)
		t := c.teams[teamKey{line.Side, line.Team}]
		if t != nil && line.NamesTeam && line.Kind == game.EventParked {
			t.addContext(source)
		}
	case game.EventSideBlacklist:
		e := c.abandoned
		if e != nil && e.Side == line.Side && e.Town == line.Town && samePass(e.End, source.minute) {
			e.quote(source)
		}
	default:
		c.addToTeam(c.team(line), line, source)
	}
}

func (c *commander) team(line *rpt.Record) *team {
	key := teamKey{line.Side, line.Team}
	if c.teams[key] == nil {
		key.name = strings.Clone(key.name) // or it would keep its whole line
		c.teams[key] = &team{teamKey: key}
	}
	return c.teams[key]
}

// addContext keeps a line for the episode that may follow.
func (t *team) addContext(source Source) {
	const maxContext = 12
	if len(t.context) < maxContext {
		t.context = append(t.context, source)
	}
}

func (c *commander) addToTeam(t *team, line *rpt.Record, source Source) {
	before := c.stats.interrupt(t.teamKey)
	c.sight(t, source.minute)
	t.struck = t.struck && samePass(t.last.lastStrike().Minute, source.minute)
	switch line.Kind {
	case game.EventStrike:
		c.strike(t, line, source)
	case game.EventCause:
		c.nameCause(t, line, source)
	case game.EventFreed, game.EventEnded:
		c.endIncident(t, line, source)
	case game.EventOrderPublished:
		t.published = []Source{source}
		c.confirmStrike(t, line)
	case game.EventDispatch:
		c.confirmStrike(t, line)
		c.dispatch(t, line, source)
	case game.EventArrived:
		c.arrive(t, line, source)
	case game.EventStranded:
		c.strand(t, line, source)
	case game.EventOrbiter:
		c.extendEpisode(t, line, source).orbited = true
		t.churn = churn{}
	case game.EventAbandon:
		c.abandon(t, line, source, before)
	case game.EventRecycle:
		c.recycle(t, line, source)
	case game.EventWedgeRelease:
		if t.open == nil {
			t.town, t.context = "", nil // it was bound for no town
		}
		c.extendEpisode(t, line, source)
		t.dispatched = false
		t.end(Released)
	}
	switch line.Token {
	case tokenDwell:
		c.abandon(t, line, source, nil)
	case tokenDied:
		if t.open != nil {
			t.open.extend(source)
		}
		t.end(Died)
		c.replaceTeam(t.teamKey, source.minute)
	}
}

// count adds a dispatch or an arrival to its total and to the roster.
func (c *commander) count(total *int, t *team, line *rpt.Record, minute int) {
	if t.onRoster == 0 {
		c.roster = append(c.roster, rosterEntry{Team: Team{t.side, t.name, minute, minute}, firstDist: line.Dist})
		t.onRoster = len(c.roster)
	}
	entry := &c.roster[t.onRoster-1]
	entry.Last = minute
	if c.filter.admits(t.teamKey, line.Town) {
		*total++
		entry.admitted = true
	}
}

// episode returns the team's open episode, which it starts if need be. The rest
// of the pass that flags a team for recycling still belongs to that episode.
func (c *commander) episode(t *team, minute int) *Episode {
	if t.open != nil {
		return t.open
	}
	if t.last != nil && t.last.Outcome == Recycled && samePass(t.last.End, minute) {
		return t.last
	}
	e := &Episode{Side: t.side, Team: t.name, Town: t.town, Start: minute, End: minute, Outcome: Unresolved, Open: true}
	e.key = e
	e.quote(t.context...)
	c.episodes = append(c.episodes, e)
	t.open, t.last = e, e
	t.struck = false
	return e
}

// extendEpisode adds a line that tells of a problem to the team's episode.
func (c *commander) extendEpisode(t *team, line *rpt.Record, source Source) *Episode {
	e := c.episode(t, source.minute)
	e.extend(source)
	if line.Town != "" {
		e.Town = line.Town
	}
	if line.Dist > 0 {
		e.Dist = new(line.Dist)
	}
	if line.Located {
		e.Pos = &[2]float64{line.Pos.X, line.Pos.Y}
	}
	return e
}

// end closes the team's episode, if it has one open.
func (t *team) end(outcome Outcome) {
	if t.open != nil {
		t.open.Outcome, t.open.Open = outcome, false
		t.open = nil
	}
	if outcome != Unresolved {
		t.churn = churn{}
	}
}

func (c *commander) strike(t *team, line *rpt.Record, source Source) {
	// A team that its mission steers gets no dispatch and logs no arrival, so
	// a ladder that starts again is the only sign that its last episode is over.
	steered := t.open != nil && t.town == "" && len(t.stuck) == 0
	if steered && len(t.open.Strikes) > 0 && line.Tier <= t.open.lastStrike().Tier {
		t.end(Unresolved)
	}
	s := Strike{
		Minute: source.minute, Tier: line.Tier, Remedy: line.Remedy, vehicle: line.Vehicle, ordered: t.ordered,
		stat: c.stats.claim(t.teamKey, source.minute, line.Tier, nil),
	}
	// WASP's own recovery goes on while winch observes. Its strikes name no vehicle and follow no cause.
	byWinch := !c.run.wasp || line.Vehicle != "" || line.Remedy != "" || slices.ContainsFunc(t.stuck, func(in *Incident) bool { return in.Vehicle == "" })
	if byWinch && c.run.modes.observing {
		s.Firing = Withheld
	} else if byWinch {
		c.run.modes.acted = true
	}
	t.noteStrike(line, s)
	e := c.extendEpisode(t, line, source)
	e.noteCauses(t.stuck)
	e.Strikes = append(e.Strikes, s)
	t.struck = !e.diagnosed() // no order carries the adaptive policy's strikes
	t.churn = churn{}
}

func (c *commander) confirmStrike(t *team, order *rpt.Record) {
	if t.struck {
		c.stats.confirm(t.last.lastStrike(), t.teamKey, order, order.Town == t.town)
	}
}

func (c *commander) dispatch(t *team, line *rpt.Record, source Source) {
	const sequelMinutes = 5
	c.count(&c.dispatches, t, line, source.minute)
	lines := slices.Concat(t.published, []Source{source})
	t.published = nil
	switch e := t.last; {
	case t.struck:
		e.leftOver = e.leftOver || len(e.Strikes) == 1 && t.town != "" && line.Town != t.town
		e.Town, e.Dist = line.Town, new(line.Dist)
		e.extend(lines...)
	case t.open != nil && !t.isStuck(source.minute) && t.supersedes(line, source.minute):
		t.end(Unresolved)
	case t.open != nil:
		e.extend(lines...)
	case e != nil && source.minute-e.End <= sequelMinutes:
		e.noteSequel(line.Town, lines)
	}
	// A team that is stuck comes no closer for that reason, and not for its orders.
	if !t.struck && !t.isStuck(source.minute) {
		c.watchChurn(t, line, lines)
	}
	t.town, t.ordered = line.Town, source.minute
	t.context = []Source{source}
	t.dispatched = true
	t.arrived, t.struck = false, false
}

// supersedes reports whether a dispatch with no strike starts a journey other
// than that of the open episode. A fresh one while a struck team's was still
// open, or one from much farther off or much later, means that the team was
// called off, or died and left its name to another.
func (t *team) supersedes(line *rpt.Record, minute int) bool {
	e := t.open
	farther := e.Dist != nil && line.Dist > *e.Dist+1000
	return line.Town != e.Town || !line.Reissue && (t.dispatched && len(e.Strikes) > 0 || farther || minute-e.End > silence)
}

func (c *commander) arrive(t *team, line *rpt.Record, source Source) {
	c.count(&c.arrivals, t, line, source.minute)
	switch e := t.open; {
	case e != nil && t.isStuck(source.minute): // near enough to count, or without one of its vehicles
		e.quote(source)
	case e != nil && (e.Town == line.Town || e.Town == ""):
		e.Town = line.Town
		e.extend(source)
		t.end(Arrived)
	default:
		t.end(Unresolved)
	}
	t.town, t.context = line.Town, []Source{source}
	t.arrived = true
	t.dispatched, t.struck = false, false
	t.churn = churn{}
	c.stats.arrive(t, line, source.minute)
}

func (c *commander) strand(t *team, line *rpt.Record, source Source) {
	e := c.extendEpisode(t, line, source)
	e.stranded = true
	t.dispatched = false
	if !line.Stuck {
		e.addFinding(StrandedMoving)
	} else if line.Located && e.latest == nil {
		c.openIncident(t, line, source)
	}
}

// abandon takes the line before it, if that is a STUCKSTAT of the right kind, as the team's last strike.
func (c *commander) abandon(t *team, line *rpt.Record, source Source, before *stat) {
	parked := line.Reason != "" || line.Token == tokenDwell
	waited := t.open == nil && t.arrived && t.town == line.Town
	e := c.extendEpisode(t, line, source)
	if parked && waited {
		e.Start = min(e.Start, t.context[0].minute) // the episode began when it got there
	}
	if before != nil && !before.tied && before.parked == parked && samePass(before.minute, source.minute) {
		before.tied = true
		e.Dist, e.lastStat = new(before.dist), before
		e.quote(before.Source)
	}
	switch {
	case line.Token == tokenDwell:
		e.addFinding(Dwell)
	case line.Reason == game.ReasonUncapturable:
		e.addFinding(Uncapturable)
	case line.Reason == game.ReasonStallAdvance:
		e.addFinding(StallAdvance)
	}
	c.abandoned = e
	t.arrived, t.struck = false, false
	t.end(Abandoned)
}

func (c *commander) recycle(t *team, line *rpt.Record, source Source) {
	if t.open == nil && t.last != nil && samePass(t.last.End, source.minute) {
		t.last.Outcome = Recycled // the abandon just before was its last failed journey
	}
	c.extendEpisode(t, line, source).failedJourneys = line.Count
	t.end(Recycled)
	t.dropIncidents(source.minute, func(in *Incident) bool { return in.Vehicle == "" })
}

// aside takes a line about a team that decides nothing.
func (c *commander) aside(line *rpt.Record, source Source, rally bool) {
	t := c.teams[teamKey{line.Side, line.Team}]
	if t == nil {
		return
	}
	t.churn.aside(source, rally)
	if t.open != nil {
		t.open.quote(source)
		t.open.rallied = t.open.rallied || rally
	}
}

// replaceTeam forgets the team that has had a name so far.
func (c *commander) replaceTeam(name teamKey, minute int) {
	if t := c.teams[name]; t != nil {
		t.dropIncidents(minute, func(*Incident) bool { return true })
		t.end(Unresolved)
		*t = team{teamKey: t.teamKey, onRoster: t.onRoster}
	}
}

// finish closes the episodes that the end of the mission leaves open.
func (c *commander) finish() {
	c.teamMinutes = c.minutesUntil(c.run.last)
	for _, t := range c.teams {
		t.end(Unresolved)
	}
	for _, e := range c.episodes {
		if !c.filter.admits(teamKey{e.Side, e.Team}, e.Town) {
			e.Lines = nil // only its strikes are still of use, to match the clients' logs
		}
	}
	c.teams = nil
	c.stats = stats{untied: c.stats.allUntied()}
}
