package scene

import "github.com/winch/winch/game"

// The game may count a push against a wall as a crash, which hurts the crew a little more than the hull.
const (
	// maxPushDamage is the damage from which a vehicle is never pushed.
	maxPushDamage = 0.5
	// pushSiteRadius is how far a vehicle that a push has damaged must get before it is pushed again, in metres.
	pushSiteRadius = 50
)

// pushSite is where a vehicle was first pushed, and its damage before that.
type pushSite struct {
	pos    game.Vec
	damage float64
}

// MayPush reports whether a reverse or a hop is allowed, and safe for a vehicle and its crew.
func (s *Scene) MayPush(v *Vehicle) bool {
	site, pushed := s.pushSites[v.ID]
	return s.Settings.AllowPush && v.Damage < maxPushDamage && (!pushed || v.Damage <= site.damage)
}

func (s *Scene) notePush(v *Vehicle, c game.Command) {
	if c.Do == game.DoReverse {
		v.Pushed = c.Speed
	}
	if _, pushed := s.pushSites[v.ID]; !pushed {
		s.pushSites[v.ID] = pushSite{v.Pos, v.Damage}
	}
}

func (s *Scene) forgetPushSites() {
	for id, site := range s.pushSites {
		if v := s.Vehicle(id); v == nil || v.Pos.Dist(site.pos) > pushSiteRadius {
			delete(s.pushSites, id)
		}
	}
}
