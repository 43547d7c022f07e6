package report

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// stat is a STUCKSTAT line.
type stat struct {
	Source
	side game.Side
	// team is empty unless the adaptive policy wrote the line, for the mission's own names none.
	team   string
	parked bool
	strike int
	dist   float64
	tied   bool
}

func (st *stat) isUntied() bool { return !st.tied && st.team == "" }

// mayBeOf reports whether the line may be about a team.
func (st *stat) mayBeOf(team teamKey) bool {
	return st.side == team.side && (st.team == "" || st.team == team.name)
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

const (
	maxPending = 4096
	// stuckSecs is the default of STUCK_SECS: how long a team has made no progress when it is logged as stuck.
	stuckSecs = 210
)

// samePass allows for a pass that runs across the turn of a minute.
func samePass(earlier, later int) bool { return later == earlier || later == earlier+1 }

// sameDist allows for a team that moves a little between two lines.
func sameDist(a, b float64) bool { return math.Abs(a-b) <= 2 }

func (s *stats) add(line *rpt.Record, source Source) {
	for len(s.pending) > 0 && (!samePass(s.pending[0].minute, source.minute) || len(s.pending) >= maxPending) {
		if s.pending[0].isUntied() {
			s.untied.add(s.pending[0].Source)
		}
		s.pending = s.pending[1:]
	}
	st := &stat{Source: source, side: line.Side, team: line.Team, parked: line.Kind == game.EventParked, strike: line.Tier, dist: line.Dist}
	p := s.previous[st.side]
	if st.parked && st.team == "" && p.arrived != nil && samePass(p.minute, st.minute) && p.dist == st.dist {
		st.tied = true
		p.arrived.addContext(source)
	}
	s.pending = append(s.pending, st)
	s.remember(st.side, neighbour{stat: st})
}

// arrive notes a team that may at once be logged as parked. That happens only
// if its last progress is older than STUCK_SECS, which a log does not give; going
// by the default keeps another team's line at the same distance from being taken for its own.
func (s *stats) arrive(t *team, line *rpt.Record, minute int) {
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
func (s *stats) interrupt(team teamKey) *stat {
	before := s.previous[team.side].stat
	delete(s.previous, team.side)
	if before == nil || !before.mayBeOf(team) {
		return nil
	}
	return before
}

// claim ties the one untied "stuck" line of this pass that has the strike and,
// if that is given, the distance. Of two that fit it takes neither.
func (s *stats) claim(team teamKey, minute, strike int, dist *float64) (found *stat) {
	for _, st := range s.pending {
		fits := !st.tied && !st.parked && st.mayBeOf(team) && st.strike == strike && samePass(st.minute, minute)
		if !fits || dist != nil && !sameDist(st.dist, *dist) {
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
func (s *stats) confirm(strike *Strike, team teamKey, order *rpt.Record, sameTown bool) {
	st := strike.stat
	if st != nil && st.team == "" && sameTown && !sameDist(st.dist, order.Dist) {
		st.tied, strike.stat = false, nil
	}
	if strike.stat == nil {
		strike.stat = s.claim(team, strike.Minute, strike.Tier, &order.Dist)
	}
}

// allUntied returns the untied lines, with those of the last pass.
func (s *stats) allUntied() sample {
	all := sample{s.untied.count, slices.Clone(s.untied.first)}
	for _, st := range s.pending {
		if st.isUntied() {
			all.add(st.Source)
		}
	}
	return all
}
