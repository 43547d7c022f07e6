package session

import (
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/lexeme"
)

// quick reads a sound frame several times as fast as decode does. It gives up
// at anything else: a fault, or a name that is not exactly one of the protocol's.
// So decode alone says what is tolerated and words the errors. Tests hold the
// two to the same results, and this file to the fields of package game.
type quick struct {
	scanner
	// These are the last frame's, whose memory the next one takes over.
	teams    []game.Team
	vehicles []game.Vehicle
	players  []game.Player
}

// frame returns nil if it gives up.
func (q *quick) frame(line []byte) *game.Frame {
	q.line, q.at, q.failed = line, 0, false
	var f game.Frame
	var kind string
	q.object(2, []field{
		{"type", &kind}, {"t", &f.T}, {"teams", &f.Teams}, {"vehicles", &f.Vehicles}, {"players", &f.Players},
		{"flips", &f.Flips}, {"owners", &f.Owners}, {"over", &f.Over}, {"refused", &f.Refused}, {"roads", &f.Roads},
	})
	if q.require(kind == "frame" && q.at == len(line)); q.failed {
		return nil
	}
	return &f
}

func (q *quick) team(t *game.Team) {
	q.object(3, []field{
		{"id", &t.ID}, {"side", &t.Side}, {"leader", &t.Leader}, {"name", &t.Name}, {"seen", &t.Seen}, {"machine", &t.Machine},
		{"mode", &t.Mode}, {"target", &t.Target}, {"goal", &t.Goal}, {"vehicles", &t.Vehicles}, {"dismounted", &t.Dismounted},
		{"cappasses", &t.CapPasses}, {"airborne", &t.Airborne}, {"pinned", &t.Pinned}, {"player_led", &t.PlayerLed},
		{"waiting", &t.Waiting}, {"frozen", &t.Frozen},
	})
	q.require(t.Side != "")
}

func (q *quick) leader(l *game.Leader) {
	q.object(1, []field{{"pos", &l.Pos}, {"class", &l.Class}, {"vehicle", &l.Vehicle}, {"combat", &l.Combat}, {"water", &l.Water}, {"ground", &l.Ground}})
}

func (q *quick) vehicle(v *game.Vehicle) {
	q.object(2, []field{
		{"id", &v.ID}, {"pos", &v.Pos}, {"class", &v.Class}, {"kind", &v.Kind}, {"name", &v.Name}, {"machine", &v.Machine},
		{"vel", &v.Vel}, {"dir", &v.Dir}, {"up", &v.Up}, {"normal", &v.Normal}, {"crew", &v.Crew},
		{"dead", &v.Dead}, {"immobile", &v.Immobile}, {"no_driver", &v.NoDriver}, {"water", &v.Water},
	})
}

func (q *quick) player(p *game.Player) {
	q.object(2, []field{{"id", &p.ID}, {"pos", &p.Pos}, {"dead", &p.Dead}, {"vehicles", &p.Vehicles}, {"language", &p.Language}, {"machine", &p.Machine}})
}

func (q *quick) flip(f *game.Flip) {
	q.object(0, []field{{"player", &f.Player}, {"vehicle", &f.Vehicle}})
	q.require(f.Player != "" && f.Vehicle != "")
}

func (q *quick) refusal(r *game.Refusal) { q.object(1, []field{{"id", &r.ID}, {"reason", &r.Reason}}) }

func (q *quick) road(r *game.Road) {
	q.object(1, []field{{"points", &r.Points}, {"kind", &r.Kind}, {"water", &r.Water}})
}

// field is a name, and a pointer to where its value goes.
type field struct {
	name string
	to   any
}

// object reads fields in any order. The first few of them are needed.
func (q *quick) object(needed int, fields []field) {
	var seen uint32
	for more := q.open('{', '}'); more; more = q.next('}') {
		name, i := q.name(), 0
		for i < len(fields) && fields[i].name != string(name) {
			i++
		}
		if q.require(i < len(fields) && seen&(1<<i) == 0); q.failed {
			return
		}
		if seen |= 1 << i; i < needed || !q.take("null") {
			q.value(fields[i].to)
		}
	}
	q.require(^seen&(1<<needed-1) == 0)
}

func (q *quick) value(to any) {
	switch to := to.(type) {
	case *string:
		*to = q.text()
	case *bool:
		*to = q.take("true")
		q.require(*to || q.take("false"))
	case *float64:
		*to = q.number()
	case *int:
		*to = q.whole()
	case *game.Vec:
		*to = q.vec()
	case *game.Opt[float64]:
		*to = game.Some(q.number())
	case *game.Opt[int]:
		*to = game.Some(q.whole())
	case *game.Opt[game.Vec]:
		*to = game.Some(q.vec())
	case *game.Side:
		*to, _ = game.ParseSide(q.text())
	case *game.Mode:
		*to = game.Mode(strings.ToLower(q.text()))
	case *game.VehicleKind:
		*to = game.VehicleKind(strings.ToLower(q.text()))
	case *game.RoadKind:
		*to = game.RoadKind(strings.ToLower(q.text()))
	case *game.Leader:
		q.leader(to)
	case *map[string]game.Side:
		*to = q.owners()
	case *[]string:
		*to = list(q, nil, func(s *string) { *s = q.text() })
	case *[]game.Vec:
		*to = list(q, nil, func(v *game.Vec) { *v = q.vec() })
	case *[]game.Team:
		q.teams = list(q, q.teams, q.team)
		*to = q.teams
	case *[]game.Vehicle:
		q.vehicles = list(q, q.vehicles, q.vehicle)
		*to = q.vehicles
	case *[]game.Player:
		q.players = list(q, q.players, q.player)
		*to = q.players
	case *[]game.Flip:
		*to = list(q, nil, q.flip)
	case *[]game.Refusal:
		*to = list(q, nil, q.refusal)
	case *[]game.Road:
		*to = list(q, nil, q.road)
	}
}

func list[Item any](q *quick, old []Item, read func(*Item)) []Item {
	items := lexeme.Reuse(old)
	if items == nil {
		items = []Item{} // as decode has it
	}
	for more := q.open('[', ']'); more; more = q.next(']') {
		var zero Item
		items = append(items, zero)
		read(&items[len(items)-1])
		q.require(len(items) <= maxItems)
	}
	return items
}

func (q *quick) owners() map[string]game.Side {
	owners := map[string]game.Side{}
	for more := q.open('{', '}'); more; more = q.next('}') {
		town := q.text()
		_, twice := owners[town]
		q.require(q.skip(':') && !twice && len(owners) < maxItems)
		owners[town], _ = game.ParseSide(q.text())
	}
	return owners
}

func (q *quick) whole() int {
	x := q.number()
	q.require(isWhole(x))
	return int(x)
}

func (q *quick) vec() (v game.Vec) {
	q.require(q.skip('['))
	v.X = q.number()
	q.require(q.skip(','))
	if v.Y = q.number(); q.skip(',') {
		v.Z = q.number()
	}
	q.require(q.skip(']'))
	return v
}
