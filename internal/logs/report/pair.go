package report

import (
	"path/filepath"
	"slices"
	"strings"
)

// missionGroup is the runs of one mission: the server's first, if its log was given.
type missionGroup []*run

// leftOut counts the eventful runs of clients that belong to no mission of the server's.
type leftOut struct {
	count int
	// more is set if forgotten runs leave the count open.
	more bool
}

// pair sorts the runs of the logs into missions.
func pair(logs []*Log) (groups []missionGroup, left leftOut) {
	clients := make([][]*run, len(logs))
	forgotten := 0
	for i, l := range logs {
		forgotten += l.past.servers
		for _, r := range l.runs {
			if r.onServer() {
				groups = append(groups, append(missionGroup{r}, r.clients...))
			} else {
				clients[i] = append(clients[i], r)
			}
		}
	}
	if len(groups) == 0 {
		return pairClients(clients), left
	}
	for i, runs := range clients {
		between, older, free := joinClient(groups, runs, logs[i].preferred(logs))
		left.count += between
		// What is older than the client's first match may belong to a mission that was forgotten.
		unknown := logs[i].past.clients
		if forgotten == 0 {
			left.count += older
		} else {
			unknown += older
		}
		left.count += max(0, unknown-free-forgotten)
		left.more = left.more || unknown > 0 && free+forgotten > 0
	}
	return groups, left
}

// preferred returns the logs to which a client's run goes if others fit it no
// better: the server's in its own folder, or all if there are none.
func (l *Log) preferred(logs []*Log) []*Log {
	beside := slices.DeleteFunc(slices.Clone(logs), func(other *Log) bool {
		return filepath.Dir(other.name) != filepath.Dir(l.name) || !slices.ContainsFunc(other.runs, (*run).onServer)
	})
	if len(beside) == 0 {
		return logs
	}
	return beside
}

// lookBack bounds how many of the server's missions a client can have missed in a row.
const lookBack = 50

// joinClient matches a client's runs to the server's from the last backwards,
// since its log may reach further back. A run goes to an earlier mission than
// the run after it did, unless that was the client reconnecting. It counts
// the eventful runs that match none, after and before the first that does, and
// the missions before that one.
func joinClient(groups []missionGroup, runs []*run, preferred []*Log) (between, older, at int) {
	at = len(groups) // the mission of the run after
	var after *run
	for n, r := range slices.Backward(runs) {
		best, bestFit := -1, unfit
		isPreferred := func(i int) bool { return i >= 0 && slices.Contains(preferred, groups[i][0].log) }
		beatsBest := func(i int, f fit) bool {
			return f > bestFit || f == bestFit && f > unfit && isPreferred(i) && !isPreferred(best)
		}
		for i := at - 1; i >= max(0, at-lookBack) && (bestFit < exact || !isPreferred(best)); i-- {
			f := fitOf(r, groups[i][0])
			if beatsBest(i, f) && (f > doubtful || !fitsBetter(runs[max(0, n-3):n], r, groups[i][0])) {
				best, bestFit = i, f
			}
		}
		if after != nil {
			// With nothing to choose by, two runs are likelier two missions than one.
			f := fitOf(r, groups[at][0])
			if beatsBest(at, f) && (f > doubtful && rejoined(r, after) || !after.timed && f >= proven) {
				best = at
			}
		}
		if best >= 0 {
			groups[best] = slices.Insert(groups[best], 1, r)
			at, after = best, r
			between += older
			older = 0
		} else if r.eventful {
			older++
		}
	}
	return between, older, at
}

// fitsBetter reports whether one of a client's earlier runs, and not r, is the
// server's mission. That is so when the client's log was copied a match later.
func fitsBetter(earlier []*run, r, server *run) bool {
	return slices.ContainsFunc(earlier, func(other *run) bool { return fitOf(other, server) >= confirmed && !rejoined(other, r) })
}

// rejoined reports whether the clocks allow a run to be the same mission as the one before it.
func rejoined(before, after *run) bool {
	return after.timed && after.first > 0 && before.last <= after.first && alike(before, after)
}

// alike compares what two runs say of their mission, where both say it. An addon has its own name for one.
func alike(a, b *run) bool {
	return (a.world == "" || b.world == "" || strings.EqualFold(a.world, b.world)) &&
		(a.announced != byMission || b.announced != byMission || a.name == b.name)
}

// pairClients has no server's log to go by, and lines up the clients' missions from the last.
func pairClients(clients [][]*run) (groups []missionGroup) {
	for _, runs := range clients {
		at := len(groups)
		for i, r := range slices.Backward(runs) {
			if i == len(runs)-1 || !rejoined(r, runs[i+1]) {
				at--
				for at >= 0 && !alike(r, groups[at][0]) {
					at--
				}
			}
			if at < 0 {
				groups, at = slices.Insert(groups, 0, nil), 0
			}
			groups[at] = append(groups[at], r)
		}
	}
	return groups
}
