package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Finding is a pattern in an episode's lines that an operator can act on.
type Finding string

// The findings.
const (
	FirstStrike    Finding = "first-strike"
	Chronic        Finding = "chronic"
	LongStuck      Finding = "long-stuck"
	Uncapturable   Finding = "uncapturable"
	StallAdvance   Finding = "stall-advance"
	Dwell          Finding = "dwell"
	StrandedMoving Finding = "stranded-moving"
	WedgeRelease   Finding = "wedge-release"
	CheckHC        Finding = "check-hc"
	Churn          Finding = "churn"
)

const (
	chronicTier   = 3
	longStuckSecs = 180
	// seriousWeight is the least weight of a finding that needs a look.
	seriousWeight = 8
)

// findingInfo says what a finding means. Each advice is one sentence for an admin who has read no manual.
// In it, {look} stands for where to look, as far as the logs tell.
type findingInfo struct {
	name Finding
	// weight ranks episodes, the worst first.
	weight int
	advice string
	// adaptiveAdvice takes the place of advice that is true only of the reference policy.
	adaptiveAdvice string
}

// findings is in the order in which an episode lists them. The first two are
// not in Episode.Findings, since its strikes and its outcome say as much.
var findings = []findingInfo{
	{
		name: Finding(NeverFired), weight: 64,
		advice: "The server ordered a recovery that the team's machine never ran: look in that machine's log for a script error or a freeze at that minute.",
	},
	{
		name: Finding(Recycled), weight: 16,
		advice: "The team failed so many journeys that it was marked to be disbanded: see where and how those journeys ended.",
	},
	{
		name: FirstStrike, weight: 1,
		advice:         "The team stood still, so its crew was ordered aboard and its vehicle reversed. That is routine unless one place keeps causing it.",
		adaptiveAdvice: "A stuck vehicle got one or two tries. That is routine unless one trouble spot keeps causing it.",
	},
	{
		name: Chronic, weight: 16,
		advice:         "Reversing did not free the team, so a teleport to a road was ordered (a hop if players were near): {look}.",
		adaptiveAdvice: "A stuck vehicle needed three tries or more: {look}.",
	},
	{
		name: LongStuck, weight: 20,
		advice: "A vehicle was stuck for three minutes or more: {look}.",
	},
	{
		name: Uncapturable, weight: 8,
		advice: "The team reached a town and could not take it: check that AI can get into the capture zone, and what defends it.",
	},
	{
		name:   StallAdvance,
		advice: "The team stood at a town until the time limit sent it on. That is as designed: raise STALL_ADVANCE_SECS if towns need longer to fall.",
	},
	{
		name: Dwell, weight: 2,
		advice: "The team spent so long at a town that the mission sent it on: if one town keeps causing it, check its capture zone and its defenders.",
	},
	{
		name: StrandedMoving, weight: 4,
		advice: "The team's time to reach its town ran out, though it was not stuck just then: check the route's length, fighting on the way and orders that change, or raise ASSAULT_TIMEOUT.",
	},
	{
		name: WedgeRelease, weight: 2,
		advice:         "The team stood still under an order to defend or move, and was sent to attack: if it was meant to stand there, pin it or raise STUCK_SECS.",
		adaptiveAdvice: "The team stayed stuck under an order to defend or move, and was sent to attack: {look}.",
	},
	{
		name:   CheckHC,
		advice: "These logs do not show that a recovery which the server ordered was run. If the log of a headless client is missing, add it.",
	},
	{
		name: Churn, weight: 12,
		advice: "The team kept getting orders to one town and came no closer to it: look for orders that conflict, such as RALLY_ORDER.",
	},
}

func (f Finding) index() int {
	return slices.IndexFunc(findings, func(info findingInfo) bool { return info.name == f })
}

// Serious reports whether an episode with the finding needs a look.
func (f Finding) Serious() bool { return findings[f.index()].weight >= seriousWeight }

func (e *Episode) addFinding(f Finding) {
	if !slices.Contains(e.Findings, f) {
		e.Findings = append(e.Findings, f)
		slices.SortFunc(e.Findings, func(a, b Finding) int { return a.index() - b.index() })
	}
}

// Tags returns all of an episode's findings.
func (e *Episode) Tags() (tags []Finding) {
	if e.NeverFired() {
		tags = append(tags, Finding(NeverFired))
	}
	if e.Outcome == Recycled {
		tags = append(tags, Finding(Recycled))
	}
	return append(tags, e.Findings...)
}

