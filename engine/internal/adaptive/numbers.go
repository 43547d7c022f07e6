package adaptive

// The numbers of the policy that are not settings. Those of how progress is
// measured, and of places, are at the top of their packages.

// Samples.
const (
	samplePeriod = 0.75 // s; makes every frame rate above one a second look alike
	usualGap     = 12   // s; a longer gap between samples is a pause, unless the host makes a habit of it
	maxGap       = 130  // s; a longer gap is always a pause
	habitDecay   = 0.95 // the share of a long gap that is still remembered one sample later
)

// Meaning to move.
const (
	newGoal       = 30  // m; how far a goal must move to be another
	newGoalPeriod = 40  // s; keeps a host that changes the goal all the time from buying time for ever
	formation     = 100 // m; how far from its leader a vehicle may park
	parkingGap    = 25  // m; a vehicle that stops with no more room before it than this, behind one that has arrived, has arrived too; twice that in a team
	townCentre    = 50  // m; how near its town a team has surely parked on purpose
	underWaySpeed = 2   // m/s; a vehicle that keeps this up has set off
	columnSecs    = 40  // s; how long after its own time to set off a vehicle may wait for its turn
)

// Evidence.
const (
	budge         = 1.5     // m; how far a vehicle must move to show that it can
	settleSecs    = 3       // s; a car may roll back onto its wheels, and a seat is empty while two men change places
	footHalts     = 4       // times HALT_SECS; men on foot stop and look about
	followerHalts = 1.6     // times HALT_SECS; a follower's halts come on top of his leader's
	edgingHalts   = 0.2     // times HALT_SECS; a driver who stops while edging round an obstacle has met more of it
	replanSecs    = 13      // s beyond a halt; real drivers halt so long about three times an hour, and a replan does no harm
	forceSecs     = 40      // s beyond a halt; real drivers halt so long about once an hour
	creepShare    = 2.0 / 3 // of the time for which a vehicle has been slow; in that much, the last, it was not still braking
	rolling       = 0.7     // the cosine of the widest angle between a hull and the way that its wheels take it
	restlessSecs  = 25      // s; a vehicle that keeps creeping or shuffling so long has not parked
	leaning       = 25      // degrees; how much farther than the ground a vehicle on its wheels may lean
	pivotRate     = 3       // degrees/s; a hull that turns faster is turning round; a creep is slower
	maxOrbits     = 2       // laps of its goal; no healthy driver was seen to make more
	homing        = 0.8     // the cosine of the widest angle at which a vehicle is making for its town
	strayWidth    = 800     // m; how far from its route a vehicle has left it. The game may know a better road nearer than that
)

// Suppression.
const (
	boardingSecs   = 30  // s; how long a vehicle waits for the next of its men
	suppressionLog = 600 // s; the least time between two lines on the same suppression of a team
	queuePatience  = 5   // times WAIT_SECS; how long the first of a queue may stand
	convoyGap      = 20  // m; the room that a driver may wait for the one ahead to make
	convoyReach    = 200 // m; how near another vehicle must be to count as travelling with it
	lane           = 4   // m; how far to one side a vehicle or a player is still in the way
	yieldReach     = 20  // m; how far before a player or an oncoming vehicle a driver stops
)

// Incidents and ladders.
const (
	relapseReach = 50  // m; a fault this near the last, and
	relapseSecs  = 300 // s; this soon after it, is the same one
	clearance    = 20  // m; how far past an obstacle, or on from a landing, a vehicle must get
	firstRest    = 15  // s; the rest after the first retry cycle. Each is three times the last
	maxRest      = 480 // s
	maxRetries   = 4   // how often the first cycle repeats what the host refused; a later one does so once
	drivingSecs  = 150 // s; how long a cycle may spend on driving before a teleport has its turn
	owedPeriod   = 3   // s; between tries of a teleport that players have held back
	// Each agent's commands come from a token bucket, which allows under 150 in any half hour.
	bucketSize    = 62 // commands
	bucketReserve = 20 // commands; by how many a last resort may overdraw it
	refillSecs    = 30 // s for each command
)

