package planner

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// search is one run of Hybrid A* over a fixed set of points. It can stop after any step and go on later.
type search struct {
	collider
	flood
	// pending are the points that are not in the grid yet.
	pending                 []Point
	longMoves, shortMoves   []move
	nodes                   []node
	frontier                queue
	closed                  map[uint32]struct{}
	expansions              int
	sown, started, finished bool
	// path is nil if the search has finished without one.
	path Path
}

// node is a pose that the search has reached. Whether the move to it is free is checked only when it is expanded.
type node struct {
	Pose
	angle, cost, travelled, toGoal float64
	parent                         int
	move                           *move
	// fine tells that a short move led here, so that poses nearer to each other count as different.
	fine bool
}

func newSearch(c collider, g goal, points []Point) *search {
	return &search{
		collider: c, flood: flood{grid: newGrid(c.start.Pos), goal: g, work: setupWork}, pending: points,
		longMoves: c.moves(longStep, math.Pi), shortMoves: c.moves(shortStep, trimTurn), closed: map[uint32]struct{}{},
	}
}

// run searches until it has finished or done so much work, and returns the work done.
func (s *search) run(budget int) (work int) {
	for !s.finished && s.work < budget {
		switch {
		case len(s.pending) > 0:
			s.add(s.obstacle(s.pending[0]), s.Width/2+s.margin)
			s.pending = s.pending[1:]
			s.work += pointWork
		case !s.sown:
			s.sow()
			s.sown = true
		case !s.started:
			s.floodToStart()
		default:
			s.expand()
		}
	}
	work, s.work = s.work, 0
	return work
}

// floodToStart takes the flood a little nearer to the start. If it runs dry, no hull of this width has a path.
func (s *search) floodToStart() {
	x, y := s.index(s.start.Pos)
	home := s.cell(x, y)
	// The hull stands here, however near the obstacles are.
	for _, step := range neighbours {
		beside := s.cell(x+step.x, y+step.y)
		beside.penalty = min(beside.penalty, squeezed)
	}
	home.penalty = min(home.penalty, squeezed)
	if !s.settle(home, 100) {
		s.finished = s.open.size == 0
		return
	}
	s.started = true
	s.nodes = append(s.nodes, node{Pose: s.start, angle: angleOf(s.start.Facing), toGoal: float64(home.toGoal)})
	s.frontier.push(0, 0)
}

// walledIn reports whether the flood has covered open country and not got to the start. No narrower margin will change that.
func (s *search) walledIn() bool { return !s.started && s.settled > reach*reach/2 }

// key returns the bin of a node. The search expands one node in each bin.
func (s *search) key(n *node) uint32 {
	perMetre, perTurn, level := 0.7, 32.0, uint32(0)
	if n.fine {
		perMetre, perTurn, level = 2, 256, 1
	}
	x, y := uint32((n.Pos.X-s.corner.X)*perMetre), uint32((n.Pos.Y-s.corner.Y)*perMetre)
	heading := uint32(int(math.Floor(n.angle/(2*math.Pi)*perTurn+0.5))) % uint32(perTurn)
	return level<<31 | x<<20 | y<<10 | heading
}

func (s *search) isClosed(n *node) bool {
	_, closed := s.closed[s.key(n)]
	return closed
}

// expand takes the most promising node, and if the move to it is free, ends the search there or adds the nodes beyond it.
func (s *search) expand() {
	if s.frontier.size == 0 || s.expansions == maxExpansions {
		s.finished = true
		return
	}
	id := s.frontier.pop()
	n := s.nodes[id]
	s.work += cellWork
	if s.isClosed(&n) {
		return
	}
	s.nearby = s.around(s.nearby[:0], n.Pos, s.Radius()+longStep/2+1.5*(s.margin+manPad))
	s.work += cellWork + len(s.nearby)/6
	if n.move != nil && s.collides(&n) {
		return
	}
	s.closed[s.key(&n)] = struct{}{}
	s.expansions++
	s.work += expansionWork
	fine := s.hemmedIn(n.Pose)
	if n.move != nil && s.ends(&n) {
		s.finished, s.path = true, s.trace(id)
		return
	}
	moves := s.longMoves
	if fine {
		moves = s.shortMoves
	}
	for i := range moves {
		s.follow(id, &moves[i], fine)
	}
}

// collides reports whether the move to a node touches anything in nearby.
func (s *search) collides(n *node) bool {
	if s.touches(n.Pose, n.travelled, s.nearby) {
		return true
	}
	halfway := s.nodes[n.parent].then(n.move.poses[0])
	return s.touches(halfway, n.travelled-math.Abs(n.move.length)/2, s.nearby)
}

// hemmedIn reports whether a hull has so little room that it needs short moves:
// something in nearby is against one side, or close on two opposite sides.
func (s *search) hemmedIn(at Pose) bool {
	const near = 1.5
	var left, right, front, back bool
	for i := range s.nearby {
		x, y := at.Locate(s.nearby[i].pos)
		end, side := math.Abs(x)-s.Length/2, math.Abs(y)-s.Width/2
		switch {
		case end < 0 && side < s.margin:
			return true
		case end < 0 && side < near:
			left, right = left || y > 0, right || y < 0
		case side < s.margin && end < longStep+s.margin:
			front, back = front || x > 0, back || x < 0
		}
	}
	return left && right || front && back
}

// ends reports whether a path can end at a node. It must not end backwards, or the driver would start with a jolt.
func (s *search) ends(n *node) bool {
	if n.move.length < 0 || !s.cell(s.index(n.Pos)).nearGoal {
		return false
	}
	facing, ok := s.accepts(n.Pos)
	return ok && (facing == game.Vec{} || facing.Dot(n.Facing) > math.Cos(maxSkew))
}

// follow adds the node that a move leads to.
func (s *search) follow(parent int, m *move, fine bool) {
	from := &s.nodes[parent]
	n := node{Pose: from.then(m.poses[1]), angle: from.angle + m.turn, travelled: from.travelled + math.Abs(m.length), parent: parent, move: m, fine: fine}
	if !s.within(n.Pos, reach) || s.isClosed(&n) {
		return
	}
	c := s.cell(s.index(n.Pos))
	n.cost = from.cost + m.cost*s.weightAt(n.Pose) + m.costAfter(from.move)
	n.toGoal = from.toGoal + 2*m.cost
	astray := math.Pi / 2
	if c.penalty != lethal && s.settle(c, 200) {
		n.toGoal = float64(c.toGoal)
		astray = angleBetween(n.angle, float64(c.downhill)*2*math.Pi/256)
	}
	s.frontier.push(n.cost+greed*(n.toGoal+astray*s.turnRadius()*turnShare), len(s.nodes))
	s.nodes = append(s.nodes, n)
}

// weightAt returns the cost of a metre for a hull at a pose: the most under its middle and its ends.
func (s *search) weightAt(at Pose) float64 {
	end := max(s.Length-s.Width, 0) / 2
	return max(s.cell(s.index(at.Pos)).weight(), s.cell(s.index(at.At(end, 0))).weight(), s.cell(s.index(at.At(-end, 0))).weight())
}

// trace returns the path from the start to a node.
func (s *search) trace(id int) Path {
	var path Path
	for n := &s.nodes[id]; n.move != nil; n = &s.nodes[n.parent] {
		path = append(path, n.Pose, s.nodes[n.parent].then(n.move.poses[0]))
	}
	path = append(path, s.start)
	slices.Reverse(path)
	return path
}
