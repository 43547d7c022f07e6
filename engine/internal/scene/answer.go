package scene

import "github.com/winch/winch/game"

// Send adds a command for a machine to the answer, and returns its ID. The
// command is withheld if its vehicle is to be left alone, or if the engine only
// observes and the command is not a probe.
func (s *Scene) Send(machine string, c game.Command) int {
	v := s.Vehicle(c.Vehicle)
	return s.send(machine, c, v != nil && v.LeftAlone)
}

// SendTeam is Send for a command about a team as a whole, on the team's machine.
func (s *Scene) SendTeam(t *Team, c game.Command) int {
	c.Team = t.ID
	return s.send(t.Machine, c, t.LeftAlone())
}

// EndTow sends the stop that ends a tow. It is never withheld, since a pause must end what is under way.
func (s *Scene) EndTow(v *Vehicle) {
	s.Commands = append(s.Commands, s.stamp(v.Machine, game.Command{Do: game.DoStop, Vehicle: v.ID}))
}

func (s *Scene) send(machine string, c game.Command, leftAlone bool) int {
	c = s.stamp(machine, c)
	if leftAlone || s.Observing() && c.Do != game.DoProbe {
		s.Withheld = append(s.Withheld, c)
		return c.ID
	}
	s.Commands = append(s.Commands, c)
	if c.Do == game.DoReverse || c.Do == game.DoHop {
		s.notePush(s.Vehicle(c.Vehicle), c)
	}
	return c.ID
}

func (s *Scene) stamp(machine string, c game.Command) game.Command {
	s.lastCommand++
	c.ID, c.Machine = s.lastCommand, machine
	if c.Do.Moves() {
		c.Until = s.T + s.Settings.CommandValid
	}
	return c
}

// Log adds an event to a machine's log.
func (s *Scene) Log(machine string, e game.Event) {
	e.T, e.Machine = s.T, machine
	s.Events = append(s.Events, e)
}

// LogTeam adds an event about a team to a machine's log.
func (s *Scene) LogTeam(machine string, t *Team, e game.Event) {
	e.Side, e.Team, e.TeamID = t.Side, t.Name, t.ID
	s.Log(machine, e)
}
