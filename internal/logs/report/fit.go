package report

import "math"

// fit is how well a client's run goes with a server's, by the lines of the
// client's that must answer one of the server's: recoveries, and teams' first orders.
type fit int

const (
	unfit     fit = iota
	doubtful      // most of them answer none
	possible      // it has none to judge by
	confirmed     // at least half do
	proven        // too many do for chance
	exact         // all do, as not all would on another night that went much the same
)

func fitOf(client, server *run) fit {
	// The client's log may have been copied a little later than the server's.
	const slack = 10
	if !alike(client, server) || client.first > server.last+slack || client.eventful && !server.eventful && client.last > server.last+1 {
		return unfit
	}
	var e evidence
	if server.commander != nil {
		e.weighRecoveries(client, server)
		e.weighFirstOrders(client, server)
	}
	switch {
	case e.lines == 0:
		return possible
	case 2*e.answers < e.lines:
		return doubtful
	case e.answers < 3 || 4*e.answers < 3*e.lines:
		return confirmed
	case e.answers < e.lines:
		return proven
	default:
		return exact
	}
}

// doubts reports whether a client's run may be of another match than the server's that it was put with.
func doubts(client, server *run) bool { return client != server && fitOf(client, server) == doubtful }

// evidence counts a sample of a client's lines, which is enough to tell by.
type evidence struct{ lines, answers int }

const maxEvidence = 16

func (e *evidence) weigh(answered bool) {
	e.lines++
	if answered {
		e.answers++
	}
}

// weighRecoveries samples the whole run, since two nights of one mission may open alike.
func (e *evidence) weighRecoveries(client, server *run) {
	all := client.executor.fired
	for i := 0; i < len(all); i += 1 + len(all)/maxEvidence {
		f := all[i]
		if f.minute <= server.last+firingWindow {
			e.weigh(server.commander.ordered(f))
		}
	}
}

// ordered reports whether a recovery answers a strike.
func (c *commander) ordered(f *fired) bool {
	for _, e := range c.episodes {
		if e.Side != f.team.side || e.Team != f.team.name {
			continue
		}
		for _, s := range e.Strikes {
			if s.Tier == f.tier && s.Minute <= f.minute && f.minute <= s.Minute+firingWindow {
				return true
			}
		}
	}
	return false
}

// weighFirstOrders passes over a first order that comes after the server's
// first to that name, since it may be to a later team of the same name.
func (e *evidence) weighFirstOrders(client, server *run) {
	const drift = 150 // metres that a team may make before it accepts an order
	for _, t := range server.commander.roster {
		accepted := client.executor.accepts[teamKey{t.Side, t.Name}]
		if accepted == nil || !accepted.founded {
			continue
		}
		if first := int(accepted.minutes[0]); first <= t.First+1 {
			e.weigh(first >= t.First-1 && math.Abs(accepted.firstDist-t.firstDist) <= drift)
		}
	}
}
