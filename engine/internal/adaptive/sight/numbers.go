package sight

// Distances are in metres, times in seconds, and speeds in metres a second.

// The work that all vehicles share.
const (
	// The planners may do stepWork in a step on average, less teamWork for each
	// team that the step must also watch, but at least minWork. What a step leaves
	// is saved, for savedSteps and up to maxWork. The unit is the planner's, so 20,000 is about 1 ms.
	stepWork, teamWork, minWork, maxWork = 60_000, 54, 7_000, 80_000
	savedSteps                           = 3
	// taskWork is for gathering what a search starts from, with one more unit for every ten vehicles of the frame.
	taskWork = 500
	// workPerTurn is what one planner may do before the next has its turn. Most tows need less in all.
	workPerTurn = 80_000
	// maxPendingRays bounds the rays that a machine has been asked for and has not answered.
	// The game casts about 200 a second. A probe counts as at least minProbeRays.
	maxPendingRays, minProbeRays = 1024, 16
)

// Probes.
const (
	// A probe is lost if it has no answer after probeSecs and probeFrames. While
	// its machine goes on answering others, it has up to busyProbeSecs.
	probeSecs, probeFrames, busyProbeSecs = 10.0, 3, 30.0
	// A job ends when its probe has been lost twice, refused three times, or put off as busy twelve times.
	lostFault, refusedFault, busyFault, maxProbeFaults = 6, 4, 1, 12
	// abandonSecs is how long a job that is not ticked keeps its place in a queue.
	abandonSecs = 15.0
)

// Looking.
const (
	// contactGap is the most between a bumper and what it presses on. A car bounces back about half a metre.
	contactGap = 0.8
	// closeGap is how far short of an obstacle a driver may stop for it.
	closeGap = 4.0
	// yieldRange is how far ahead of the bumper a man or a moving vehicle is a reason to wait.
	yieldRange = 8.0
	// wayRange is how far along his way a look goes, and waySide how far beside the hull.
	wayRange, waySide = 25.0, 1.5
	// MovingSpeed tells a vehicle that is on its way from one that stands or creeps.
	MovingSpeed = 1.0
	// hitSlack is how far outside a vehicle's stated size a ray may meet it.
	hitSlack = 0.6
	// sampleLag is the most time between a ray and the sample of the vehicle that it met.
	sampleLag = 2.0
)

// Towing.
const (
	// towSpeed and maxTowLength are the most that a host takes, less a little for rounding.
	towSpeed, maxTowLength = 6.0, 148.0
	// minTowSpeed is the slowest that a tow goes to keep behind another.
	minTowSpeed = 2.0
	// A path is stale if the hull is maxDrift from its start, or has turned so far that the cosine is under minAlignment.
	maxDrift, minAlignment = 2.0, 0.9
	// rejoinLeeway is how far from such a path the next may go with no more rays. It grows by as much each time.
	rejoinLeeway = 3.0
	// commandLag is the least time that a host takes to start on a command.
	commandLag = 0.3
	// staleSecs is how much older than the news of a tow's end a sample may be, and still show where the hull stopped.
	staleSecs = 0.5
	// maxSetbacks is how many tows in a row may be blocked or refused.
	maxSetbacks = 4
	// maxWaitSecs is how long a tow waits for men and vehicles to get out of its way, trying again every retrySecs.
	maxWaitSecs, retrySecs = 40.0, 4.0
	// A vehicle that is freeDistance from where it stood, and at freeSpeed, needs no tow.
	freeDistance, freeSpeed = 12.0, 2.5
	// neighbourRange is how far off other vehicles are planned round, and maxNeighbours how many of them.
	neighbourRange, maxNeighbours = 80.0, 24
	// Two that move keep passingGap apart, even if one is headway early or late.
	passingGap, headway = 0.5, 2.0
	// lingerSecs is how long a vehicle is expected to stand where a tow or a teleport has left it.
	lingerSecs = 4.0
	// leavingSecs is how long after its tow a vehicle counts as about to drive on.
	leavingSecs = 30.0
	// A hull is planned for as at least minLength by minWidth.
	minLength, minWidth = 2.0, 0.8
)

// The memory of sites.
const (
	// siteSecs is how long what rays have met is trusted, and maxSites how many sites are kept.
	siteSecs, maxSites = 240.0, 128
	// siteRange is how near to a site a vehicle must be to use it.
	siteRange = 50.0
	// teammateSecs is how long a follower waits for a teammate's tow to be planned.
	teammateSecs = 12.0
	// boxGrowth is how fast the circle grows within which vehicles are towed to let out one that is boxed in.
	boxGrowth = 1.5
	// gaveUpAdvance is how far a driver is towed who has given up with nothing near him. What he finds no path through is farther on.
	gaveUpAdvance = 50.0
	// A vehicle that needs a tow within relapseRange of the end of its last is towed relapseAdvance farther each time.
	relapseRange, relapseAdvance = 25.0, 25.0
)

// Teleports.
const (
	// eyeHeight is a standing player's.
	eyeHeight = 1.7
	// peekRange is how near to a player something must be to be no cover. He can look round it.
	peekRange = 2.0
	// playerDrift is how far a player may move before his line must be probed again.
	playerDrift = 15.0
	// maxWatchers is how many players in range make a teleport count as seen without a ray.
	maxWatchers = 36
	// landingRunOut is the free ground that a landing needs ahead of it.
	landingRunOut = 10.0
	// roofHeight is where a ray starts that looks for a roof over a landing.
	roofHeight = 20.0
	// pairRange is how far from a landing the rays start that tell whether it is inside something too tall for those.
	pairRange = 40.0
	// landingRays is about how many rays a teleport asks for at a time.
	landingRays = 96
)
