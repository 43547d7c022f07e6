package report

import (
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// commander follows each team through the server's lines, and makes episodes of its troubles.
type commander struct {
	filter               Filter
	teams                map[teamKey]*team
	stats                stats
	episodes             []*Episode
	dispatches, arrivals int
	roll                 []enrolled
	// stops are those that count against their places, and excuses has the others by cause.
	stops   []*stop
	excuses tally
	// abandoned is the episode that ended last by an abandon, which SIDE_BLACKLIST follows.
	abandoned *Episode
}

// enrolled is a name that has had a dispatch or an arrival.
type enrolled struct {
	Team
	firstDist float64
	admitted  bool // by the filter
}

// silence is how many minutes without a line make it likelier that a name has passed to a new team.
const silence = 30

// team is what the lines so far say of one.
type team struct {
	teamKey
	open, last *Episode
	onRoll     int // its place there, from 1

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
	// held are its stops that no line has ended. They outlast an episode that ends by giving up a town.
	held []*stop
}

func newCommander(filter Filter) *commander {
	return &commander{filter: filter, teams: map[teamKey]*team{}}
}

func (c *commander) add(line *rpt.Record, source Source) {
	if line.Kind == game.EventStuck || line.Kind == game.EventParked {
		c.stats.add(line, source)
		return
	}
	if line.Kind == game.EventSideBlacklist {
		if e := c.abandoned; e != nil && e.Side == line.Side && e.Town == line.Town && samePass(e.End, source.minute) {
			e.quote(source)
		}
		return
	}
	key := teamKey{line.Side, line.Team}
	if c.teams[key] == nil {
		key.name = strings.Clone(key.name) // or it would keep its whole line
		c.teams[key] = &team{teamKey: key}
	}
	c.follow(c.teams[key], line, source)
}

func (c *commander) follow(t *team, line *rpt.Record, source Source) {
	before := c.stats.interrupt(t.side)
	t.struck = t.struck && samePass(t.last.Strikes[len(t.last.Strikes)-1].Minute, source.minute)
	switch line.Kind {
	case game.EventStrike:
		c.strike(t, line, source)
	case game.EventCause:
		c.nameCause(t, line, source)
	case game.EventFreed:
		c.free(t, line, source)
	case game.EventOrderPublished:
		t.published = []Source{source}
		c.confirmStrike(t, line)
	case game.EventDispatch:
		c.confirmStrike(t, line)
		c.dispatch(t, line, source)
	case game.EventArrived:
		c.arrive(t, line, source)
	case game.EventStranded:
		e := c.trouble(t, line, source)
		t.dispatched, e.stranded = false, true
		if !line.Stuck {
			e.read(StrandedMoving)
		} else if line.Located && e.stop == nil {
			e.stop = newStop(t, line)
			c.keep(t, e.stop)
		}
	case game.EventOrbiter:
		c.trouble(t, line, source).orbited = true
		t.churn = churn{}
	case game.EventAbandon:
		c.abandon(t, line, source, before)
	case game.EventRecycle:
		if t.open == nil && t.last != nil && samePass(t.last.End, source.minute) {
			t.last.Outcome = Recycled // the abandon that it follows was its last straw
		}
		c.trouble(t, line, source)
		t.end(Recycled)
		t.held = nil
	case game.EventWedgeRelease:
		if t.open == nil {
			t.town, t.context = "", nil // it was bound for none
		}
		c.trouble(t, line, source)
		t.dispatched = false
		t.end(Released)
	}
}

func (c *commander) count(total *int, t *team, line *rpt.Record, minute int) {
	if t.onRoll == 0 {
		c.roll = append(c.roll, enrolled{Team: Team{t.side, t.name, minute, minute}, firstDist: line.Dist})
		t.onRoll = len(c.roll)
	}
	c.roll[t.onRoll-1].Last = minute
	if c.filter.admits(t.teamKey, line.Town) {
		*total++
		c.roll[t.onRoll-1].admitted = true
	}
}

// episode returns the team's open episode, which it starts if need be. The rest
// of the pass that flags a team for recycling still belongs to that episode.
func (c *commander) episode(t *team, minute int) *Episode {
	if t.open == nil && t.last != nil && t.last.Outcome == Recycled && samePass(t.last.End, minute) {
		return t.last
	}
	if t.open == nil {
		t.open = &Episode{Side: t.side, Team: t.name, Town: t.town, Start: minute, End: minute, Outcome: Unresolved, Open: true}
		t.open.key, t.last, t.struck = t.open, t.open, false
		t.open.quote(t.context...)
		c.episodes = append(c.episodes, t.open)
	}
	return t.open
}

// trouble adds a line that tells of trouble to the team's episode.
func (c *commander) trouble(t *team, line *rpt.Record, source Source) *Episode {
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
		t.open.Outcome, t.open.Open, t.open = outcome, false, nil
	}
	if outcome != Unresolved {
		t.churn = churn{}
	}
}