// parked reports whether the team gave up a town that it had reached.
func (e *Episode) parked() bool {
	return slices.ContainsFunc(e.Findings, func(f Finding) bool { return f == Uncapturable || f == StallAdvance || f == Dwell })
}

// NeverFired reports whether a strike of the episode's is known not to have been carried out.
func (e *Episode) NeverFired() bool {
	return slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.Firing == NeverFired })
}

// weight is higher the worse the news.
func (e *Episode) weight() (weight int) {
	for _, tag := range e.Tags() {
		weight += findings[tag.index()].weight
	}
	switch {
	case e.Outcome == Abandoned && !e.parked():
		weight += 2
	case e.Outcome == Unresolved || e.Outcome == Ended || e.Outcome == Died:
		weight++
	}
	return weight
}

// Worst returns the episodes with the worst news first. Where winch only observed, that is the most time lost.
func (m *Mission) Worst() []*Episode {
	type ranked struct {
		*Episode
		look, weight int
		lost         float64
	}
	all := make([]ranked, len(m.Episodes))
	for i := range m.Episodes {
		e := &m.Episodes[i]
		all[i] = ranked{Episode: e, weight: e.weight()}
		if e.NeedsLook {
			all[i].look = 1
		}
		if e.LostSeconds != nil {
			all[i].lost = *e.LostSeconds
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		byWeight, byLoss := b.weight-a.weight, cmp.Compare(b.lost, a.lost)
		if m.Observed {
			byWeight = cmp.Or(byLoss, byWeight)
		}
		return cmp.Or(b.look-a.look, byWeight, byLoss, (b.End-b.Start)-(a.End-a.Start))
	})
	return mapped(all, func(r ranked) *Episode { return r.Episode })
}

// Advice is what to do about a finding or a cause.
type Advice struct {
	Name, Text string
	// Episodes counts those that have the finding, and Serious is set if they need a look.
	Episodes int
	Serious  bool
}

// Advice returns the advice on a mission's findings, the most serious first.
func (m *Mission) Advice() (advice []Advice) {
	episodes := map[Finding][]*Episode{}
	for i := range m.Episodes {
		e := &m.Episodes[i]
		for _, tag := range e.Tags() {
			episodes[tag] = append(episodes[tag], e)
		}
	}
	for _, info := range slices.SortedStableFunc(slices.Values(findings), func(a, b findingInfo) int { return b.weight - a.weight }) {
		found, text := episodes[info.name], info.advice
		if slices.ContainsFunc(found, (*Episode).byAdaptivePolicy) {
			text = cmp.Or(info.adaptiveAdvice, text)
		}
		text = strings.Replace(text, "{look}", whereToLook(found), 1)
		if len(found) > 0 {
			advice = append(advice, Advice{string(info.name), text, len(found), info.name.Serious()})
		}
	}
	return advice
}

// byAdaptivePolicy goes by the remedies too, since a client's log names no cause.
func (e *Episode) byAdaptivePolicy() bool {
	return e.diagnosed() || slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.Remedy != "" })
}

func whereToLook(episodes []*Episode) string {
	switch {
	case slices.ContainsFunc(episodes, func(e *Episode) bool { return e.Pos != nil }):
		return "look at its position for what held it"
	case slices.ContainsFunc(episodes, func(e *Episode) bool { return e.Town != "" && e.Dist != nil }):
		return "look for an obstacle at that distance from the town"
	default:
		return "these logs do not say where, but the server's log does under POLICY=adaptive"
	}
}

// Alarms returns the names of the findings, on which a run can be made to fail.
func Alarms() []string {
	return mapped(findings, func(info findingInfo) string { return string(info.name) })
}

// ParseAlarms checks that each name is among the Alarms.
func ParseAlarms(names []string) (alarms []Finding, _ error) {
	for _, name := range names {
		alarm := Finding(strings.ToLower(strings.TrimSpace(name)))
		if alarm.index() < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(Alarms(), ", "))
		}
		alarms = append(alarms, alarm)
	}
	return alarms, nil
}

// Raises returns the first of the alarms that the episode sets off, if any.
func (e *Episode) Raises(alarms []Finding) (Finding, bool) {
	for _, alarm := range alarms {
		if slices.Contains(e.Tags(), alarm) {
			return alarm, true
		}
	}
	return "", false
}
