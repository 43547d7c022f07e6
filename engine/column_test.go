package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

func TestAColumnMaySetOffOneAfterAnother(t *testing.T) {
	for _, lag := range []float64{2, 3, 5} {
		for _, tailFirst := range []bool{false, true} {
			onEveryHost(t, func(f *field) {
				for i := range 7 {
					s := leaveAt(-20*float64(i), lag*float64(i+1))
					if tailFirst {
						s = func(t float64) game.Vec { return xy(-20*float64(i)-10*max(0, t-lag*float64(7-i)), 0) }
					}
					f.scripts[i] = s
					if i > 0 {
						f.join(fmt.Sprint("F", i), s)
					}
				}
				f.play(80)
				f.leftAlone()
			})
		}
	}
}

func TestOneThatIsLeftBehindAtTheStartIsFound(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0] = leaveAt(20, 2)
		f.enlist("second", stand(0, 0))
		f.play(60)
		f.found(15, 20)
		f.movedOnly("second")
	})
}

func TestALeaderWhoWaitsForAStragglerIsNotTheOneRecovered(t *testing.T) {
	for _, ahead := range []float64{45, 70, 150} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = driveTo(ahead, 30+(ahead-20)/10)
			f.enlist("second", driveTo(0, 30))
			f.enlist("third", driveTo(-15, 31))
			f.play(120)
			f.found(30, 50)
			f.movedOnly("second")

			f.play(600) // but he may be wedged too
			moves, _ := f.moves()
			f.check(slices.ContainsFunc(moves, func(c game.Command) bool { return c.Vehicle == "vT" }), "the leader was never found")
		})
	}
}

func TestAQueueReachesRoundABend(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0] = follow(10, xy(0, -300), xy(0, 0), xy(40, 0))
		f.join("F", follow(10, xy(0, -360), xy(0, -15)))
		f.play(120)
		f.movedOnly("vT")
	})
}

func TestARollingGoalHidesNoCircle(t *testing.T) {
	onHosts(t, engine.Adaptive, inMode(game.ModeWaypoint), func(f *field) {
		f.scripts[0] = circle(25, 5, 30)
		f.each = func(t float64) { f.team.Goal = game.Some(f.scripts[0](t).Add(xy(300, 0))) }
		f.play(200)
		f.found(30, 180)
	})
}

func TestAPatrolOfATightLoopIsNoCircle(t *testing.T) {
	corners := []game.Vec{xy(0, 0), xy(70, 0), xy(70, 70), xy(0, 70)}
	onHosts(t, engine.Adaptive, inMode(game.ModeWaypoint), func(f *field) {
		f.scripts[0] = follow(5, slices.Repeat(corners, 10)...)
		f.each = func(t float64) { f.team.Goal = game.Some(corners[(1+int(t/14))%4]) }
		f.play(400)
		f.leftAlone()
	})
}

func TestInModeMoveOnlyAGoalThatRollsIsMeantClosely(t *testing.T) {
	for _, rolls := range []bool{false, true} {
		onHosts(t, engine.Adaptive, []host{{game.ModeMove, 1, false}, {game.ModeMove, 5, true}}, func(f *field) {
			f.scripts[0], f.team.Goal = driveTo(0, 30), game.Some(xy(80, 0))
			if rolls {
				f.each = func(t float64) { f.team.Goal = game.Some(f.scripts[0](t).Add(xy(80, 0))) }
			}
			f.play(120)
			if rolls {
				f.found(30, 50)
			} else {
				f.leftAlone()
			}
		})
	}
}

func TestWithNoNodeInReachAStepKeepsToTheRoad(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.world.Towns[0].Pos = xy(3000, 3000)
		f.world.Roads = []game.Road{{Points: []game.Vec{xy(-600, 0), xy(10, 0), xy(10, 3000), xy(3000, 3000)}}}
		f.send(f.team, driveTo(0, 50))
		f.play(350)
		places, _ := f.placed()
		f.check(places[0].Pos.Dist(xy(10, 20)) < 2 && places[0].Dir == game.Some(0.0), "%+v", places[0])
	})
}
