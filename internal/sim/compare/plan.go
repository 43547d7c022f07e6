package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim"
)

// Plan says what to compare.
type Plan struct {
	// Draw gives the war that every arm plays on a seed. It is called from several goroutines.
	Draw func(seed uint64) (sim.Setup, error)
	// Options have the first seed and the settings. Each arm has a policy of its own.
	Options engine.Options
	Seeds   int
	// Policies are held against the reference, or with a Sweep each against itself.
	Policies []engine.Policy
	Sweep    *Sweep
}

// Sweep is the values to try for a setting.
type Sweep struct {
	name   string
	values []string
}

const maxValues = 12

// ParseSweep reads NAME=a,b,c, and checks the name and each value.
func ParseSweep(text string) (*Sweep, error) {
	name, list, ok := strings.Cut(text, "=")
	s := &Sweep{config.Canonical(name), strings.Split(list, ",")}
	switch {
	case !ok:
		return nil, fmt.Errorf("%.60q: write it as NAME=a,b,c", text)
	case len(s.values) > maxValues:
		return nil, fmt.Errorf("%d values are over the limit of %d", len(s.values), maxValues)
	case s.name == "POLICY":
		return nil, errors.New("POLICY is what compare varies without a sweep")
	case s.name == "OBSERVE":
		return nil, errors.New("OBSERVE is ignored in a simulated match")
	}
	for _, value := range s.values {
		err := new(config.Layer).Set(name, value)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// The baselines stand in the place of a policy: for teams that only get their orders, and for those that a short script helps.
const (
	noRecovery engine.Policy = "none"
	naive      engine.Policy = "naive"
)

// arms returns what is to be played on a world, with no matches yet.
func (p Plan) arms(world string) (arms []*Arm) {
	if p.Sweep != nil {
		for _, policy := range p.Policies {
			arms = append(arms, p.Sweep.arms(p.arm(policy), config.ProfileOf(world))...)
		}
		return arms
	}
	reference := p.arm(engine.Reference)
	arms = []*Arm{p.arm(noRecovery).against(reference), reference}
	for _, policy := range p.Policies {
		if policy != engine.Reference {
			arms = append(arms, p.arm(policy).against(reference))
		}
	}
	return append(arms, p.arm(naive).against(reference))
}

func (p Plan) arm(policy engine.Policy) *Arm {
	p.Options.Policy = policy
	return &Arm{Name: string(policy), Policy: policy, options: p.Options}
}

func (a *Arm) against(base *Arm) *Arm {
	a.base, a.Against = base, &base.Name
	return a
}

// arms starts with the value in force, and leaves out any that says the same as one before it.
func (s *Sweep) arms(plain *Arm, profile config.Profile) []*Arm {
	try := func(overrides config.Layer) *Arm {
		a := *plain
		a.options.Overrides, a.Value = overrides, ""
		for _, d := range config.Describe(config.Resolve(profile, a.options.Defaults, overrides)) {
			if d.Name == s.name {
				a.Value = d.Value
			}
		}
		a.Name = fmt.Sprintf("%s %s=%v", a.Policy, s.name, a.Value)
		return &a
	}
	arms := []*Arm{try(plain.options.Overrides)}
	for _, value := range s.values {
		overrides := plain.options.Overrides
		_ = overrides.Set(s.name, value) // ParseSweep has checked it
		a := try(overrides)
		if !slices.ContainsFunc(arms, func(other *Arm) bool { return other.Value == a.Value }) {
			arms = append(arms, a.against(arms[0]))
		}
	}
	return arms
}
