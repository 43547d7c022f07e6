// Package compare plays policies, or the values of a setting, over the same
// simulated matches, and says how far the differences can be trusted.
package compare

import (
	"sync"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim"
)

// Comparison is how some arms fared on the same seeds.
type Comparison struct {
	World      string  `json:"world"`
	FirstSeed  uint64  `json:"first_seed"`
	Seeds      int     `json:"seeds"`
	Teams      int     `json:"teams"`
	Seconds    float64 `json:"seconds"`
	Confidence float64 `json:"confidence"`
	// Sweep is the setting that was varied, if one was.
	Sweep *string `json:"sweep"`
	Arms  []*Arm  `json:"arms"`
}

// Arm is one way to play the matches, and a column of the scorecard.
type Arm struct {
	Name   string        `json:"name"`
	Policy engine.Policy `json:"policy"`
	// Value is that of the swept setting.
	Value any `json:"value"`
	// Against names the arm that its differences and ratios are to. That one has none.
	Against *string                 `json:"against"`
	Figures Scorecard               `json:"figures"`
	ByCause map[sim.Cause]Scorecard `json:"by_cause"`
	Matches []Match                 `json:"matches"`

	options engine.Options
	base    *Arm
}

// Scorecard has figures by the key of their measure.
type Scorecard map[string]Figure

// Figure is a measure of one arm, and how it stands to the other arm's on the same seeds.
type Figure struct {
	Estimate
	Difference Estimate `json:"difference"`
	Ratio      Estimate `json:"ratio"`
}

// Run plays a plan. It tells progress of each match that ends, one call at a
// time. The result does not depend on the number of cores.
func Run(p Plan, progress func(played, total int)) (*Comparison, error) {
	first, err := p.Draw(p.Options.Seed)
	if err != nil {
		return nil, err
	}
	c := &Comparison{
		World: first.Terrain.Name, FirstSeed: p.Options.Seed, Seeds: p.Seeds, Teams: len(first.Teams), Seconds: first.Length,
		Confidence: confidence, Arms: p.arms(first.Terrain.Name),
	}
	if p.Sweep != nil {
		c.Sweep = &p.Sweep.name
	}
	err = p.play(c.Arms, progress)
	if err != nil {
		return nil, err
	}
	b := newBootstrap(p.Seeds, p.Options.Seed)
	var scoring sync.WaitGroup
	for _, a := range c.Arms {
		scoring.Go(func() { a.score(b) })
	}
	scoring.Wait()
	return c, nil
}

func (a *Arm) score(b bootstrap) {
	own, base := newRecord(a.Matches), &record{}
	if a.base != nil {
		base = newRecord(a.base.Matches)
	}
	a.Figures, a.ByCause = b.scorecard(overall, own, base), map[sim.Cause]Scorecard{}
	for _, cause := range a.Matches[0].causes {
		a.ByCause[cause] = b.scorecard(byCause, own.only(cause), base.only(cause))
	}
}

// scorecard gives no differences or ratios if the base has no matches.
func (b bootstrap) scorecard(measures []measure, own, base *record) Scorecard {
	card := Scorecard{}
	for _, m := range measures {
		ours, theirs := b.series(m, own), b.series(m, base)
		card[m.key] = Figure{
			Estimate:   b.estimate(ours),
			Difference: b.estimate(ours.with(theirs, func(x, y float64) float64 { return x - y })),
			Ratio:      b.estimate(ours.with(theirs, func(x, y float64) float64 { return x / y })),
		}
	}
	return card
}
