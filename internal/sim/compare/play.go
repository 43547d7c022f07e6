package compare

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

// Match is the score of one arm on one seed.
type Match struct {
	Seed uint64 `json:"seed"`
	sim.Tally
	sim.Counts
	// Lost is the seconds that all its faults cost, queues included.
	Lost float64 `json:"lost_s"`

	teamHours float64
	faults    []fault
	causes    []sim.Cause
}

// play fills in the arms' matches, on every core. Each has its own place to go
// in, so the order in which they end changes nothing.
func (p Plan) play(arms []*Arm, progress func(played, total int)) error {
	var (
		games   sync.WaitGroup
		cores   = make(chan struct{}, runtime.GOMAXPROCS(0))
		failure atomic.Pointer[error]
		telling sync.Mutex
		played  int
	)
	for _, a := range arms {
		a.Matches = make([]Match, p.Seeds)
	}
	progress(0, p.Seeds*len(arms))
	for i := 0; i < p.Seeds && failure.Load() == nil; i++ {
		draw := sync.OnceValues(func() (sim.Setup, error) { return p.Draw(p.Options.Seed + uint64(i)) })
		for _, a := range arms {
			cores <- struct{}{}
			games.Go(func() {
				defer func() { <-cores }()
				setup, err := draw()
				if err == nil {
					a.Matches[i], err = a.play(setup)
				}
				if err != nil {
					failure.CompareAndSwap(nil, &err)
					return
				}
				telling.Lock()
				defer telling.Unlock()
				played++
				progress(played, p.Seeds*len(arms))
			})
		}
	}
	games.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (a *Arm) play(setup sim.Setup) (Match, error) {
	var score sim.Score
	var err error
	options := a.options
	options.Seed = setup.Seed
	switch a.Policy {
	case noRecovery:
		score, err = match.PlayUnaided(setup, options)
	case naive:
		score, err = match.PlayNaive(setup, options)
	default:
		score, err = match.Play(setup, options, match.Output{})
	}
	if err != nil {
		return Match{}, fmt.Errorf("seed %d, %s: %w", setup.Seed, a.Name, err)
	}
	m := Match{Seed: score.Seed, Tally: score.Tally, Counts: score.Counts, Lost: score.Lost, teamHours: score.TeamHours()}
	for _, f := range score.Timeline {
		m.faults = append(m.faults, fault{cause: f.Cause, lost: f.Lost(), freed: f.Freed})
	}
	for _, c := range score.ByCause {
		m.causes = append(m.causes, c.Cause)
	}
	return m, nil
}