func (c *commander) strike(t *team, line *rpt.Record, source Source) {
	// A team that its mission steers gets no dispatch and logs no arrival, so
	// a ladder that starts again is the only sign that its last trouble is over.
	if e := t.open; e != nil && t.town == "" && len(t.held) == 0 && len(e.Strikes) > 0 && line.Tier <= e.Strikes[len(e.Strikes)-1].Tier {
		t.end(Unresolved)
	}
	e := c.trouble(t, line, source)
	e.explain(t.held)
	e.Strikes = append(e.Strikes, Strike{Minute: source.minute, Tier: line.Tier, ordered: t.ordered, stat: c.stats.claim(t.side, source.minute, line.Tier, nil)})
	t.struck, t.churn = !e.diagnosed(), churn{} // no order carries the adaptive policy's strikes
}

func (c *commander) confirmStrike(t *team, order *rpt.Record) {
	if t.struck {
		c.stats.confirm(&t.last.Strikes[len(t.last.Strikes)-1], t.side, order, order.Town == t.town)
	}
}

func (c *commander) dispatch(t *team, line *rpt.Record, source Source) {
	c.count(&c.dispatches, t, line, source.minute)
	lines := slices.Concat(t.published, []Source{source})
	t.published = nil
	switch e := t.last; {
	case t.struck:
		e.leftOver = e.leftOver || len(e.Strikes) == 1 && t.town != "" && line.Town != t.town
		e.Town, e.Dist = line.Town, new(line.Dist)
		e.extend(lines...)
	case t.open != nil && !t.stillHeld(source.minute) && t.supersedes(line, source.minute):
		t.end(Unresolved)
	case t.open != nil:
		e.extend(lines...)
	case e != nil && source.minute-e.End <= 5:
		e.noteSequel(line.Town, lines)
	}
	if !t.struck {
		c.watchChurn(t, line, lines)
	}
	t.ordered = source.minute
	t.town, t.dispatched, t.context, t.arrived, t.struck = line.Town, true, []Source{source}, false, false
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
	case e != nil && t.stillHeld(source.minute): // near enough to count, or without one of its vehicles
		e.quote(source)
	case e != nil && (e.Town == line.Town || e.Town == ""):
		e.Town = line.Town
		e.extend(source)
		t.end(Arrived)
	default:
		t.end(Unresolved)
	}
	t.town, t.dispatched, t.context, t.arrived, t.struck, t.churn = line.Town, false, []Source{source}, true, false, churn{}
	c.stats.arrive(t, line, source.minute)
}

// abandon takes the line before it, if that is a STUCKSTAT of the right kind, as the team's last strike.
func (c *commander) abandon(t *team, line *rpt.Record, source Source, before *stat) {
	parked, waited := line.Reason != "", t.open == nil && t.arrived && t.town == line.Town
	e := c.trouble(t, line, source)
	if parked && waited {
		e.Start = min(e.Start, t.context[0].minute) // its trouble began when it got there
	}
	if before != nil && !before.tied && before.parked == parked && samePass(before.minute, source.minute) {
		before.tied, e.Dist = true, new(before.dist)
		e.quote(before.Source)
	}
	switch line.Reason {
	case game.ReasonUncapturable:
		e.read(Uncapturable)
	case game.ReasonStallAdvance:
		e.read(StallAdvance)
	}
	c.abandoned, t.arrived, t.struck = e, false, false
	t.end(Abandoned)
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

// found forgets the team that had a name before.
func (c *commander) found(name teamKey) {
	if t := c.teams[name]; t != nil {
		t.end(Unresolved)
		*t = team{teamKey: t.teamKey, onRoll: t.onRoll}
	}
}

// finish closes the episodes that the end of the mission leaves open.
func (c *commander) finish() {
	for _, t := range c.teams {
		t.end(Unresolved)
	}
	for _, e := range c.episodes {
		if !c.filter.admits(teamKey{e.Side, e.Team}, e.Town) {
			e.Lines = nil // only its strikes are still of use, to match the clients' logs
		}
	}
	c.teams, c.stats = nil, stats{untied: c.stats.all()}
}
