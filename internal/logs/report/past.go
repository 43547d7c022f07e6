package report

import "slices"

// past is what a log keeps of the runs that Filter.Recent has let go of.
type past struct {
	// servers counts the server's runs, and eventful those of them that had events.
	servers, eventful int
	// clients counts a client's missions that had events.
	clients int
	// maps are the latest that had incidents, so that a trouble spot is still counted over many missions.
	maps      []mapRecord
	incidents int
}

const maxPastIncidents = 50_000

// forgetQuiet lets go of the run just ended if it is one of a long row with no
// events, as a server leaves that keeps restarting.
func (l *Log) forgetQuiet() {
	const row = 2 * lookBack
	n := len(l.runs) - 1
	if n <= row || slices.ContainsFunc(l.runs[n-row-1:n], func(r *run) bool { return r.eventful }) {
		return
	}
	l.runs[n].skipped = l.runs[n-1].skipped
	if l.runs[n-1].onServer() {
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
		cut--
		if l.runs[cut].eventful {
			eventful++
		}
	}
	// A client has a run for each time that it connects.
	cut = min(cut, len(l.runs)-lookBack)
	for i, r := range l.runs[:cut] {
		l.past.servers += r.skipped
		if r.onServer() {
			l.past.addServer(r)
		} else if r.eventful && !rejoined(r, l.runs[i+1]) {
			l.past.clients++
		}
	}
	l.runs = slices.Delete(l.runs, 0, cut)
}

func (p *past) addServer(r *run) {
	p.servers++
	if r.eventful {
		p.eventful++
	}
	if v := r.mapRecord(); len(v.incidents) > 0 {
		if len(v.towns) > 0 {
			p.dropTowns(v.world)
		}
		p.maps = append(p.maps, v)
		p.incidents += len(v.incidents)
	}
	for p.incidents > maxPastIncidents {
		p.incidents -= len(p.maps[0].incidents)
		p.maps[0] = mapRecord{}
		p.maps = p.maps[1:]
	}
}

// dropTowns lets go of a world's list of towns, of which only the latest is needed.
func (p *past) dropTowns(world string) {
	for i, v := range slices.Backward(p.maps) {
		if v.world == world && v.towns != nil {
			p.maps[i].towns = nil
			return
		}
	}
}
