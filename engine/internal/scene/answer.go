package scene

import "github.com/winch/winch/game"

// Send adds a command for a machine to the answer.
func (s *Scene) Send(machine string, c game.Command) {
	s.lastCommand++
	c.ID, c.Machine = s.lastCommand, machine
	if c.Do.Moves() {
		c.Until = s.T + s.Settings.CommandValid
	}
	s.Commands = append(s.Commands, c)
}

// SendTeam adds a command about a team as a whole, for the team's machine.
func (s *Scene) SendTeam(t *Team, c game.Command) {
	c.Team = t.ID
	s.Send(t.Machine, c)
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
