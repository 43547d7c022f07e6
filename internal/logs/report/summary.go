package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/winch/winch/game"
)

// Summary is a mission in figures. A nil one is not measured by the logs given.
type Summary struct {
	Dispatches *int        `json:"dispatches"`
	Arrivals   *int        `json:"arrivals"`
	Tiers      []TierTally `json:"tiers"`
	// Causes are those of the stops, and Excuses counts the halts that were no fault of the place.
	Causes     []CauseTally   `json:"causes"`
	Excuses    map[string]int `json:"excuses"`
	WorstTeams []Trouble      `json:"worst_teams"`
	WorstTowns []Trouble      `json:"worst_towns"`
	// Machines has only those whose logs were given.
	Machines []MachineTally `json:"machines"`
	// Unaccounted counts the strikes that fired in none of them, and may have elsewhere.
	Unaccounted int `json:"strikes_not_measured"`
	// ServerTotals is the last WASPSCALE line, which knows nothing of the clients.
	ServerTotals *Totals    `json:"waspscale"`
	Smoke        []Scenario `json:"smoke"`
}

// TierTally counts the strikes of one tier, and of those the ones whose episodes ended in an arrival or not at all.
type TierTally struct {
	Tier       int  `json:"tier"`
	Strikes    int  `json:"strikes"`
	Arrived    *int `json:"arrived"`
	Unresolved int  `json:"unresolved"`
	// Freed counts those that were the last before a STUCK_FREED.
	Freed     int `json:"freed"`
	diagnosed bool
}

// Trouble sums the episodes of a team, or of those bound for a town.
type Trouble struct {
	Name     string `json:"name"`
	Episodes int    `json:"episodes"`
	Minutes  int    `json:"minutes"`
	gravity  int
}

// MachineTally counts what a machine did. A flip names no team or town, so under a filter the flips are nil.
type MachineTally struct {
	Machine    string `json:"machine"`
	Recoveries int    `json:"recoveries"`
	Flips      *int   `json:"flips"`
}

// Totals is what a WASPSCALE line says.
type Totals struct {
	Minute     int `json:"minute"`
	Recoveries int `json:"recov"`
}

func (p party) summarise(episodes []Episode, filter Filter) Summary {
	s := Summary{
		Tiers:      tallyTiers(episodes, p.server() != nil),
		WorstTeams: worst(episodes, func(e *Episode) string { return e.Team }),
		WorstTowns: worst(episodes, func(e *Episode) string { return e.Town }),
		Machines:   p.tallyMachines(episodes, filter),
	}
	for _, e := range episodes {
		for _, strike := range e.Strikes {
			if strike.Firing == NotMeasured {
				s.Unaccounted++
			}
		}
	}
	s.Smoke = p.smoke(episodes, s.Unaccounted)
	if server := p.server(); server != nil {
		c := cmp.Or(server.commander, &commander{})
		s.Dispatches, s.Arrivals, s.ServerTotals = new(c.dispatches), new(c.arrivals), server.totals
		s.Causes, s.Excuses = tallyCauses(c.stops), c.excuses.addTo(map[string]int{})
	}
	return s
}

func tallyTiers(episodes []Episode, endsKnown bool) (tiers []TierTally) {
	byTier, diagnosed := map[int]*TierTally{}, false
	for _, e := range episodes {
		diagnosed = diagnosed || e.diagnosed()
		for _, s := range e.Strikes {
			if byTier[s.Tier] == nil {
				byTier[s.Tier] = &TierTally{Tier: s.Tier, Arrived: new(0)}
			}
			t := byTier[s.Tier]
			if t.Strikes++; s.freed {
				t.Freed++
			}
			switch e.Outcome {
			case Arrived:
				*t.Arrived++
			case Unresolved:
				t.Unresolved++
			}
		}
	}
	for _, tier := range slices.Sorted(maps.Keys(byTier)) {
		if byTier[tier].diagnosed = diagnosed; !endsKnown {
			byTier[tier].Arrived = nil
		}
		tiers = append(tiers, *byTier[tier])
	}
	return tiers
}

// worst ranks by how grave the episodes are, and then by how long.
func worst(episodes []Episode, name func(*Episode) string) []Trouble {
	byName := map[string]Trouble{}
	for i := range episodes {
		if e := &episodes[i]; name(e) != "" {
			t := byName[name(e)]
			byName[name(e)] = Trouble{name(e), t.Episodes + 1, t.Minutes + e.End - e.Start, t.gravity + e.Gravity()}
		}
	}
	ranked := slices.SortedFunc(maps.Values(byName), func(a, b Trouble) int {
		return cmp.Or(b.gravity-a.gravity, b.Minutes-a.Minutes, cmp.Compare(a.Name, b.Name))
	})
	return slices.Clone(ranked[:min(len(ranked), 5)])
}

func (p party) tallyMachines(episodes []Episode, filter Filter) (machines []MachineTally) {
	recoveries, flips := map[string]int{}, map[string]int{}
	for _, r := range p {
		flips[r.machine()] += r.executor.flips
	}
	for _, e := range episodes {
		for _, s := range e.Strikes {
			if s.Firing == Fired {
				recoveries[s.Machine]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(flips)) {
		t := MachineTally{Machine: name, Recoveries: recoveries[name]}
		if !filter.narrows() {
			t.Flips = new(flips[name])
		}
		if name == game.Server {
			machines = slices.Insert(machines, 0, t)
		} else {
			machines = append(machines, t)
		}
	}
	return machines
}
