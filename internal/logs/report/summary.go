package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// Summary is a mission in figures. A nil figure is not measured by the logs given.
type Summary struct {
	// LostSeconds is the time that stuck vehicles lost, summed over them. LostEstimated
	// is set if it comes from STUCKSTAT lines, which see only a team's leader and only long stops.
	LostSeconds   *float64 `json:"lost_seconds"`
	LostEstimated bool     `json:"lost_estimated"`
	// TeamHours is the time in play, summed over the teams, and TeamHoursBasis how that is known.
	TeamHours      *float64 `json:"team_hours"`
	TeamHoursBasis string   `json:"team_hours_basis"`
	// NeedLook counts the episodes with a serious finding.
	NeedLook   int         `json:"need_a_look"`
	Dispatches *int        `json:"dispatches"`
	Arrivals   *int        `json:"arrivals"`
	Tiers      []TierTally `json:"tiers"`
	// Incidents counts them by outcome, and FreedBy those that were freed by their last remedy.
	Incidents map[Outcome]int     `json:"incidents"`
	FreedBy   map[game.Remedy]int `json:"freed_by"`
	// WouldHave counts the episodes in which winch withheld each remedy.
	WouldHave map[game.Remedy]int `json:"would_have"`
	// Causes are those of the incidents, and Suppressions counts the lines that give a good reason to stand.
	Causes       []CauseTally   `json:"causes"`
	Suppressions map[string]int `json:"excuses"`
	WorstTeams   []Ranking      `json:"worst_teams"`
	WorstTowns   []Ranking      `json:"worst_towns"`
	// Machines has only those whose logs were given.
	Machines []MachineTally `json:"machines"`
	// Unaccounted counts the strikes that fired in none of them, and may have elsewhere.
	Unaccounted int `json:"strikes_not_measured"`
	// OtherRecoveries counts the recoveries that have no strike and are in no episode.
	OtherRecoveries map[string]int `json:"other_recoveries"`
	// ServerTotals is the last WASPSCALE line, which knows nothing of the clients.
	ServerTotals *Totals    `json:"waspscale"`
	Smoke        []Scenario `json:"smoke"`

	firings map[Firing]int
	// onlyReplanned counts the incidents that were freed with no remedy but a new plan.
	onlyReplanned int
}

// TierTally counts the strikes of one tier that were not withheld, and of those
// the ones whose episodes ended in an arrival or not at all.
type TierTally struct {
	Tier       int  `json:"tier"`
	Strikes    int  `json:"strikes"`
	Arrived    *int `json:"arrived"`
	Unresolved int  `json:"unresolved"`
	// Freed counts those that were the last before a STUCK_FREED.
	Freed int `json:"freed"`
}

