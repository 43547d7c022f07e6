package engine_test

import (
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// There is a transcript for each cause and each remedy of the adaptive policy.
func TestAdaptiveTranscripts(t *testing.T) {
	for name, play := range map[string]func(*field){
		"obstacle": func(f *field) {
			f.world.Roads = append(f.world.Roads, road(xy(200, 0), xy(200, 300)), road(xy(200, 300), xy(900, 300)), road(xy(900, 300), xy(900, 0)))
			f.wall(510, 12)
			f.play(160)
		},
		"street":  func(f *field) { f.wall(510, 4); f.play(200) },
		"pocket":  func(f *field) { f.wall(510, 0); f.play(100) },
		"bellied": func(f *field) { f.play(60) },
		"flipped": func(f *field) { f.hull.Up = game.Some(0.0); f.play(30) },
		"water":   func(f *field) { f.hull.Water, f.scripts[0] = true, stand(0, 40); f.play(40) },
		"no-driver": func(f *field) {
			f.hull.NoDriver = true
			f.play(4)
			f.hull.NoDriver, f.scripts[0] = false, leaveAt(0, 6)
			f.play(30)
		},
		"crew-left-behind": func(f *field) { f.team.Dismounted = 2; f.play(15) },
		"on-foot":          func(f *field) { f.dismount(); f.play(70) },
		"circling":         func(f *field) { f.scripts[0] = circle(25, 5, 30); f.play(120) },
		"watched":          func(f *field) { f.addPlayer(xy(0, 30)); f.play(330) },
		"queueing":         func(f *field) { f.scripts[0] = driveTo(0, 30); f.join("F", driveTo(-20, 30)); f.play(40) },
		"waiting":          func(f *field) { f.team.Waiting = true; f.play(215) },
		"fighting":         func(f *field) { f.team.Leader.Combat = true; f.play(100) },
		"frozen":           func(f *field) { f.team.Frozen = true; f.play(100) },
		"replan":           func(f *field) { f.world.Can, f.scripts[0] = []game.Action{game.DoReplan}, leaveAt(0, 25); f.play(40) },
		"creeping":         func(f *field) { f.world.Can, f.scripts[0] = []game.Action{game.DoReplan}, drift(0.25); f.play(100) },
		"no-path":          func(f *field) { f.world.Can, f.team.GaveUp = []game.Action{game.DoReplan}, true; f.play(50) },
		"immobile":         func(f *field) { f.hull.Immobile = true; f.play(10); f.hull.Dead = true; f.play(11) },
		"yielding":         func(f *field) { f.addPlayer(xy(12, 0)); f.play(60) },
		"off-route": func(f *field) {
			f.team.Mode, f.scripts[0] = game.ModeTowns, follow(10, xy(0, 0), xy(-2000, 2000))
			f.play(120)
		},
		"water-shallow": func(f *field) { f.ford(8); f.play(50) },
		"water-deep":    func(f *field) { f.world.Roads = nil; f.ford(30); f.play(60) },
		"slant": func(f *field) {
			f.wall(0, 0)
			pushed := f.answer
			f.answer = func(c game.Command) {
				pushed(c)
				if c.Do == game.DoDetour {
					f.scripts[0] = stand(-8, -14)
				}
			}
			f.play(60)
		},
		"observing": func(f *field) { f.world.Settings["OBSERVE"] = true; f.play(100) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hosts[1], engine.Adaptive)
			play(f)
			f.matchTranscript("adaptive/" + name)
		})
	}
}

// ford has the first vehicle stop so many metres into water, and roll back when it is pushed.
func (f *field) ford(metres float64) {
	f.scripts[0] = driveTo(metres, 30)
	f.each = func(t float64) { f.hull.Water = f.scripts[0](t).X > 0 }
	f.answer = func(c game.Command) {
		if c.Do == game.DoReverse {
			f.scripts[0] = stand(f.hull.Pos.X-4, 0)
		}
	}
}
