package adapter_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/internal/testkit/armatest"
)

const flipLabel = "Flip Vehicle"

func TestAPlayersCarIsRightedOnHisMachineAndOnlyHeIsTold(t *testing.T) {
	for arma3, want := range map[bool]string{false: `Auto-flip: "UAZ" | Ж was righted.`, true: `"UAZ" | Ж steht "wieder".`} {
		s := open(t, setup{Config: armatest.Config{Arma3: arma3}, settings: `winch_settings = winch_settings + [["FLIP_NOTICE_GERMAN", "%1 steht ""wieder""."]];`})
		other := s.Join("other", false, at(1030, 1000))
		s.Run(60)
		late := s.Join("late", false, start)
		car := s.AddVehicle("UAZ", start)
		late.Player.Board(car, true)
		late.Language, car.Up = "German", 0
		s.Run(9)
		s.expect(car.Up == 0, "not before its time")
		s.within(12, "it is righted", func() bool { return car.Up == 1 })
		s.Run(20)
		s.expect(slices.Equal(late.Chat, []string{want}) && len(other.Chat) == 0, "he alone is told", late.Chat)
		s.expect(len(s.Moves) == 3 && s.Moves[0].Machine == late, "once, on his machine", s.MovesOf(car))
	}
}

func TestTheFlipActionIsOnOfferToALateJoinerAndAfterARespawn(t *testing.T) {
	s := open(t, setup{})
	car := s.AddVehicle("UAZ", start)
	s.Run(60)
	player := s.Join("p", false, at(1005, 1000))
	for range 2 {
		s.Run(4)
		s.expect(!player.Use(flipLabel), "not for an upright car")
		car.Up = -1
		s.within(5, "the action", func() bool { return player.Use(flipLabel) })
		s.within(2, "it is righted", func() bool { return car.Up == 1 })
		player.Respawn(at(1005, 1000))
	}
	player.Player.Pos, car.Up = at(1020, 1000), -1
	s.Run(4)
	s.expect(!player.Use(flipLabel), "not from afar")
}

func TestThereIsNoActionThatCouldNotWork(t *testing.T) {
	for name, settings := range map[string]string{"observing": `winch_settings = [["OBSERVE", true]];`, "no sidecar": ""} {
		s := open(t, setup{settings: settings})
		s.AddVehicle("UAZ", start).Up = -1
		player := s.Join("p", false, at(1005, 1000))
		s.Run(5)
		if settings == "" {
			s.sidecar.stop()
		}
		s.Run(5)
		s.expect(!player.Use(flipLabel), name)
	}
}

func TestAServerThatIsAPlayersOwnGame(t *testing.T) {
	for _, config := range []armatest.Config{{Hosted: true}, {Alone: true}} {
		s := open(t, setup{Config: config})
		own := s.AddVehicle("UAZ", at(1000, 1050))
		s.Server.Player.Board(own, true)
		own.Up = -1
		s.within(5, "the action, from his seat", func() bool { return s.Server.Use(flipLabel) })
		s.within(2, "it is righted", func() bool { return own.Up == 1 })
		own.Up = -1
		s.within(20, "the notice", func() bool { return len(s.Server.Chat) == 1 })
		_, car := s.wedged(s.Server, start)
		s.expect(s.obey("place", car, "[[1300,1000,0]]") == "player near", "he would see a teleport")
	}
}
