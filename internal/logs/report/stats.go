package report

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// stat is a STUCKSTAT line, which names no team.
type stat struct {
	Source
	side   game.Side
	parked bool
	strike int
	dist   float64
	tied   bool
}

// stats ties STUCKSTAT lines to teams by the other lines of the same pass. The
// sides' passes run at once in the game, so their lines may be interleaved.
type stats struct {
	pending []*stat
	untied  sample
	// previous has each side's last line, if that can still be tied to its next.
	previous map[game.Side]neighbour
}

// neighbour is a STUCKSTAT or an arrival.
type neighbour struct {
	stat    *stat
	arrived *team
	minute  int
	dist    float64
}

const mostPending = 4096

// samePass allows for a pass that runs across the turn of a minute.
func samePass(earlier, later int) bool { return later == earlier || later == earlier+1 }

// sameDist allows for a team that moves a little between two lines.
func sameDist(a, b float64) bool { return math.Abs(a-b) <= 2 }

func (s *stats) add(line *rpt.Record, source Source) {
	for len(s.pending) > 0 && (!samePass(s.pending[0].minute, source.minute) || len(s.pending) >= mostPending) {
		if !s.pending[0].tied {
			s.untied.add(s.pending[0].Source)
		}
		s.pending = s.pending[1:]
	}
	st := &stat{Source: source, side: line.Side, parked: line.Kind == game.EventParked, strike: line.Tier, dist: line.Dist}
	if p := s.previous[st.side]; st.parked && p.arrived != nil && samePass(p.minute, st.minute) && p.dist == st.dist {
		st.tied = true
		p.arrived.context = append(p.arrived.context, source)
	}
	s.pending = append(s.pending, st)
	s.remember(st.side, neighbour{stat: st})
}

// arrive notes a team that may at once be logged as parked. That happens only
// if its breadcrumb is older than STUCK_SECS, which a log does not give; going
// by the default keeps another team's line at the same distance from being taken for its own.
func (s *stats) arrive(t *team, line *rpt.Record, minute int) {
	const stuckSecs = 210
	if line.Elapsed > stuckSecs {
		s.remember(t.side, neighbour{arrived: t, minute: minute, dist: line.Dist})
	}
}

func (s *stats) remember(side game.Side, n neighbour) {
	if s.previous == nil {
		s.previous = map[game.Side]neighbour{}
	}
	s.previous[side] = n
}

// interrupt notes a line that names a team, and returns the STUCKSTAT just before it, if any.
func (s *stats) interrupt(side game.Side) *stat {
	before := s.previous[side].stat
	delete(s.previous, side)
	return before
}

// claim ties the one untied "stuck" line of this pass that has the strike and,
// if that is given, the distance. Of two that fit it takes neither.
func (s *stats) claim(side game.Side, minute, strike int, dist *float64) (found *stat) {
	for _, st := range s.pending {
		if st.tied || st.parked || st.side != side || st.strike != strike || !samePass(st.minute, minute) || dist != nil && !sameDist(st.dist, *dist) {
			continue
		}
		if found != nil {
			return nil
		}
		found = st
	}
	if found != nil {
		found.tied = true
	}
	return found
}

// confirm checks the line that a strike has claimed against the distance in its
// order. An order to another town has another distance, and so tells nothing.
func (s *stats) confirm(strike *Strike, side game.Side, order *rpt.Record, sameTown bool) {
	if st := strike.stat; st != nil && sameTown && !sameDist(st.dist, order.Dist) {
		st.tied, strike.stat = false, nil
	}
	if strike.stat == nil {
		strike.stat = s.claim(side, strike.Minute, strike.Tier, &order.Dist)
	}
}

// all returns the untied lines, with those of the last pass.
func (s *stats) all() sample {
	all := sample{s.untied.count, slices.Clone(s.untied.first)}
	for _, st := range s.pending {
		if !st.tied {
			all.add(st.Source)
		}
	}
	return all
}
