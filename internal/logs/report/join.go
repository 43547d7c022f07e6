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
func (g missionGroup) episodes(m *Mission, live bool) []Episode {
	var episodes []Episode
	strikes := map[strikeKey][]*Strike{}
	if c := g[0].commander; c != nil {
		episodes = make([]Episode, len(c.episodes))
		for i, kept := range c.episodes {
			e := &episodes[i]
			*e = *kept
			e.Strikes, e.Findings = slices.Clone(e.Strikes), slices.Clone(e.Findings)
			for j, s := range e.Strikes {
				key := strikeKey{teamKey{e.Side, e.Team}, s.Tier, s.Minute}
				strikes[key] = append(strikes[key], &e.Strikes[j])
			}
		}
	}
	var strays []*fired
	for _, f := range g.recoveries() {
		s := takeStrike(strikes, f)
		if s != nil {
			s.fired = f
		} else {
			strays = append(strays, f)
		}
	}
	// A live client may be read a moment before its server.
	if !live || g.server() == nil {
		episodes = append(episodes, g.strayEpisodes(strays)...)
	}
	c := newClassifier(g)
	for i := range episodes {
		e := &episodes[i]
		g.completeStrikes(e, c, m.Minutes, live)
		e.measureLoss(m)
		e.NeedsLook = slices.ContainsFunc(e.Tags(), Finding.Serious)
	}
	slices.SortStableFunc(episodes, func(a, b Episode) int { return a.Start - b.Start })
	return episodes
}

func (g missionGroup) recoveries() (all []*fired) {
	for _, r := range g {
		all = append(all, r.executor.fired...)
	}
	slices.SortStableFunc(all, func(a, b *fired) int { return a.minute - b.minute })
	return all
}

// takeStrike removes and returns the latest strike that a recovery may answer, or nil.
func takeStrike(strikes map[strikeKey][]*Strike, f *fired) *Strike {
	for late := range firingWindow + 1 {
		key := strikeKey{f.team, f.tier, f.minute - late}
		if waiting := strikes[key]; len(waiting) > 0 {
			strikes[key] = waiting[1:]
			return waiting[0]
		}
	}
	return nil
}

// strayEpisodes makes an episode of each run of rising tiers in recoveries
// whose strikes are not in the logs. How they ended cannot be known.
func (g missionGroup) strayEpisodes(strays []*fired) (episodes []Episode) {
	latest := map[teamKey]int{}
	for _, f := range strays {
		i, ok := latest[f.team]
		if !ok || f.tier <= episodes[i].MaxTier || f.minute-episodes[i].End > silence {
			i = len(episodes)
			latest[f.team] = i
			episodes = append(episodes, Episode{Side: f.team.side, Team: f.team.name, Start: f.minute, Outcome: Unresolved, key: f})
		}
		s := Strike{Minute: f.minute, Tier: f.tier, Remedy: f.remedy, fired: f}
		byWinch := !g[0].wasp || f.remedy != ""
		if byWinch && g[0].modes.observedAt(f.minute) {
			s.Firing = Withheld
		}
		e := &episodes[i]
		e.End, e.MaxTier = f.minute, f.tier
		e.Strikes = append(e.Strikes, s)
	}
	return episodes
}

// completeStrikes adds to an episode what its strikes tell. One that was withheld gives no finding, for nothing was tried.
func (g missionGroup) completeStrikes(e *Episode, c *classifier, now int, live bool) {
	foundStuck := e.diagnosed()
	tierTried := 0
	more := make([]Source, 0, 16)
	for i := range e.Strikes {
		s := &e.Strikes[i]
		e.MaxTier = max(e.MaxTier, s.Tier)
		if s.stat != nil {
			foundStuck = true
			more = append(more, s.stat.Source)
			e.Start = min(e.Start, s.stat.minute)
			e.Dist = cmp.Or(e.Dist, &s.stat.dist)
		}
		if s.fired != nil {
			more = append(more, s.fired.lines...)
		}
		switch {
		case s.Firing == Withheld:
			continue
		case s.fired != nil:
			s.Firing, s.Machine = Fired, s.fired.run.machine()
		case live && now <= s.Minute+firingWindow:
			s.Firing = Awaited
		default:
			s.Firing, s.Machine = c.classify(teamKey{e.Side, e.Team}, s)
			e.addFinding(CheckHC)
			e.searched = len(g) > 1
		}
		tierTried = max(tierTried, s.Tier)
	}
	e.leftOver = e.leftOver && !foundStuck
	if tierTried >= chronicTier {
		e.addFinding(Chronic)
	} else if foundStuck && tierTried > 0 {
		e.addFinding(FirstStrike)
	}
	e.Lines = g.merge(e.Lines, more)
}

// merge puts lines in the order in which they were written. The first list is a log's own, and stays as it is.
func (g missionGroup) merge(kept, more []Source) []Source {
	// Within a minute, the server orders before a client acts.
	client := func(s Source) int {
		if s.log == g[0].log {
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
