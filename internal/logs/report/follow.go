package report

import (
	"cmp"
	"fmt"
	"slices"
)

// Follower reports what is new in logs that are still being read.
type Follower struct {
	Filter Filter
	// missions has what has been reported of each, by its first run.
	missions  map[*run]*followed
	linesRead int
	heading   string // of the mission last named
	advised   map[string]bool
	// complained has the complaints that have been reported.
	complained map[*Complaint]bool
}

type followed struct {
	changes  int
	episodes map[any]*reported
}

// reported is how an episode stood when it was last reported.
type reported struct {
	state  state
	quoted map[Source]bool // the lines shown so far
	spotOf *Incident       // the incident whose spot has been shown
}

// state is what makes news when it changes.
type state struct {
	open       bool
	outcome    Outcome
	tier       int
	tags       string
	latest     *Incident
	causeCount int
}

// News is an episode that has begun, got worse or ended.
type News struct {
	Mission int `json:"mission"`
	*Episode
	// Spot is the trouble spot that it is at, as it stands by now.
	Spot *Spot `json:"trouble_spot"`
	// Observed is the mission's.
	Observed bool `json:"observed"`

	heading  string
	reported *reported
}

// Update returns the news since the last call. The first call takes only the
// latest mission with events as news.
func (f *Follower) Update(logs []*Log) (news []News) {
	first := f.missions == nil
	linesRead := 0
	for _, l := range logs {
		linesRead += l.read
	}
	if !first && linesRead == f.linesRead {
		return nil
	}
	groups, _ := pair(logs)
	missions := map[*run]*followed{}
	for i, number := range missionNumbers(logs, groups) {
		g := groups[i]
		known := cmp.Or(f.missions[g[0]], &followed{changes: -1, episodes: map[any]*reported{}})
		missions[g[0]] = known
		if known.changes == g.changes() {
			continue
		}
		known.changes = g.changes()
		m := g.mission(number, f.Filter, true)
		if first && m.Eventful {
			news = nil
		}
		news = append(news, known.news(m)...)
	}
	f.linesRead, f.missions = linesRead, missions
	addSpots(news, logs)
	return news
}

// Complaints formats those of each log's current mission that have not been reported yet.
func (f *Follower) Complaints(logs []*Log) string {
	var s screen
	current := map[*Complaint]bool{}
	for _, l := range logs {
		list := l.early
		// A complaint that there is no link comes before its mission's start, so the run before counts too.
		for _, r := range l.runs[max(0, len(l.runs)-2):] {
			list = slices.Concat(list, r.complaints)
		}
		for _, c := range list {
			current[c] = true
			if !f.complained[c] && !c.Cleared {
				s.line("%s:%d: winch complains: %s", c.Source.File, c.Source.Line, c.Sentence())
			}
		}
	}
	f.complained = current
	return s.String()
}

func (g missionGroup) changes() (n int) {
	for _, r := range g {
		n += r.changes
	}
	return n
}

func (f *followed) news(m *Mission) (news []News) {
	heading := fmt.Sprintf("Mission %d: %s. %s", m.Number, m.Title(), m.Mode())
	if !m.Observed {
		heading = fmt.Sprintf("Mission %d: %s", m.Number, m.Title())
	}
	for i := range m.Episodes {
		e := &m.Episodes[i]
		if f.episodes[e.key] == nil {
			f.episodes[e.key] = &reported{quoted: map[Source]bool{}}
		}
		before := f.episodes[e.key]
		now := state{e.Open, e.Outcome, e.MaxTier, fmt.Sprint(e.Tags()), e.latest, len(e.Causes)}
		if before.state != now {
			before.state = now
			news = append(news, News{Mission: m.Number, Observed: m.Observed, Episode: e, heading: heading, reported: before})
		}
	}
	return news
}

func addSpots(news []News, logs []*Log) {
	if !slices.ContainsFunc(news, func(n News) bool { return n.latest != nil }) {
		return
	}
	spotOf := spotsByIncident(findSpots(mapRecordsOf(logs)))
	for i, n := range news {
		news[i].Spot = spotOf[n.latest]
	}
}

// Text formats a piece of news. A finding is explained, and a source line shown, only once.
func (f *Follower) Text(n News, lines bool) string {
	var s screen
	if n.heading != f.heading {
		f.heading = n.heading
		s.line("%s", n.heading)
	}
	ending := n.Ending()
	if n.Open {
		ending = "under way"
	}
	s.line("  %s; %s", n.Episode.heading(ending), n.Story())
	if n.Spot != nil && n.Spot.Incidents > 1 && n.reported.spotOf != n.latest {
		n.reported.spotOf = n.latest
		s.list("    trouble spot", []string{n.Spot.Where() + ": " + n.Spot.HowOften(), n.Spot.Why()})
	}
	if f.advised == nil {
		f.advised = map[string]bool{}
	}
	for _, advice := range (&Mission{Episodes: []Episode{*n.Episode}}).Advice() {
		if !f.advised[advice.Name] {
			f.advised[advice.Name] = true
			s.entry("    "+advice.Name, advice.Text)
		}
	}
	for _, line := range n.Lines {
		if lines && !n.reported.quoted[line] {
			n.reported.quoted[line] = true
			s.sources([]Source{line}, 0)
		}
	}
	return s.String()
}
