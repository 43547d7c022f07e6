package live

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
)

func newBoard() *Board { return NewBoard("v1", slog.New(slog.DiscardHandler)) }

func join(b *Board, world string) *Feed {
	f := b.Join(world)
	f.StartMission(game.World{Name: world}, "adaptive", false)
	return f
}

// play shows a frame with one vehicle, and returns it as the engine would have had it.
func play(f *Feed, t float64, change incident.Change) game.Frame {
	frame := game.Frame{T: t, Teams: []game.Team{{ID: "t", Name: "Alpha"}}, Vehicles: []game.Vehicle{{ID: "v", Class: "UAZ"}}}
	f.Control(&frame)
	f.Show(&frame, Step{Statuses: []game.Status{{Vehicle: "v", Team: "t", State: game.StateDriving}}}, change)
	return frame
}

func paused(feeds ...*Feed) (list []bool) {
	for _, f := range feeds {
		list = append(list, play(f, 0, incident.Change{}).Paused)
	}
	return list
}

func expect[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPauseIsForOneServerOrForAllAndThoseToCome(t *testing.T) {
	b := newBoard()
	one, two := join(b, "A"), join(b, "B")
	expect(t, []error{b.Pause(2, true)}, nil)
	expect(t, paused(one, two), false, true)
	b.PauseAll(true)
	three := join(b, "C")
	expect(t, []error{b.Pause(1, false)}, nil)
	expect(t, paused(one, two, three), false, true, true)
	b.PauseAll(false)
	expect(t, paused(one, two, three, join(b, "D")), false, false, false, false)
}

func TestAServerThatComesBackKeepsItsNumberPauseAndTotals(t *testing.T) {
	b := newBoard()
	one, two := join(b, "A"), join(b, "B")
	play(one, 0, incident.Change{Lost: 7})
	expect(t, []error{b.Pause(1, true)}, nil)
	one.Leave()
	two.Leave()
	expect(t, []Health{b.Status().Servers[0].Link.Health}, HealthDisconnected)

	one, two = join(b, "A"), join(b, "B")
	expect(t, paused(one, two), true, false)
	two.Leave()
	b.servers[1].left = time.Now().Add(-time.Hour)
	one.Leave()
	// The map that the second had an hour ago does not make this the second.
	expect(t, []int{join(b, "B").Number()}, 1)
	expect(t, []float64{b.Status().Servers[0].Today.Total().Lost}, 7)
}

func TestAVehicleIsLeftAloneUntilItsMissionEnds(t *testing.T) {
	for next, want := range map[struct {
		world string
		t     float64
	}][]string{{"A", 101}: {"v"}, {"A", 3}: nil, {"B", 101}: nil} {
		b := newBoard()
		f := join(b, "A")
		play(f, 99, incident.Change{})
		expect(t, []error{b.LeaveAlone(1, "v", true), b.LeaveAlone(1, "v", true)}, nil, nil)
		expect(t, play(f, 100, incident.Change{}).LeaveAlone, "v")
		expect(t, b.Status().Servers[0].LeftAlone, LeftAlone{"v", "UAZ", "Alpha"})
		f.Leave()
		expect(t, play(join(b, next.world), next.t, incident.Change{}).LeaveAlone, want...)
	}
}

func TestTotalsAreSplitByModeAndStartAfreshEachDay(t *testing.T) {
	b := newBoard()
	f := join(b, "A")
	ended := []incident.Incident{{Outcome: incident.Freed}, {Outcome: incident.Freed}, {Outcome: incident.Unaided}, {Outcome: incident.NotFreed}}
	play(f, 1, incident.Change{Begun: ended[:1], Ended: ended, Lost: 5, Travel: 6})
	b.PauseAll(true)
	play(f, 2, incident.Change{Lost: 2, Travel: 3})
	today := b.Status().Servers[0].Today
	expect(t, []Totals{today.Acting, today.Observing}, Totals{1, 2, 1, 1, 5, 6}, Totals{Lost: 2, Travel: 3})

	tomorrow := time.Now().AddDate(0, 0, 1)
	expect(t, []Today{today.at(tomorrow)}, Today{Since: midnight(tomorrow)})
	f.Leave()
	b.servers[0].left = time.Now().AddDate(0, 0, -1)
	expect(t, []int{len(b.Status().Servers)}, 0)
}

func TestAStatusIsBoundedAndHasTheNewestEndFirst(t *testing.T) {
	b := newBoard()
	f := join(b, "A")
	many := make([]incident.Incident, 1000)
	for i := range many {
		many[i].Vehicle = fmt.Sprint(i)
	}
	f.Show(&game.Frame{}, Step{}, incident.Change{Ended: many})
	f.Show(&game.Frame{}, Step{Incidents: many}, incident.Change{Ended: many[:1]})
	s := b.Status().Servers[0]
	expect(t, []int{s.Stuck, len(s.Incidents), len(s.Recent)}, 1000, maxIncidents, maxRecent)
	expect(t, []string{s.Recent[0].Vehicle, s.Recent[1].Vehicle}, "0", "999")
}

func TestALinksHealth(t *testing.T) {
	for _, c := range []struct {
		oldSamples int
		silence    time.Duration
		lag        float64
		want       Health
	}{{2, 0, 0, HealthGood}, {3, 0, 30, HealthLagging}, {0, time.Minute, 0, HealthSilent}} {
		frame := game.Frame{T: 100, Teams: make([]game.Team, 20)}
		for i := range c.oldSamples {
			frame.Teams[i].Seen = game.Some(70.0)
		}
		s := server{picture: takePicture(&frame, Step{})}
		if link := s.link(s.picture.heard.Add(c.silence)); link.Health != c.want || link.Lag != c.lag {
			t.Errorf("%+v: %+v", c, link)
		}
	}
}
