package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// stop is one time that a vehicle, or a team on foot, was held up at a known place.
type stop struct {
	team teamKey
	pos  game.Vec
	// cause is the last that was named.
	cause, class string
	// seconds is how long it took to free, if it was.
	seconds game.Opt[float64]
}

// unnamed is the cause of a stop that a line gives only the place of.
const unnamed = "unnamed"

// excuses are the causes that are no fault of the place. The team is left alone.
var excuses = []string{game.CauseQueueing, game.CauseWaiting, game.CauseFighting, game.CauseFrozen}

// mostHeld bounds the stops of one team that are under way, and the causes of an episode.
const mostHeld = 16

func newStop(t *team, line *rpt.Record) *stop {
	own := func(text string) string { return strings.Clone(text[:min(len(text), 64)]) } // or it would keep its whole line
	return &stop{team: t.teamKey, pos: line.Pos, cause: own(cmp.Or(line.Reason, unnamed)), class: own(line.Class)}
}

// nameCause takes a STUCK_CAUSE, which does not say which of the team's vehicles
// it is about. Another cause at the place of a stop under way renames that stop.
func (c *commander) nameCause(t *team, line *rpt.Record, source Source) {
	if slices.Contains(excuses, line.Reason) {
		c.excuse(t, line, source)
		return
	}
	s := newStop(t, line)
	i := slices.IndexFunc(t.held, func(held *stop) bool { return held.cause != s.cause && held.pos.Dist(s.pos) <= spotRadius })
	if i >= 0 && t.stillHeld(source.minute) {
		t.held[i].cause = s.cause
	} else {
		if !t.stillHeld(source.minute) {
			t.end(Unresolved) // whatever troubled it before, no line has told of its end
			t.held = nil
		}
		t.held = append(t.held[max(0, len(t.held)-mostHeld+1):], s)
		c.keep(t, s)
	}
	c.trouble(t, line, source).explain(t.held)
}

// stillHeld reports whether a stop of the team's is under way, by lines no older than the policy's longest rest.
func (t *team) stillHeld(minute int) bool {
	const longestRest = 10
	return len(t.held) > 0 && minute-t.last.End <= longestRest
}

func (c *commander) excuse(t *team, line *rpt.Record, source Source) {
	if t.open != nil {
		t.open.quote(source)
	}
	if c.filter.admits(t.teamKey, t.town) {
		c.excuses.add(line.Reason)
	}
}

// keep counts a stop against its place.
func (c *commander) keep(t *team, s *stop) {
	if c.filter.admits(t.teamKey, t.town) {
		c.stops = append(c.stops, s)
	}
}

// diagnosed reports whether the episode is the adaptive policy's, whose tiers only count its tries.
func (e *Episode) diagnosed() bool { return len(e.Causes) > 0 }

func (e *Episode) explain(stops []*stop) {
	for _, s := range stops {
		if !slices.Contains(e.Causes, s.cause) && len(e.Causes) < mostHeld {
			e.Causes = append(e.Causes, s.cause)
		}
		e.stop, e.Pos = s, &[2]float64{s.pos.X, s.pos.Y}
	}
}

// free takes a STUCK_FREED, which ends the episode unless another of the team's vehicles is still held.
func (c *commander) free(t *team, line *rpt.Record, source Source) {
	i := slices.IndexFunc(t.held, func(s *stop) bool { return s.cause == line.Reason })
	if i < 0 && slices.Contains(excuses, line.Reason) {
		return
	}
	if i = max(i, 0); i < len(t.held) {
		t.held[i].seconds = game.Some(line.Elapsed)
		t.held = slices.Delete(t.held, i, i+1)
	}
	e := t.open
	if e == nil {
		return
	}
	e.extend(source)
	if n := len(e.Strikes); n > 0 {
		e.Strikes[n-1].freed = true
	}
	if e.Seconds == nil || *e.Seconds < line.Elapsed {
		e.Seconds = new(line.Elapsed)
	}
	if len(t.held) == 0 {
		t.end(Freed)
	}
}

// CauseTally counts the stops of one cause.
type CauseTally struct {
	Cause string `json:"cause"`
	Stops int    `json:"stops"`
	// Freed counts those that a STUCK_FREED tells of, and Seconds is the median time that it gives.
	Freed   int      `json:"freed"`
	Seconds *float64 `json:"median_seconds"`
}

// tallyCauses ranks the commonest first.
func tallyCauses(stops []*stop) (tallies []CauseTally) {
	counts, times := map[string]int{}, map[string][]float64{}
	for _, s := range stops {
		counts[s.cause]++
		if seconds, freed := s.seconds.Get(); freed {
			times[s.cause] = append(times[s.cause], seconds)
		}
	}
	for _, cause := range commonest(counts) {
		t := CauseTally{Cause: cause, Stops: counts[cause], Freed: len(times[cause])}
		if slices.Sort(times[cause]); t.Freed > 0 {
			t.Seconds = &times[cause][(t.Freed-1)/2]
		}
		tallies = append(tallies, t)
	}
	return tallies
}

func commonest(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}
