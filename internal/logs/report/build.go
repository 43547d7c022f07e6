package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Build joins what has been read of some logs. It leaves them as they are, so
// more can be read and another report built.
func Build(logs []*Log, filter Filter) (*Report, error) {
	r := &Report{filtered: filter.narrows()}
	for _, l := range logs {
		r.DamagedLines += l.damaged.count
		r.Damaged = append(r.Damaged, l.damaged.first...)
		for _, file := range append(slices.Clip(l.rotated), l.name) {
			r.Logs = append(r.Logs, LogInfo{file, l.role()})
		}
		r.Forgotten += l.past.eventful
		for _, run := range l.runs {
			r.skipped += run.skipped
		}
	}
	parties, left := pair(logs)
	r.Unmatched, r.moreUnmatched = left.count, left.more
	for i, number := range number(logs, parties) {
		r.Missions = append(r.Missions, parties[i].mission(number, filter, false))
	}
	err := filter.selectMissions(r)
	var visits []visit
	if filter.Mission == "" {
		visits = visitsOf(logs)
	} else {
		for _, m := range r.Missions {
			visits = append(visits, visit{m.World, m.Towns, m.stops})
		}
	}
	r.Spots = findSpots(visits)
	spotOf := spotsByStop(r.Spots)
	for _, m := range r.Missions {
		for i := range m.Episodes {
			m.Episodes[i].Spot = spotOf[m.Episodes[i].stop]
		}
	}
	return r, err
}

// number returns each party's place among the server's missions, the forgotten ones too.
func number(logs []*Log, parties []party) (numbers []int) {
	of, n := map[*run]int{}, 0
	for _, l := range logs {
		n += l.past.servers
		for _, r := range l.runs {
			if n += r.skipped; r.onServer() {
				n++
				of[r] = n
			}
		}
	}
	for i, p := range parties {
		numbers = append(numbers, cmp.Or(of[p[0]], i+1))
	}
	return numbers
}

func visitsOf(logs []*Log) (visits []visit) {
	for _, l := range logs {
		visits = append(visits, l.past.visits...)
		for _, r := range l.runs {
			visits = append(visits, r.visit())
		}
	}
	return visits
}

func (l *Log) role() string {
	var roles []string
	if slices.ContainsFunc(l.runs, (*run).onServer) {
		roles = append(roles, game.Server)
	}
	if slices.ContainsFunc(l.runs, func(r *run) bool { return !r.onServer() }) {
		roles = append(roles, "headless client")
	}
	return cmp.Or(strings.Join(roles, " and "), "none")
}

// server returns the server's run, or nil if its log was not given.
func (p party) server() *run {
	if p[0].onServer() {
		return p[0]
	}
	return nil
}

// With live set, a strike is not judged until its recovery has had time to be logged.
func (p party) mission(number int, filter Filter, live bool) *Mission {
	m := &Mission{Number: number, Counts: map[string]int{}, UnknownFields: map[string]int{}}
	for _, r := range p {
		m.Name, m.World = cmp.Or(m.Name, r.name), cmp.Or(m.World, r.world)
		m.Minutes, m.Eventful = max(m.Minutes, r.last), m.Eventful || r.eventful
		if p.server() != nil && doubts(r, p[0]) {
			m.Doubtful = append(m.Doubtful, r.log.machine)
		}
		if len(m.Towns) == 0 {
			m.Towns = r.towns
		}
		r.counts.addTo(m.Counts)
		r.unknownFields.addTo(m.UnknownFields)
	}
	if c := p[0].commander; c != nil {
		untied := c.stats.all()
		m.UntiedLines, m.Untied, m.stops = untied.count, untied.first, c.stops
	}
	m.Episodes = slices.DeleteFunc(p.episodes(m.Minutes, live), func(e Episode) bool { return !filter.admits(teamKey{e.Side, e.Team}, e.Town) })
	m.Teams = p.teams(m.Episodes)
	m.Eventful = m.Eventful && (!filter.narrows() || len(m.Teams) > 0)
	m.Summary = p.summarise(m.Episodes, filter)
	return m
}

func (p party) teams(episodes []Episode) []Team {
	teams := map[teamKey]Team{}
	add := func(t Team) {
		if before, ok := teams[teamKey{t.Side, t.Name}]; ok {
			t.First, t.Last = min(before.First, t.First), max(before.Last, t.Last)
		}
		teams[teamKey{t.Side, t.Name}] = t
	}
	if c := p[0].commander; c != nil {
		for _, t := range c.roll {
			if t.admitted {
				add(t.Team)
			}
		}
	}
	for _, e := range episodes {
		add(Team{e.Side, e.Team, e.Start, e.End})
	}
	return slices.SortedFunc(maps.Values(teams), func(a, b Team) int { return cmp.Or(cmp.Compare(b.Side, a.Side), cmp.Compare(a.Name, b.Name)) })
}
