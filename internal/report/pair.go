package report

import (
	"slices"
	"strings"
)

// party is the runs of one mission: the server's first, if its log was given.
type party []*run

// pair sorts the runs of the logs into missions. It also returns how many
// eventful runs of clients belong to none of the server's.
func pair(logs []*Log) (parties []party, unmatched int) {
	var clients [][]*run
	for _, l := range logs {
		var own []*run
		for _, r := range l.runs {
			if r.onServer() {
				parties = append(parties, party{r})
			} else {
				own = append(own, r)
			}
		}
		clients = append(clients, own)
	}
	if len(parties) == 0 {
		return pairClients(clients), 0
	}
	index := strikeIndex{}
	for _, runs := range clients {
		unmatched += joinClient(parties, runs, index)
	}
	return parties, unmatched
}

// lookBack bounds how many of the server's missions a client can have missed in a row.
const lookBack = 50

// joinClient matches a client's runs to the server's from the last backwards,
// since its log may reach further back. A run goes to an earlier mission than
// the run after it did, unless that was the client reconnecting.
func joinClient(parties []party, runs []*run, index strikeIndex) (unmatched int) {
	at := len(parties) // the mission of the run after
	var after *run
	for _, r := range slices.Backward(runs) {
		best, bestFit := -1, fit(0)
		for i := at - 1; i >= max(0, at-lookBack) && bestFit < proven; i-- {
			if f := index.fit(r, parties[i][0]); f > bestFit {
				best, bestFit = i, f
			}
		}
		if after != nil {
			// With nothing to choose by, two runs are likelier two missions than one.
			if f := index.fit(r, parties[at][0]); f > bestFit && (f > doubtful && rejoined(r, after) || !after.timed && f == proven) {
				best = at
			}
		}
		if best < 0 || best < at && bestFit == doubtful && after != nil {
			if r.eventful {
				unmatched++
			}
			continue
		}
		parties[best] = slices.Insert(parties[best], 1, r)
		at, after = best, r
	}
	return unmatched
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

// fit is how well a client's run goes with a server's.
type fit int

const (
	unfit     fit = iota
	doubtful      // none of its recoveries answers a strike of the server's
	possible      // it has no recoveries to judge by
	confirmed     // some do
	proven        // too many do for chance
)

// strikeIndex has the strikes of each server's run that has been asked about.
type strikeIndex map[*run]map[strikeKey]bool

type strikeKey struct {
	team         teamKey
	tier, minute int
}

func (x strikeIndex) of(server *run) map[strikeKey]bool {
	if x[server] == nil && server.commander != nil {
		x[server] = map[strikeKey]bool{}
		for _, e := range server.commander.episodes {
			for _, s := range e.Strikes {
				x[server][strikeKey{teamKey{e.Side, e.Team}, s.Tier, s.Minute}] = true
			}
		}
	}
	return x[server]
}

func (x strikeIndex) fit(client, server *run) fit {
	// The client's log may have been copied a little later than the server's.
	const slack = 10
	if !alike(client, server) || client.first > server.last+slack || client.eventful && !server.eventful && client.last > server.last+1 {
		return unfit
	}
	answers, strikes := 0, x.of(server)
	for _, f := range client.executor.fired {
		for late := range firingWindow + 1 {
			if strikes[strikeKey{f.team, f.tier, f.minute - late}] {
				answers++
				break
			}
		}
	}
	switch all := len(client.executor.fired); {
	case all == 0:
		return possible
	case answers == 0:
		return doubtful
	case answers < 3 || 2*answers < all:
		return confirmed
	default:
		return proven
	}
}

// pairClients has no server's log to go by, and lines up the clients' missions from the last.
func pairClients(clients [][]*run) (parties []party) {
	for _, runs := range clients {
		at := len(parties)
		for i, r := range slices.Backward(runs) {
			if i == len(runs)-1 || !rejoined(r, runs[i+1]) {
				for at--; at >= 0 && !alike(r, parties[at][0]); {
					at--
				}
			}
			if at < 0 {
				parties, at = slices.Insert(parties, 0, nil), 0
			}
			parties[at] = append(parties[at], r)
		}
	}
	return parties
}
