package adaptive

import (
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// mover is a vehicle, or a team's men on foot.
type mover struct {
	team *team
	// id and hull are empty for the men. The hull is good for one frame.
	id     string
	hull   *scene.Vehicle
	pos    game.Vec
	afloat bool // it is a boat
	// surveyed is the number of the last survey that found it.
	surveyed int

	// now is its own clock, which runs by its samples and only while the game
	// is known to be running it. All of its other times are by this clock.
	now      float64
	seen     game.Opt[float64] // the game time of its last sample
	interval float64           // between its last two samples
	sampled  bool              // this frame has a new one

	// bound is set while it means to move, and tasked while it would if it were not there already.
	bound, tasked bool
	goal          game.Vec // as of its last turn to a new one
	turned        float64  // when that last bought it time
	patience      float64  // until when it may be setting off
	stalled       bool
	// ailment is a cause that shows in a single sample.
	ailment  string
	ailingAt float64
	lastDry  game.Opt[game.Vec]

	// excused is set while it is. Since heldAt it has stood for the reason heldFor.
	excused bool
	heldFor string
	heldAt  float64
	behind  *mover // in a queue
	// trouble is the present one, and former the last that ended.
	trouble, former *trouble
	// spent counts its recent commands, as of spentAt.
	spent, spentAt float64

	crumbed bool // this sample has extended the trail
	passing passage
	trail   trail
	track   track
}

const (
	// samplePeriod makes every frame rate above one a second look alike.
	samplePeriod = 0.75
	// A gap between samples is a pause if it is over usualGap and out of the
	// host's habit, or over longestGap.
	usualGap, longestGap = 12, 130
	// newGoal is how far a goal must move to be another.
	newGoal = 30
	// turnPeriod keeps a host that changes the goal all the time from buying time for ever.
	turnPeriod = 40
	// formation is how far from its leader a vehicle may park.
	formation = 100
	// Men on foot stop and look about, and a follower's halts come on top of his leader's.
	footHalts, followerHalts = 4, 1.6
	// roundHalts is for one who is edging out round an obstacle.
	roundHalts = 0.2
)

// leads reports whether the team's leader goes with this mover.
func (m *mover) leads() bool { return m.hull == m.team.Hull }

func (m *mover) class() string {
	if m.hull == nil {
		return m.team.Leader.Class
	}
	return m.hull.Class
}

func (m *mover) wet() bool {
	if m.hull == nil {
		return m.team.Leader.Water && m.leads()
	}
	return m.hull.Water && !m.afloat
}

// crewless reports whether a vehicle has nobody aboard who could drive.
func (m *mover) crewless() bool { return m.hull != nil && m.hull.Crew.Or(1) == 0 }

// restart forgets how the mover has fared so far.
func (m *mover) restart() {
	m.track.n, m.stalled = 0, false
	m.track.add(sample{m.now, point{m.pos.X, m.pos.Y}})
	m.trail.retraced = min(m.trail.retraced, 0)
}

// setOff is restart, with time to get going.
func (m *mover) setOff(secs float64) {
	m.restart()
	m.patience = m.now + secs
}

// observe takes in a mover's sample, if the frame has a new one.
func (p *Policy) observe(m *mover) {
	if !p.traffic.present(m.behind) {
		m.behind = nil
	}
	_, before := m.seen.Get()
	gap := m.team.Seen - m.seen.Or(m.team.Seen)
	if m.sampled = !before || gap >= samplePeriod; !m.sampled {
		return
	}
	paused := !before || m.team.Frozen || gap > longestGap || gap > usualGap && gap > 3*m.interval
	m.seen, m.interval = game.Some(m.team.Seen), gap
	if !paused {
		m.now += gap
	}
	was, tasked := m.bound, m.tasked
	p.readIntent(m)
	if ailment := p.ailment(m); ailment != m.ailment || paused {
		m.ailment, m.ailingAt = ailment, m.now
	}
	switch goal := m.team.goal; {
	case m.tasked == tasked && m.goal.Dist(goal) <= newGoal:
	case m.tasked == tasked && m.leadsOnTo(goal):
		p.takeUp(m, goal)
	default:
		p.turnTo(m, goal)
	}
	if m.crumbed = m.trail.extend(m.pos); m.crumbed && !m.wet() {
		m.lastDry = game.Some(m.pos)
	}
	if m.crumbed && m.trouble == nil || !m.bound {
		m.heldFor = ""
	}
	if paused || m.bound && !was && !m.strains() {
		m.setOff(p.Settings.StartSecs)
		return
	}
	m.track.add(sample{m.now, point{m.pos.X, m.pos.Y}})
	p.measure(m)
}

// readIntent decides whether a mover means to move.
func (p *Policy) readIntent(m *mover) {
	t := m.team
	m.tasked = t.tasked
	if v := m.hull; v != nil && (v.Dead || v.Immobile || m.crewless() && !m.leads() && t.Dismounted == 0) {
		m.tasked = false
	}
	radius := t.radius
	if m.trouble != nil || m.strains() { // working free may take it nearer, which is no arrival
		radius = min(radius, townCentre)
	}
	there := m.pos.Dist(t.goal) <= radius ||
		!m.leads() && t.Leader.Pos.Dist(t.goal) <= radius && m.pos.Dist(t.Leader.Pos) <= formation
	m.bound = m.tasked && !there
}

// leadsOnTo reports whether a new goal lies the same way as the old, which the
// mover had not come near. Such a goal, as one that rolls ahead, explains no loop.
func (m *mover) leadsOnTo(goal game.Vec) bool {
	return m.pos.Dist(m.goal) > m.team.radius+newGoal && m.pos.Toward(m.goal).Dot(m.pos.Toward(goal)) > 0.7
}

// takeUp allows for a new goal, over which the driver may stop to think.
func (p *Policy) takeUp(m *mover, goal game.Vec) {
	if m.goal = goal; m.trouble == nil && m.now-m.turned >= turnPeriod && !m.stalled {
		m.turned, m.patience = m.now, m.now+p.Settings.StartSecs
	}
}

// turnTo is takeUp for a goal that may send him back the way he came.
func (p *Policy) turnTo(m *mover, goal game.Vec) {
	p.takeUp(m, goal)
	m.trail.n, m.trail.retraced = 0, 0
	if m.former != nil {
		m.former.way = nil
	}
	if m.trouble != nil {
		m.trouble.way, m.trouble.course = nil, game.Vec{}
	}
}

func (p *Policy) measure(m *mover) {
	halt := p.Settings.HaltSecs
	switch {
	case m.edgingOut():
		halt *= roundHalts
	case m.hull == nil:
		halt *= footHalts
	case !m.leads():
		halt *= followerHalts
	}
	if m.now < m.patience && m.now-m.turned > halt && m.track.speed(halt) > 2 {
		m.patience = m.now // it is well under way
	}
	crawl := p.Settings.CrawlSpeed
	still := m.stalled && m.track.back(1).vec().Dist(m.pos) < m.interval*crawl/4 // which saves looking through its track
	m.stalled = m.tasked && m.now >= m.patience && (still || m.track.stalled(halt, crawl))
}
