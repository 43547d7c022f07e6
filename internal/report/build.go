package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Build joins what has been read of some logs. It leaves them as they are, so
// more can be read and another report built.
func Build(logs []*Log, filter Filter) (*Report, error) {
	r := build(logs, filter, false)
	return r, filter.selectMissions(r)
}

// With live set, a strike is not judged until its recovery has had time to be logged.
func build(logs []*Log, filter Filter, live bool) *Report {
	r, numbers, number := &Report{Filtered: filter.narrows()}, map[*run]int{}, 0
	for _, l := range logs {
		r.DamagedLines += l.damaged.count
		r.Damaged = append(r.Damaged, l.damaged.first...)
		for _, file := range append(slices.Clip(l.rotated), l.name) {
			r.Logs = append(r.Logs, LogInfo{file, l.role()})
		}
		r.Forgotten += l.forgottenEventful
		number += l.forgotten
		for _, server := range l.runs {
			if server.onServer() {
				number++
				numbers[server] = number
			}
		}
	}
	parties, unmatched := pair(logs)
	if r.Forgotten == 0 { // or else they may have matched those
		r.Unmatched = unmatched
	}
	for i, p := range parties {
		r.Missions = append(r.Missions, p.mission(cmp.Or(numbers[p[0]], i+1), filter, live))
	}
	return r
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
		for token, n := range r.counts {
			m.Counts[token] += *n
		}
		for field, n := range r.unknownFields {
			m.UnknownFields[field] += *n
		}
	}
	if c := p[0].commander; c != nil {
		untied := c.stats.all()
		m.UntiedLines, m.Untied = untied.count, untied.first
	}
	m.Episodes = slices.DeleteFunc(p.episodes(m.Minutes, live), func(e Episode) bool { return !filter.admits(teamKey{e.Side, e.Team}, e.Town) })
	m.Teams = p.teams(m.Episodes)
	m.Eventful = m.Eventful && (!filter.narrows() || len(m.Teams) > 0)
	m.Summary = p.summarise(m.Episodes, filter)
	return m
}

func (p party) teams(episodes []Episode) (teams []Team) {
	if c := p[0].commander; c != nil {
		for _, t := range c.roll {
			if t.admitted {
				teams = append(teams, t.Team)
			}
		}
	}
	for _, e := range episodes {
		teams = append(teams, Team{e.Side, e.Team, e.Start, e.End})
	}
	slices.SortFunc(teams, func(a, b Team) int { return cmp.Or(cmp.Compare(b.Side, a.Side), cmp.Compare(a.Name, b.Name)) })
	merged := teams[:0]
	for _, t := range teams {
		if n := len(merged) - 1; n >= 0 && merged[n].Side == t.Side && merged[n].Name == t.Name {
			merged[n].First, merged[n].Last = min(merged[n].First, t.First), max(merged[n].Last, t.Last)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}