// Ranking sums the episodes of a team, or of the teams bound for a town.
type Ranking struct {
	Name     string `json:"name"`
	Episodes int    `json:"episodes"`
	// Minutes is the time that they cost, rounded: the time lost if the mission's logs measure it, and else their length.
	Minutes int `json:"minutes"`
	seconds float64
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

func (g missionGroup) summarise(m *Mission, filter Filter) Summary {
	s := Summary{
		Tiers:      tallyTiers(m.Episodes, g.server() != nil),
		WorstTeams: rank(m, func(e *Episode) string { return e.Team }),
		WorstTowns: rank(m, func(e *Episode) string { return e.Town }),
		Machines:   g.tallyMachines(m.Episodes, filter),
		Incidents:  map[Outcome]int{}, FreedBy: map[game.Remedy]int{}, WouldHave: map[game.Remedy]int{},
		Suppressions: map[string]int{}, OtherRecoveries: map[string]int{}, firings: map[Firing]int{},
	}
	lost := 0.0
	var incidents []Incident
	for i := range m.Episodes {
		e := &m.Episodes[i]
		s.addEpisode(e)
		incidents = append(incidents, e.Incidents...)
		if e.LostSeconds != nil {
			lost += *e.LostSeconds
		}
	}
	s.Causes = tallyCauses(incidents)
	s.Unaccounted = s.firings[NotMeasured]
	if m.WASP && (!m.Observed || g[0].wasp) {
		s.Smoke = g.smoke(m.Episodes, s.Unaccounted)
	}
	if !filter.narrows() {
		g.tallyOtherRecoveries(s.OtherRecoveries)
	}
	server := g.server()
	if server == nil {
		return s
	}
	c := cmp.Or(server.commander, &commander{})
	c.suppressions.addTo(s.Suppressions)
	s.Dispatches, s.Arrivals = new(c.dispatches), new(c.arrivals)
	s.LostSeconds, s.LostEstimated = &lost, !m.measuresLoss()
	hours, basis := server.teamHours(m, filter)
	s.TeamHours, s.TeamHoursBasis = &hours, basis
	// Winch's own line counts the recoveries that it withheld too.
	if m.WASP && (len(m.ObservedMinutes) == 0 || server.wasp) {
		s.ServerTotals = server.totals
	}
	return s
}

func (g missionGroup) tallyOtherRecoveries(counts map[string]int) {
	for _, r := range g {
		r.otherRecoveries.addTo(counts)
		if n := r.executor.precautions.done(&g[0].modes); n > 0 {
			counts["drivers given a new plan as a precaution"] += n
		}
	}
}

func (s *Summary) addEpisode(e *Episode) {
	if e.NeedsLook {
		s.NeedLook++
	}
	for _, strike := range e.Strikes {
		s.firings[strike.Firing]++
	}
	for _, in := range e.Incidents {
		s.Incidents[in.Outcome]++
		if in.Outcome == Freed && in.Remedy != "" {
			s.FreedBy[in.Remedy]++
		}
		if in.Outcome == Freed && in.Remedy == game.RemedyReplan && !in.beyondReplan {
			s.onlyReplanned++
		}
	}
	for _, remedy := range e.withheldRemedies() {
		s.WouldHave[remedy]++
	}
}

// unnamedRemedy stands for the remedy of a strike whose line names none.
const unnamedRemedy game.Remedy = "recovery"

// onlyRemedy has the first remedy for the causes that leave no choice.
var onlyRemedy = map[string]game.Remedy{
	game.CauseFlipped: game.RemedyRight, game.CauseNoDriver: game.RemedySwapDriver, game.CauseCrew: game.RemedyRemount,
}

// withheldRemedies returns what winch would have done, each remedy once.
func (e *Episode) withheldRemedies() (remedies []game.Remedy) {
	add := func(remedy game.Remedy) {
		if remedy != "" && !slices.Contains(remedies, remedy) {
			remedies = append(remedies, remedy)
		}
	}
	for _, s := range e.Strikes {
		if s.Firing == Withheld {
			add(s.Remedy)
		}
	}
	for _, in := range e.Incidents {
		if in.observed && !in.helped {
			add(onlyRemedy[in.Cause])
		}
	}
	if len(remedies) == 0 && e.withheld() {
		add(unnamedRemedy)
	}
	return remedies
}

func tallyTiers(episodes []Episode, endsKnown bool) (tiers []TierTally) {
	byTier := map[int]*TierTally{}
	for i := range episodes {
		e := &episodes[i]
		for _, s := range e.Strikes {
			if s.Firing == Withheld {
				continue
			}
			if byTier[s.Tier] == nil {
				byTier[s.Tier] = &TierTally{Tier: s.Tier, Arrived: new(0)}
			}
			byTier[s.Tier].add(s, e.Outcome)
		}
	}
	for _, tier := range slices.Sorted(maps.Keys(byTier)) {
		if !endsKnown {
			byTier[tier].Arrived = nil
		}
		tiers = append(tiers, *byTier[tier])
	}
	return tiers
}

func (t *TierTally) add(s Strike, outcome Outcome) {
	t.Strikes++
	if s.freed {
		t.Freed++
	}
	switch outcome {
	case Arrived:
		*t.Arrived++
	case Unresolved:
		t.Unresolved++
	}
}

// rank returns the names whose episodes cost the most time.
func rank(m *Mission, nameOf func(*Episode) string) []Ranking {
	const kept = 5
	byName := map[string]Ranking{}
	for i := range m.Episodes {
		e := &m.Episodes[i]
		name := nameOf(e)
		if name == "" {
			continue
		}
		r := byName[name]
		r.Name = name
		r.Episodes++
		minutes := minutesLost(e)
		if !m.measuresLoss() {
			minutes = max(minutes, float64(e.End-e.Start))
		}
		r.seconds += 60 * minutes
		r.Minutes = int(math.Round(r.seconds / 60))
		byName[name] = r
	}
	ranked := slices.SortedFunc(maps.Values(byName), func(a, b Ranking) int {
		return cmp.Or(cmp.Compare(b.seconds, a.seconds), b.Episodes-a.Episodes, cmp.Compare(a.Name, b.Name))
	})
	return slices.Clone(ranked[:min(len(ranked), kept)])
}

func (g missionGroup) tallyMachines(episodes []Episode, filter Filter) (machines []MachineTally) {
	recoveries, flips := map[string]int{}, map[string]int{}
	for _, r := range g {
		flips[r.machine()] += r.executor.flipsDone(&g[0].modes)
	}
	for i := range episodes {
		for _, s := range episodes[i].Strikes {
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
