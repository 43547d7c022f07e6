// Package sight is what the adaptive policy does on a host that can cast rays.
//
// A [Look] finds out why a vehicle stands. A [Tow] plans a path past the
// obstacle and has the host move the hull along it. A [Teleport] finds a landing
// that is free and unseen. Each is a job for one vehicle, which the policy ticks
// until it ends. [Sight] holds what the jobs share: the budgets for rays and for
// planning, the tows under way, and what is known of the places that trap.
package sight

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Sight is the shared state of one mission's jobs.
type Sight struct {
	scene *scene.Scene
	// frame counts the steps.
	frame int
	// listeners has what waits for the host's answer to a command, by the command's ID.
	listeners map[int]listener
	rays      rayQueue
	// work is the token bucket for planning, and searches are the tows that wait for it, in the order of their tickets.
	work, tickets int
	searches      []*Tow
	// claims are the paths of tows and the landings of teleports, while under way and for a while after.
	claims []*claim
	// sites has the oldest first.
	sites []*site
}

// listener is told of the host's answer to a command.
type listener interface {
	answered(hits []game.Hit)
	refused(reason string)
}

// New returns the sight of a mission.
func New(s *scene.Scene) *Sight {
	rays := rayQueue{pending: map[string]int{}, answeredAt: map[string]float64{}}
	return &Sight{scene: s, listeners: map[int]listener{}, rays: rays, work: maxWork}
}

// Step takes in the frame's answers and refusals, and gives waiting jobs their
// turns. It must be called once a frame, before any job is ticked.
func (s *Sight) Step() {
	s.frame++
	for _, p := range s.scene.Probes {
		if l := s.listeners[p.ID]; l != nil {
			l.answered(p.Hits)
		}
	}
	for _, r := range s.scene.Refused {
		if l := s.listeners[r.ID]; l != nil {
			l.refused(r.Reason)
		}
	}
	s.stepRays()
	s.stepClaims()
	s.forgetSites()
	refill := max(stepWork-teamWork*len(s.scene.Teams), minWork)
	s.work = min(s.work+refill, savedSteps*refill, maxWork)
	s.runSearches()
}

// runSearches spends the budget on the waiting searches. A tow keeps its place
// in the queue from one search to the next, so that those who came first are soon
// on their way. Once it has done a turn's work, it goes to the back.
func (s *Sight) runSearches() {
	for s.work > 0 && len(s.searches) > 0 {
		t := s.searches[0]
		s.searches = slices.Delete(s.searches, 0, 1)
		t.queued = false
		v := s.scene.Vehicle(t.site.vehicle)
		if v == nil || s.scene.Since(t.ticked) > abandonSecs || t.ended() {
			continue
		}
		if t.planner.State() == planner.Idle {
			// The task is set only now, since the vehicle and its neighbours may have moved while it waited.
			t.plan(Subject{Vehicle: v, Way: t.way})
			s.work -= taskWork + len(s.scene.Vehicles)/10
		}
		work := t.planner.Run(min(s.work, t.turnLeft))
		s.work -= work
		t.turnLeft -= work
		if t.planner.State() == planner.Searching {
			s.enqueue(t)
		}
	}
}

func (s *Sight) enqueue(t *Tow) {
	if t.turnLeft <= 0 {
		s.tickets++
		t.ticket, t.turnLeft = s.tickets, workPerTurn
	}
	at, _ := slices.BinarySearchFunc(s.searches, t.ticket, func(other *Tow, ticket int) int { return other.ticket - ticket })
	s.searches = slices.Insert(s.searches, at, t)
	t.queued = true
}

// Subject is the vehicle that a job is for, as of the present frame.
type Subject struct {
	*scene.Vehicle
	// Way has the points that its driver will go through from here, or only his goal. It is empty if he has none.
	Way []game.Vec
	// Send sends a command for the vehicle, and returns its ID, or 0 if the host will not get it.
	Send func(game.Command) (id int)
}

func (v Subject) body() planner.Body { return bodyOf(v.Vehicle) }

func (v Subject) way() planner.Way { return planner.NewWay(v.body().Pose, v.Way) }

func bodyOf(v *scene.Vehicle) planner.Body {
	size := game.Size{Length: max(v.Size.Length, minLength), Width: max(v.Size.Width, minWidth)}
	return planner.Body{
		Hull: planner.Hull{Size: size, Tracked: v.Kind == game.KindTank},
		Pose: planner.Pose{Pos: v.Pos.Flat(), Facing: game.Heading(v.Dir)},
	}
}

// oversized reports whether a hull is bigger than any that drives.
func oversized(h planner.Hull) bool {
	return h.Length > planner.MaxLength || h.Width > planner.MaxWidth
}

// Status is how a job stands after a tick.
type Status int

// The statuses. A job that is done or has failed stays so.
const (
	Running Status = iota
	Done
	Failed
)

// Failure is why a job has failed.
type Failure int

// The failures.
const (
	// NoPath means that there is no path within reach, or no free landing.
	NoPath Failure = iota + 1
	// NoTime means that the way stayed taken, or that too many paths were blocked.
	NoTime
	// Blind means that probes were refused or not answered.
	Blind
	// Refused means that a tow was refused, withheld, cancelled or not carried out.
	Refused
	// Seen means that a player would see the teleport.
	Seen
)

// job is what every job has.
type job struct {
	// Failure is set once the job has failed.
	Failure Failure

	sight  *Sight
	status Status
	probe  *probe
}

func (j *job) ended() bool { return j.status != Running }

func (j *job) fail(why Failure) { j.status, j.Failure = Failed, why }

// ask starts a probe.
func (j *job) ask(rays []game.Ray) { j.probe = &probe{rays: rays} }

// listen carries the job's probe on. It returns the probe once it has all its
// hits, and fails the job if it never will.
func (j *job) listen(v Subject) *probe {
	p := j.probe
	switch j.sight.tickProbe(p, v) {
	case Done:
		j.probe = nil
		return p
	case Failed:
		j.fail(Blind)
	case Running:
	}
	return nil
}
