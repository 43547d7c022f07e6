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
		r.addLog(l)
	}
	groups, left := pair(logs)
	r.Unmatched, r.moreUnmatched = left.count, left.more
	matched := map[*run]bool{}
	for i, number := range missionNumbers(logs, groups) {
		r.Missions = append(r.Missions, groups[i].mission(number, filter, false))
		for _, run := range groups[i] {
			matched[run] = true
			r.Complaints = append(r.Complaints, run.complaints.of(number)...)
		}
	}
	for _, l := range logs {
		r.Complaints = append(r.Complaints, l.early.of(0)...)
		if len(l.runs) > 0 && !matched[l.current()] {
			r.Complaints = append(r.Complaints, l.current().complaints.of(0)...)
		}
	}
	err := filter.selectMissions(r)
	if filter.Mission == "" {
		r.Spots = findSpots(mapRecordsOf(logs))
	} else {
		r.Spots = findSpots(mapped(r.Missions, func(m *Mission) mapRecord { return m.mapRecord }))
	}
	spotOf := spotsByIncident(r.Spots)
	for _, m := range r.Missions {
		for i := range m.Episodes {
			m.Episodes[i].Spot = spotOf[m.Episodes[i].latest]
		}
	}
	return r, err
}

func (r *Report) addLog(l *Log) {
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

// missionNumbers returns each group's place among the server's missions, the forgotten ones too.
func missionNumbers(logs []*Log, groups []missionGroup) (numbers []int) {
	numberOf := map[*run]int{}
	n := 0
	for _, l := range logs {
		n += l.past.servers
		for _, r := range l.runs {
			n += r.skipped
			if r.onServer() {
				n++
				numberOf[r] = n
			}
		}
	}
	for i, g := range groups {
		numbers = append(numbers, cmp.Or(numberOf[g[0]], i+1))
	}
	return numbers
}

func mapRecordsOf(logs []*Log) (records []mapRecord) {
	for _, l := range logs {
		records = append(records, l.past.maps...)
		for _, r := range l.runs {
			records = append(records, r.mapRecord())
		}
	}
	return records
}

func (l *Log) role() string {
	if l.recorded {
		return "recording"
	}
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
func (g missionGroup) server() *run {
	if g[0].onServer() {
		return g[0]
	}
	return nil
}

// mission joins the runs. With live set, a strike is not judged until its recovery has had time to be logged.
func (g missionGroup) mission(number int, filter Filter, live bool) *Mission {
	m := &Mission{Number: number, Counts: map[string]int{}, UnknownTokens: map[string]int{}, UnknownFields: map[string]int{}}
	for _, r := range g {
		m.addRun(r)
		if g.server() != nil && doubts(r, g[0]) {
			m.Doubtful = append(m.Doubtful, r.log.machine)
		}
	}
	first := g[0]
	m.recorded = first.log.recorded
	m.mapRecord = first.mapRecord()
	m.mapRecord.world, m.mapRecord.towns = m.World, m.Towns
	m.Observed = first.modes.onlyObserved()
	namesRemedy := func(f *fired) bool { return f.remedy != "" } // which WASP's own recoveries never do
	m.modeUnknown = g.server() == nil && (!first.wasp || slices.ContainsFunc(first.executor.fired, namesRemedy))
	m.ObservedMinutes = mapped(first.modes.until(m.Minutes), func(s minuteRange) [2]int { return [2]int{s.from, s.to} })
	if first.commander != nil {
		untied := first.commander.stats.allUntied()
		m.UntiedLines, m.Untied = untied.count, untied.first
	}
	if m.Counts[string(game.EventCause)] > 0 {
		m.Policy = cmp.Or(m.Policy, "adaptive")
	}
	for _, token := range []game.EventKind{game.EventDispatch, game.EventArrived, game.EventOrderAccept, game.EventStranded, game.EventAbandon} {
		m.WASP = m.WASP || m.Counts[string(token)] > 0
	}
	m.Episodes = slices.DeleteFunc(g.episodes(m, live), func(e Episode) bool { return !filter.admits(teamKey{e.Side, e.Team}, e.Town) })
	m.Teams = g.teams(m.Episodes)
	m.Eventful = m.Eventful && (!filter.narrows() || len(m.Teams) > 0)
	m.Summary = g.summarise(m, filter)
	return m
}

func (m *Mission) addRun(r *run) {
	m.Name = cmp.Or(m.Name, r.name)
	m.World = cmp.Or(m.World, r.world)
	m.Build = cmp.Or(m.Build, r.build)
	m.Policy = cmp.Or(m.Policy, r.policy)
	m.Minutes = max(m.Minutes, r.last)
	m.Eventful = m.Eventful || r.eventful
	m.WASP = m.WASP || r.wasp
	if len(m.Towns) == 0 {
		m.Towns = r.towns
	}
	r.counts.addTo(m.Counts)
	r.unknownTokens.addTo(m.UnknownTokens)
	r.unknownFields.addTo(m.UnknownFields)
}

func (g missionGroup) teams(episodes []Episode) []Team {
	teams := map[teamKey]Team{}
	add := func(t Team) {
		if before, ok := teams[teamKey{t.Side, t.Name}]; ok {
			t.First, t.Last = min(before.First, t.First), max(before.Last, t.Last)
		}
		teams[teamKey{t.Side, t.Name}] = t
	}
	if c := g[0].commander; c != nil {
		for _, t := range c.roster {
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

func mapped[T, U any](items []T, convert func(T) U) (list []U) {
	for _, item := range items {
		list = append(list, convert(item))
	}
	return list
}
