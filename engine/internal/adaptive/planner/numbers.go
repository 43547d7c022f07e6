package planner

import "math"

// Distances are in metres and angles in radians.

// The room that a hull is given.
const (
	// roomyMargin is kept round the hull. It covers the rounding of a host's
	// hits and what a corner sweeps between two poses.
	roomyMargin = 0.35
	// tightMargin takes its place once no path has been found with it.
	tightMargin = 0.15
	// manPad and waterPad are kept on top of the margin. A man may take a step,
	// and a host looks for water only every metre or so along a ray.
	manPad, waterPad = 1.2, 0.3
	// comfort is how far from the hull's side an obstacle still makes a path
	// dearer. A wall may go on this far past its last hit.
	comfort = 3.2
	// A hull that starts against a wall cannot turn away without its tail
	// swinging in. It may come scrape nearer for its own length, and must then
	// gain peelRate for each metre until it has its margin.
	scrape, peelRate = 0.08, 0.03
	// maxWedge is the share of its width by which a hull may start inside something, and still be worked free.
	// The game lets a tank grind into a wall, and a host may overstate a size.
	maxWedge = 0.3
	// bumperDepth is how far inside a hull's stated length its real bumper may be.
	bumperDepth = 1.2
)

// The search.
const (
	// reach is how far from its start a path may go.
	reach = 116
	// radiusSlack keeps a turn inside the host's limit, a radius of one hull's length, in spite of rounding.
	radiusSlack = 1.06
	// minRadius is the tightest turn of any hull on wheels.
	minRadius = 4.0
	// longStep and shortStep are the lengths of a move in the open and between walls.
	longStep, shortStep = 1.9, 1.0
	// trimTurn is the slight turn that lines a hull up with an alley.
	trimTurn = math.Pi / 180
	// spinTurn is a tank's move on the spot, and spinCost what it counts as in metres.
	spinTurn, spinCost = 15 * math.Pi / 180, 1.5
	// reverseCost multiplies a move backwards. cuspCost is added for a change
	// of direction, and steerCost for a change of steering.
	reverseCost, cuspCost, steerCost = 1.25, 3.0, 0.3
	// greed weights the heuristic. A path a little longer costs the vehicle less than a search of several frames.
	greed = 1.7
	// turnShare is the part of a turn's arc that the heuristic expects to bring a hull no nearer to its goal.
	turnShare = 0.7
	// maxExpansions ends a search that is getting nowhere.
	maxExpansions = 6000
	// maxRounds bounds the times that a planner asks for rays. After choosyRounds the least run-out will do.
	maxRounds, choosyRounds = 36, 9
	// maxPoints bounds a map, whatever a host answers.
	maxPoints = 6000
)

// Where a path may end.
const (
	// minAdvance is the least distance along the way. A driver ignores a point within 9 m.
	minAdvance = 12.0
	// obstacleWindow is how far along the way an obstacle may be what stopped the driver, and columnWindow the last of a column.
	obstacleWindow, columnWindow = 30.0, 55.0
	// maxChain is how far beyond that obstacle others still count as part of it.
	maxChain = 45.0
	// narrowSide is the room beside the hull below which a driver may find no path.
	narrowSide = 2.5
	// goalDepth and goalSide are the length and half width of the stretch of the way in which goals lie.
	goalDepth, goalSide = 60.0, 20.0
	// sideCost is what a metre beside the way counts as. The driver makes it up faster than a tow.
	sideCost = 0.6
	// roomyRunOut is the free ground that the driver needs ahead of him, and tightRunOut the least.
	roomyRunOut, tightRunOut = 14.0, 4.0
	// lookAhead is how far along his way a driver aims.
	lookAhead = 15.0
	// maxSkew is how far the hull may face from where the driver aims.
	maxSkew = 20 * math.Pi / 180
	// arrival is how near the end of his way a driver counts as there.
	arrival = 8.0
)

// The rays.
const (
	// LowRay is the height of most rays: over a kerb, and under the top of a low wall.
	LowRay = 0.45
	// HighRay is the height of a barrier or a truck's bed.
	HighRay = 1.3
	// laneGap is the most between two rays along a path. A man does not fit through it.
	laneGap = 0.47
	// maxLane is the longest such ray. A longer one would meet the ground on a crest, or pass over a wall in a dip.
	maxLane = 12.0
	// laneTolerance is how far such a ray may cut a bend.
	laneTolerance = 0.25
	// maxCheckRays is how many such rays are cast with no first try along the middle.
	maxCheckRays = 200
	// steepRay is the length of a low ray that meets the ground only where no vehicle can drive.
	steepRay = 3.0
	// toothGap is the distance between parallel rays that feel along a wall. No car fits through it.
	toothGap = 2.4
	// maxJoin is the widest gap between the hits of neighbouring rays that is taken for wall.
	maxJoin = 2.9
	// pointGap is the distance between the points that stand for a wall.
	pointGap = 0.5
	// surveyRange is how far the first rays go, and fanRays how many of them go out from the hull.
	surveyRange, fanRays = 30.0, 20
	// sideRange is how far those go that lie across the way, and surveyGap the distance between parallel ones.
	// A wall at 45 degrees then has its hits joined.
	sideRange, surveyGap = 22.0, 2.0
	// shoreRange is how far from a hull in the water the shore is looked for, by shoreRays rays.
	shoreRange, shoreRays = 40.0, 24
	// wetRounds is how many rounds a hull in the water waits for a path to its way, before any shore will do.
	wetRounds = 8
)

// The work of each step, in units of about 50 ns on a server's core.
const (
	cellWork, pointWork, goalWork, expansionWork = 3, 18, 20, 40
	// setupWork is for starting a search, and pathWork for laying the rays along its path.
	setupWork, pathWork = 1000, 1000
)
