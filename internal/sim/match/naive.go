package match

import (
	"slices"

	"github.com/winch/winch/game"
)

// The naive script's numbers, in metres and seconds.
const (
	naivePeriod   = 20
	naiveProgress = 8
	naiveArrived  = 100
	naivePlayer   = 100
	naiveTeleport = 25
	naiveReverse  = 6
)

// naive is what a mission maker might write in an evening. It looks at each vehicle that has somewhere to
// go every 20 s. If one has not moved, it fixes what it can see is wrong; or else it nudges the vehicle
// once, and from then on teleports it straight ahead unless a player is near.
type naive struct {
	goals   map[string]game.Vec // by team
	last    map[string]game.Vec // by vehicle
	strikes map[string]int
}

func newNaive() *naive {
	return &naive{map[string]game.Vec{}, map[string]game.Vec{}, map[string]int{}}
}

func (n *naive) step(f game.Frame, orders []game.Command) (commands []game.Command) {
	for _, order := range orders {
		n.goals[order.Team] = order.Pos
	}
	if int(f.T)%naivePeriod != 0 {
		return nil
	}
	for _, t := range f.Teams {
		goal, going := t.Goal.Get()
		if t.Mode == "" {
			goal, going = n.goals[t.ID]
		}
		for _, v := range f.Vehicles {
			if v.ID != t.Leader.Vehicle && !slices.Contains(t.Vehicles, v.ID) {
				continue
			}
			moved := v.Pos.Dist(n.last[v.ID]) > naiveProgress
			n.last[v.ID] = v.Pos
			if moved || !going || t.Leader.Combat || v.Pos.Dist(goal) < naiveArrived {
				n.strikes[v.ID] = 0
				continue
			}
			n.strikes[v.ID]++
			c := n.remedy(f, t, v)
			c.Machine, c.Until = t.Machine, f.T
			commands = append(commands, c)
		}
	}
	return commands
}

func (n *naive) remedy(f game.Frame, t game.Team, v game.Vehicle) game.Command {
	watched := slices.ContainsFunc(f.Players, func(p game.Player) bool { return p.Pos.Dist(v.Pos) < naivePlayer+naiveTeleport })
	switch {
	case v.Up.Or(1) < 0.5:
		return game.Command{Do: game.DoRight, Vehicle: v.ID, Pos: v.Pos}
	case v.Crew.Or(1) == 0:
		return game.Command{Do: game.DoRemount, Team: t.ID}
	case v.NoDriver:
		return game.Command{Do: game.DoSwapDriver, Vehicle: v.ID}
	case n.strikes[v.ID] == 1 || watched:
		return game.Command{Do: game.DoReverse, Vehicle: v.ID, Speed: naiveReverse}
	default:
		// Each try goes farther, in case the last spot was taken.
		ahead := game.Heading(v.Dir).Scale(float64(naiveTeleport + 5*(n.strikes[v.ID]%4)))
		return game.Command{Do: game.DoPlace, Vehicle: v.ID, Pos: v.Pos.Add(ahead)}
	}
}
