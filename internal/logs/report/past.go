package report

import "slices"

// past is what a log keeps of the runs that Filter.Recent has let go of.
type past struct {
	// servers counts the server's runs, and eventful those of them that had events.
	servers, eventful int
	// clients counts a client's missions that had events.
	clients int
	// visits are the latest that had stops, so that a trouble spot is still counted over many missions.
	visits []visit
	stops  int
}

const mostPastStops = 50_000

// forgetQuiet lets go of the run just ended if it is one of a long row with no
// events, as a server leaves that keeps restarting.
func (l *Log) forgetQuiet() {
	const row = 2 * lookBack
	n := len(l.runs) - 1
	if n <= row || slices.ContainsFunc(l.runs[n-row-1:n], func(r *run) bool { return r.eventful }) {
		return
	}
	if l.runs[n].skipped = l.runs[n-1].skipped; l.runs[n-1].onServer() {
		l.runs[n].skipped++
	}
	l.runs = slices.Delete(l.runs, n-1, n)
}

// forgetOld lets go of the runs before the last few that have events.
func (l *Log) forgetOld() {
	if len(l.runs)%lookBack != 0 {
		return
	}
	cut := len(l.runs)
	for eventful := 0; cut > 0 && eventful < RecentMissions; {
		if cut--; l.runs[cut].eventful {
			eventful++
		}
	}
	// A client has a run for each time that it connects.
	cut = min(cut, len(l.runs)-lookBack)
	for i, r := range l.runs[:cut] {
		if l.past.servers += r.skipped; r.onServer() {
			l.past.addServer(r)
		} else if r.eventful && !rejoined(r, l.runs[i+1]) {
			l.past.clients++
		}
	}
	l.runs = slices.Delete(l.runs, 0, cut)
}

func (p *past) addServer(r *run) {
	if p.servers++; r.eventful {
		p.eventful++
	}
	if v := r.visit(); len(v.stops) > 0 {
		if len(v.towns) > 0 {
			p.dropTowns(v.world)
		}
		p.visits, p.stops = append(p.visits, v), p.stops+len(v.stops)
	}
	for p.stops > mostPastStops {
		p.stops -= len(p.visits[0].stops)
		p.visits[0], p.visits = visit{}, p.visits[1:]
	}
}

// dropTowns lets go of a world's list of towns, of which only the latest is needed.
func (p *past) dropTowns(world string) {
	for i, v := range slices.Backward(p.visits) {
		if v.world == world && v.towns != nil {
			p.visits[i].towns = nil
			return
		}
	}
}