// Remedies.
const (
	pushGain    = 4       // m; about how far a push takes a vehicle
	slowHost    = 2.5     // s; a time between samples in which a driver undoes a push
	maxPushGain = 5.0 / 3 // times RECOVERY_REVERSE_SPEED; the hardest push on such a host
	pushMargin  = 0.2     // m; the least gap between the side of a pushed hull and another
	sweepSteps  = 32      // points at which a push is checked; under a metre apart for any speed that makes sense
	manWidth    = 3       // m; the room that a man is given
	standOff    = 6       // m; a way round leaves the way so far short of the obstacle,
	roundDepth  = 18      // m; and keeps to its side for so far past it
	narrow      = 2.5     // m; how far to either side a vehicle gets where there is no room to turn
	deadEnd     = 30      // m; the depth of the deepest pocket that a driver is asked to back out of
	kerb        = 5       // m; how far from the middle of a street a vehicle squeezes by
	alley       = 60      // m; how far back a vehicle first goes to give way in an alley
	layBy       = 10      // m; how far from the middle of a road a vehicle stands aside
	giveWaySecs = 60      // s; how long it stands there
	moveSecs    = 6       // s; how long a driver has to set out on a move order before he is asked again
	moveReach   = 7       // m; how near its point a move order is done
	noPathSecs  = 16      // s; a driver with no path gives up after three tries 5 s apart
	maxNudges   = 4       // orders to a team that has stopped short of its town
	strainSecs  = 10      // s; a driver who has not budged this long after a nudge is not just setting off
	strainTurn  = 0.25    // degrees; a vehicle that is wedged may still turn so far, and one that is parked does not
)

// Teleports.
const (
	elbowRoom   = 10 // m; the distance that a landing needs from any vehicle
	maxRoom     = 50 // m; and the most that long hulls need
	stride      = 30 // m; how far a teleport goes over open ground
	shore       = 20 // m; how near to known water a spot off the road may be
	maxTried    = 32 // landings that an incident remembers having tried
	fatalSecs   = 20 // s; a vehicle that dies this soon after landing was killed by the spot
	maxFatal    = 64 // such spots that are remembered
	fatalRadius = 20 // m; how far from one the next landing must be
)

// Routes.
const (
	onRoad      = 12   // m; how far from the middle of a road a vehicle is still following it
	aimAhead    = 500  // m; how far along its team's path a stuck vehicle is making for
	sharpBend   = 0.85 // the cosine of the least turn that a way round may not cut
	routeGap    = 200  // m; the least distance between the points of a route,
	tightGap    = 75   // m; and that near a trap
	lookGap     = 50   // m; how often a team whose way is guessed looks ahead,
	horizon     = 1500 // m; and how far
	vergeNotice = 300  // m; how near a trap such a team is sent round on the verge
	orderPeriod = 5    // s; the least time between two orders that the host's wishes bring about
)

// The work of one frame, so that hundreds who stop or set out at once are spread over several.
const (
	maxStalls     = 256    // agents whose stop may be noticed, for each of which the neighbours are searched
	maxClimbs     = 32     // agents that may start a remedy
	maxDispatches = 200    // teams that may be sent to a town
	maxNeighbours = 16     // vehicles that are looked at round a spot; it bounds the work in a heap
	routeRefill   = 500    // road nodes; the refill rate of the token bucket for routes,
	urgentRefill  = 2500   // road nodes; and of that for stuck vehicles
	searchBucket  = 8000   // road nodes; the size of each. A search may overdraw it
	longSearch    = 30_000 // road nodes for a whole route
	shortSearch   = 400    // road nodes for the way on from a spot
)

// Looking.
const (
	lookSecs      = 2   // s; how long a vehicle must be slow before it is looked at
	lookPeriod    = 10  // s; between looks at one that stays where it is, and between tries of a teleport that was seen
	setOffMetres  = 20  // m; farther than a driver shuffles as he turns round
	heldUpSecs    = 10  // s; how long a vehicle must stand just short of an obstacle; hardly any healthy halt is longer
	sightlessSecs = 120 // s; between looks that the host refuses or loses
	freshLooks    = 4   // looks in one area, after which they are a lookPeriod apart even if it moves
	followSpeed   = 3.5 // m/s; the fastest that a vehicle may be taken in tow
	landings      = 12  // spots that a teleport probes
)
