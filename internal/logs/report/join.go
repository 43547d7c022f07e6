package report

import (
	"cmp"
	"slices"
)

// firingWindow is how many minutes after a strike its recovery may be logged.
const firingWindow = 2

type strikeKey struct {
	team         teamKey
	tier, minute int
}

// episodes returns the server's episodes with the recoveries that answer their
// strikes, and episodes of their own for those that answer none.
func (p party) episodes(now int, live bool) []Episode {
	var episodes []Episode
	strikes := map[strikeKey][]*Strike{}
	if c := p[0].commander; c != nil {
		episodes = make([]Episode, len(c.episodes))
		for i, kept := range c.episodes {
			e := &episodes[i]
			*e = *kept
			e.Strikes, e.Readings = slices.Clone(e.Strikes), slices.Clone(e.Readings)
			for j, s := range e.Strikes {
				key := strikeKey{teamKey{e.Side, e.Team}, s.Tier, s.Minute}
				strikes[key] = append(strikes[key], &e.Strikes[j])
			}
		}
	}
	strays := slices.DeleteFunc(p.recoveries(), func(f *fired) bool { return answer(strikes, f) })
	// A live client may be read a moment before its server.
	if !live || p.server() == nil {
		episodes = append(episodes, strayEpisodes(strays)...)
	}
	court := newCourt(p)
	for i := range episodes {
		p.complete(&episodes[i], court, now, live)
	}
	slices.SortStableFunc(episodes, func(a, b Episode) int { return a.Start - b.Start })
	return episodes
}

func (p party) recoveries() (all []*fired) {
	for _, r := range p {
		all = append(all, r.executor.fired...)
	}
	slices.SortStableFunc(all, func(a, b *fired) int { return a.minute - b.minute })
	return all
}

// answer gives a recovery to the latest strike that still lacks one, and reports whether there was one.
func answer(strikes map[strikeKey][]*Strike, f *fired) bool {
	for late := range firingWindow + 1 {
		key := strikeKey{f.team, f.tier, f.minute - late}
		if waiting := strikes[key]; len(waiting) > 0 {
			waiting[0].fired, strikes[key] = f, waiting[1:]
			return true
		}
	}
	return false
}

// strayEpisodes makes an episode of each climb of the ladder in recoveries
// whose strikes are not in the logs. How they ended cannot be known.
func strayEpisodes(strays []*fired) (episodes []Episode) {
	latest := map[teamKey]int{}
	for _, f := range strays {
		i, ok := latest[f.team]
		if !ok || f.tier <= episodes[i].MaxTier || f.minute-episodes[i].End > silence {
			i, latest[f.team] = len(episodes), len(episodes)
			episodes = append(episodes, Episode{Side: f.team.side, Team: f.team.name, Start: f.minute, Outcome: Unresolved, key: f})
		}
		e := &episodes[i]
		e.End, e.MaxTier, e.Strikes = f.minute, f.tier, append(e.Strikes, Strike{Minute: f.minute, Tier: f.tier, fired: f})
	}
	return episodes
}

// complete adds to an episode what its strikes tell.
func (p party) complete(e *Episode, court *court, now int, live bool) {
	stuck, more := false, make([]Source, 0, 16)
	for i := range e.Strikes {
		s := &e.Strikes[i]
		e.MaxTier = max(e.MaxTier, s.Tier)
		if s.stat != nil {
			stuck, more = true, append(more, s.stat.Source)
			e.Start, e.Dist = min(e.Start, s.stat.minute), cmp.Or(e.Dist, &s.stat.dist)
		}
		switch {
		case s.fired != nil:
			s.Firing, s.Machine, more = Fired, s.fired.run.machine(), append(more, s.fired.lines...)
		case live && now <= s.Minute+firingWindow:
			s.Firing = Awaited
		default:
			s.Firing, s.Machine = court.judge(teamKey{e.Side, e.Team}, s)
			e.read(CheckHC)
			e.searched = len(p) > 1
		}
	}
	stuck = stuck || len(e.Strikes) > 0 && e.diagnosed()
	e.leftOver = e.leftOver && !stuck
	if e.MaxTier >= chronicTier {
		e.read(Chronic)
	} else if stuck {
		e.read(FirstStrike)
	}
	e.Lines = p.merge(e.Lines, more)
}

// merge puts lines in the order in which they were written. The first list is a log's own, and stays as it is.
func (p party) merge(kept, more []Source) []Source {
	// Within a minute, the server orders before a client acts.
	client := func(s Source) int {
		if s.log == p[0].log {
			return 0
		}
		return 1
	}
	inOrder := func(a, b Source) int {
		return cmp.Or(a.minute-b.minute, client(a)-client(b), cmp.Compare(a.log.machine, b.log.machine), a.order-b.order)
	}
	if len(more) == 0 && slices.IsSortedFunc(kept, inOrder) {
		return kept
	}
	lines := slices.Concat(kept, more)
	slices.SortStableFunc(lines, inOrder)
	return lines
}
