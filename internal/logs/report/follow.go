package report

import (
	"cmp"
	"slices"
	"strings"
)

// Follower tells what is new in logs that are still being read.
type Follower struct {
	Filter Filter
	// missions has what has been told of each, by its first run.
	missions map[*run]*followed
	read     int // lines, by then
	heading  int // the number of the mission last named
	advised  map[string]bool
}

type followed struct {
	changes  int
	episodes map[any]*told
}

// told is how an episode stood when it was last told of.
type told struct {
	state  state
	quoted map[Source]bool // the lines shown so far
	spot   *stop           // the stop whose spot has been shown
}

type state struct {
	open       bool
	outcome    Outcome
	tier       int
	tags       string
	stop       *stop
	causeCount int
}

// News is an episode that has begun, got worse or ended.
type News struct {
	Mission int `json:"mission"`
	*Episode
	// Spot is the trouble spot that it is at, as it stands by now.
	Spot  *Spot `json:"trouble_spot"`
	title string
	told  *told
}

// Update returns the news since the last call. The first call takes only the
// latest mission with events as news.
func (f *Follower) Update(logs []*Log) (news []News) {
	read, first := 0, f.missions == nil
	for _, l := range logs {
		read += l.read
	}
	if !first && read == f.read {
		return nil
	}
	parties, _ := pair(logs)
	missions := map[*run]*followed{}
	for i, number := range number(logs, parties) {
		p := parties[i]
		known := cmp.Or(f.missions[p[0]], &followed{changes: -1, episodes: map[any]*told{}})
		if missions[p[0]] = known; known.changes == p.changes() {
			continue
		}
		m := p.mission(number, f.Filter, true)
		if known.changes = p.changes(); first && m.Eventful {
			news = nil
		}
		news = append(news, known.news(m)...)
	}
	f.read, f.missions = read, missions
	locate(news, logs)
	return news
}

func (p party) changes() (n int) {
	for _, r := range p {
		n += r.changes
	}
	return n
}

func (f *followed) news(m *Mission) (news []News) {
	for i := range m.Episodes {
		e := &m.Episodes[i]
		if f.episodes[e.key] == nil {
			f.episodes[e.key] = &told{quoted: map[Source]bool{}}
		}
		t, now := f.episodes[e.key], state{e.Open, e.Outcome, e.MaxTier, strings.Join(e.Tags(), " "), e.stop, len(e.Causes)}
		if t.state != now {
			t.state, news = now, append(news, News{Mission: m.Number, Episode: e, title: m.Title(), told: t})
		}
	}
	return news
}

func locate(news []News, logs []*Log) {
	if !slices.ContainsFunc(news, func(n News) bool { return n.stop != nil }) {
		return
	}
	spotOf := spotsByStop(findSpots(visitsOf(logs)))
	for i, n := range news {
		news[i].Spot = spotOf[n.stop]
	}
}

// Text words a piece of news. A reading is explained, and a source line shown, only once.
func (f *Follower) Text(n News, lines bool) string {
	var s screen
	if n.Mission != f.heading {
		f.heading = n.Mission
		s.line("Mission %d: %s", n.Mission, n.title)
	}
	shown := *n.Episode
	if shown.Open {
		shown.Outcome = "under way"
	}
	s.line("  %s; %s", shown.heading(), shown.Story())
	if n.Spot != nil && n.Spot.Stops > 1 && n.told.spot != n.stop {
		n.told.spot = n.stop
		s.entry("    trouble spot", n.Spot.Where()+":", n.Spot.Toll()+";", n.Spot.Why())
	}
	for _, finding := range (&Mission{Episodes: []Episode{shown}}).Findings() {
		if !f.advised[finding.Name] {
			if f.advised == nil {
				f.advised = map[string]bool{}
			}
			f.advised[finding.Name] = true
			s.entry("    "+finding.Name, strings.Fields(finding.Advice)...)
		}
	}
	for _, line := range n.Lines {
		if lines && !n.told.quoted[line] {
			n.told.quoted[line] = true
			s.sources([]Source{line}, 0)
		}
	}
	return s.String()
}
