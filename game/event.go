package game

// Event is something that the engine noticed or did: one line of a machine's
// log, which package rpt words. Which fields it uses depends on Kind.
type Event struct {
	Kind EventKind
	// T is the game time.
	T float64
	// Machine is the one in whose log it belongs.
	Machine string

	Side Side
	// Team is the team's name and TeamID its ID.
	Team, TeamID string
	Town         string
	// Class is the leader's, or the vehicle's in an event about a vehicle.
	Class  string
	Player string
	Mode   string
	Reason string

	// Vehicle is the ID of the vehicle, in the adaptive policy's events about one.
	Vehicle string
	// Remedy is the one that is tried, or in EventFreed the last that was.
	Remedy Remedy
	// Met is what a probe found in the vehicle's way, in EventCause.
	Met HitKind

	// Pos is where the vehicle is, in an event that names a cause.
	Pos Vec

	// Dist is the distance to the target or goal, and Moved that from the
	// place where the team was last seen to make progress.
	Dist, Moved float64
	// Elapsed and Cooldown are in seconds. In EventCause, EventFreed and EventEnded,
	// Elapsed counts from when the vehicle stopped making progress. In the adaptive
	// policy's EventTotals it is the time watched, summed over the teams.
	Elapsed, Cooldown float64
	// Tier is the team's strikes, or the tier of its order.
	Tier int
	Seq  int
	// Count is whatever the Kind counts.
	Count          int
	Reissue, Stuck bool
	// NamesTeam has a STUCKSTAT line name its team, which the mission's own does not.
	NamesTeam bool

	// World and the totals belong to EventTotals.
	World                            string
	Dispatches, Arrivals, Recoveries int
}

// EventKind is the kind of an event.
type EventKind string

// What the commander logs, on the server.
const (
	EventStuck          EventKind = "STUCKSTAT:stuck"
	EventParked         EventKind = "STUCKSTAT:uncap-parked" // Count: attempts to capture
	EventStrike         EventKind = "UNSTUCK_STRIKE"
	EventOrderPublished EventKind = "ORDER_PUBLISHED" // Count: nodes of the route
	EventDispatch       EventKind = "ASSAULT_DISPATCH"
	EventArrived        EventKind = "ASSAULT_ARRIVED"
	EventStranded       EventKind = "ASSAULT_STRANDED"
	EventOrbiter        EventKind = "ORBITER_STUCK"
	EventAbandon        EventKind = "TARGET_ABANDON"
	EventSideBlacklist  EventKind = "SIDE_BLACKLIST" // Count: teams that abandoned the town
	EventRecycle        EventKind = "RECYCLE_FLAG"   // Count: failed journeys
	EventWedgeRelease   EventKind = "WEDGE_RELEASE"
	EventTotals         EventKind = "WASPSCALE"
	EventCause          EventKind = "STUCK_CAUSE" // Reason: the cause
	EventFreed          EventKind = "STUCK_FREED" // Reason: the cause
	// EventEnded ends an incident in which the vehicle did not get going: it
	// died, left the frames or lost its goal. Reason is the cause.
	EventEnded EventKind = "STUCK_ENDED"
	// EventMode tells that the engine has begun to only observe, or to act
	// again. Reason is ReasonObserving, ReasonPaused or ReasonActing.
	EventMode EventKind = "WINCH_MODE"
)

// What is logged on the machine where the team or vehicle runs.
const (
	EventOrderAccept   EventKind = "ORDER_ACCEPT"
	EventRallyFallback EventKind = "RALLY_FALLBACK"
	EventFired         EventKind = "UNSTUCK_FIRED"
	EventNoRoad        EventKind = "UNSTUCK_NOROAD"
	EventAutoFlip      EventKind = "AUTOFLIP"
)

// What is logged as a sentence.
const (
	EventWatchdog     EventKind = "watchdog"
	EventDriverSwap   EventKind = "driver-swap"
	EventReversePulse EventKind = "reverse-pulse"
	EventHullPlaced   EventKind = "hull-placed"
	EventLeaderPlaced EventKind = "leader-placed"
	EventHop          EventKind = "hop"
	EventHeldBack     EventKind = "held-back"
	EventRoutedRound  EventKind = "routed-round"
	EventFlipTracking EventKind = "flip-tracking"
	EventFlipRighted  EventKind = "flip-righted"
)

// The values of Event.Reason.
const (
	ReasonUncapturable = "uncapturable"  // of EventAbandon, which has none for a stuck team
	ReasonStallAdvance = "stall-advance" // of EventAbandon
	ReasonStranded     = "stranded"      // of EventRecycle
	ReasonAbandon      = "abandon"       // of EventRecycle
	ReasonStep         = "step"          // of EventHullPlaced and EventLeaderPlaced, with no road to go to
	ReasonObserving    = "observing"     // of EventMode, under the setting OBSERVE
	ReasonPaused       = "paused"        // of EventMode
	ReasonActing       = "acting"        // of EventMode
)

// The causes of a stop, which are the Reason of EventCause and EventFreed.
const (
	CauseObstacle = "obstacle"
	CauseBellied  = "bellied"
	CauseFlipped  = "flipped"
	CauseWater    = "water"
	CauseNoDriver = "no-driver"
	CauseCrew     = "crew-left-behind"
	CauseNoPath   = "no-path"  // the driver has given up
	CauseCreeping = "creeping" // a turn or a reverse in slow motion
	CauseHalted   = "halted"   // the driver stands, and a probe has found nothing in his way
	CauseCircling = "circling"
	CauseOffRoute = "off-route" // it has left the route of its order, and gets ever farther from its goal
	CauseImmobile = "immobile"  // broken or out of fuel, which no remedy cures
	// These are suppressions: good reasons to stand, which open no incident.
	CauseBoarding = "boarding"
	CauseYielding = "yielding" // to a player in the road
	CauseQueueing = "queueing"
	CauseWaiting  = "waiting"
	CauseFighting = "fighting"
	CauseFrozen   = "frozen"
)
