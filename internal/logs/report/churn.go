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
	rallied bool // since
}

func (c *commander) watchChurn(t *team, line *rpt.Record, lines []Source) {
	minute, orders := lines[len(lines)-1].minute, t.churn.orders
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
	e.Town, e.Dist, e.Start, e.End = line.Town, new(line.Dist), min(e.Start, orders[0].minute), max(e.End, minute)
	e.read(Churn)
	for _, o := range orders {
		e.quote(o.lines...)
		e.rallied = e.rallied || o.rallied
	}
}

// aside keeps a line that may explain a churn that has not yet been found.
func (c *churn) aside(source Source, rally bool) {
	const mostAfterAnOrder = 12
	if n := len(c.orders); n > 0 && len(c.orders[n-1].lines) < mostAfterAnOrder {
		last := &c.orders[n-1]
		last.lines, last.rallied = append(last.lines, source), last.rallied || rally
	}
}
