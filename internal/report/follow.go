package report

import (
	"fmt"
	"strings"
)

// Follower tells what is new in logs that are still being read.
type Follower struct {
	Filter Filter
	// told has how each episode stood when it was last told of.
	told    map[any]string
	read    int             // lines, by then
	heading int             // the number of the mission last named
	quoted  map[Source]bool // the lines shown so far
	advised map[string]bool
}

// News is an episode that has begun, got worse or ended.
type News struct {
	Mission int `json:"mission"`
	*Episode
	title string
}

// Update returns the news since the last call. The first call takes only the
// latest mission with events as news.
func (f *Follower) Update(logs []*Log) (news []News) {
	read := 0
	for _, l := range logs {
		read += l.read
	}
	if f.told != nil && read == f.read {
		return nil
	}
	f.read = read
	r, first := build(logs, f.Filter, true), f.told == nil
	latest, told, quoted := r.Latest(), map[any]string{}, map[Source]bool{}
	for _, m := range r.Missions {
		for i := range m.Episodes {
			e := &m.Episodes[i]
			told[e.key] = fmt.Sprint(e.Open, e.Outcome, e.MaxTier, e.Tags())
			if told[e.key] != f.told[e.key] && (!first || m == latest) {
				news = append(news, News{m.Number, e, m.Title()})
			}
			for _, line := range e.Lines {
				quoted[line] = f.quoted[line]
			}
		}
	}
	f.told, f.quoted = told, quoted
	return news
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
		if lines && !f.quoted[line] {
			f.quoted[line] = true
			s.sources([]Source{line}, 0)
		}
	}
	return s.String()
}
