package report

import "github.com/winch/winch/rpt"

// A team churns when this many dispatches in a row send it to one town with no
// strike, and none is this many metres closer than the first.
const (
	churnDispatches = 3
	churnGain       = 100
)

// churn is a team's last dispatches with no strike, all to one town.
type churn struct {
	town   string
	orders []order
}

type order struct {
	minute  int
	dist    float64
	lines   []Source
	rallied bool // a rally order came after it
}

func (c *commander) watchChurn(t *team, line *rpt.Record, lines []Source) {
	minute := lines[len(lines)-1].minute
	orders := t.churn.orders
	if line.Town != t.churn.town || len(orders) > 0 && minute-orders[len(orders)-1].minute > silence {
		orders = nil
	}
	orders = append(orders[max(0, len(orders)-churnDispatches+1):], order{minute: minute, dist: line.Dist, lines: lines})
	t.churn = churn{line.Town, orders}
	if len(orders) < churnDispatches {
		return
	}
	for _, o := range orders {
		if orders[0].dist-o.dist >= churnGain {
			return
		}
	}
	e := c.episode(t, minute)
	e.Town, e.Dist = line.Town, new(line.Dist)
	e.Start = min(e.Start, orders[0].minute)
	e.End = max(e.End, minute)
	e.addFinding(Churn)
	for _, o := range orders {
		e.quote(o.lines...)
		e.rallied = e.rallied || o.rallied
	}
}

// aside keeps a line that may explain a churn that has not yet been found.
func (c *churn) aside(source Source, rally bool) {
	const maxAfterAnOrder = 12
	n := len(c.orders)
	if n > 0 && len(c.orders[n-1].lines) < maxAfterAnOrder {
		last := &c.orders[n-1]
		last.lines = append(last.lines, source)
		last.rallied = last.rallied || rally
	}
}
