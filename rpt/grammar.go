package rpt

import "github.com/winch/winch/game"

const (
	bySide   = "AICOMSTAT|v2|EVENT|{side}|{min}|"
	bySideID = "AICOMSTAT|v2|EVENT|{sideID}|{min}|"
	sentence = "[AICOM INFORMATION] winch: [{side}] team [{team}] "
	debug    = "[AutoFlip DEBUG] winch: player [{player}] "
)

// A form selects a template: a kind of event, or one reason for that kind.
type form struct {
	kind   game.EventKind
	reason string
}

// grammar has a template for every line, by which it is both written and read.
// A name in braces is one of the values in values.go. With a plus before it,
// it is a field that winch adds to the line, and only if the value is not empty.
var grammar = map[form]string{
	{kind: game.EventStuck}:  "STUCKSTAT|v1|{side}|{min}|stuck|leader={class}|distStart={moved}|distTgt={dist}|reissue|strike={tier}{+team}",
	{kind: game.EventParked}: "STUCKSTAT|v1|{side}|{min}|uncap-parked|leader={class}|distTgt={dist}|cappasses={count}|strike={tier}{+team}",

	{kind: game.EventStrike}:         bySide + "UNSTUCK_STRIKE|team={team}|tier={tier}{+vehicle}{+remedy}",
	{kind: game.EventOrderPublished}: bySide + "CAPTURE_TRACE|ORDER_PUBLISHED|team={team}|mode={mode}|town={town}|dist={dist}|route={count}|strike={tier}",
	{kind: game.EventDispatch}:       bySide + "ASSAULT_DISPATCH|team={team}|town={town}|dist={dist}|reissue={reissue}",
	{kind: game.EventArrived}:        bySide + "ASSAULT_ARRIVED|team={team}|town={town}|dist={dist}|elapsed={elapsed}",
	{kind: game.EventStranded}:       bySide + "ASSAULT_STRANDED|team={team}|town={town}|dist={dist}|elapsed={elapsed}|moved={moved}|stuck={stuck}",
	{kind: game.EventOrbiter}:        bySide + "ORBITER_STUCK|team={team}|town={town}|dist={dist}|strike={tier}",
	{kind: game.EventSideBlacklist}:  bySide + "SIDE_BLACKLIST|town={town}|abandons={count}|cooldown={cooldown}",
	{kind: game.EventRecycle}:        bySide + "RECYCLE_FLAG|team={team}|failedjourneys={count}|reason={reason}",
	{kind: game.EventWedgeRelease}:   bySide + "WEDGE_RELEASE|team={team}|mode={mode}|moved={moved}",
	{kind: game.EventCause}:          bySide + "STUCK_CAUSE|team={team}|cause={reason}|pos={pos}|class={class}{+vehicle}{+met}{+stood}",
	{kind: game.EventFreed}:          bySide + "STUCK_FREED|team={team}|cause={reason}|elapsed={elapsed}{+vehicle}{+remedy}",
	{kind: game.EventEnded}:          bySide + "STUCK_ENDED|team={team}|cause={reason}|elapsed={elapsed}{+vehicle}",
	{kind: game.EventMode}:           "AICOMSTAT|v1|EVENT|{onServer}|{min}|WINCH_MODE|mode={reason}",
	{kind: game.EventTotals}:         "WASPSCALE|v2|{min}|map={world}|disp={dispatches}|arrv={arrivals}|recov={recoveries}{+teamSecs}",

	{kind: game.EventAbandon}:                    bySide + "TARGET_ABANDON|team={team}|town={town}|cooldown={cooldown}",
	{game.EventAbandon, game.ReasonUncapturable}: bySide + "TARGET_ABANDON|team={team}|town={town}|reason={reason}|cooldown={cooldown}",
	{game.EventAbandon, game.ReasonStallAdvance}: bySide + "TARGET_ABANDON|team={team}|town={town}|reason={reason}|onGoto={elapsed}|cooldown={cooldown}",

	{kind: game.EventOrderAccept}:   bySideID + "CAPTURE_TRACE|ORDER_ACCEPT|team={team}|seq={seq}|mode={mode}|dist={dist}",
	{kind: game.EventRallyFallback}: bySideID + "RALLY_FALLBACK|team={team}|seq={seq}|dist={dist}",
	{kind: game.EventFired}:         bySide + "UNSTUCK_FIRED|team={team}|tier={tier}{+vehicle}{+remedy}",
	{kind: game.EventNoRoad}:        bySide + "UNSTUCK_NOROAD|team={team}|tier={tier}",
	{kind: game.EventAutoFlip}:      "AICOMSTAT|v1|EVENT|{onServer}|{min}|AUTOFLIP|righted={class}{+vehicle}",

	// Operators search for the words in capitals and the hyphenated ones after them.
	{kind: game.EventWatchdog}:     sentence + "WEDGE-WATCHDOG released it from {mode}, where it had moved {moved} m.",
	{kind: game.EventDriverSwap}:   sentence + "RECOVERY_V2 dead-driver swap: a crewman takes the wheel.",
	{kind: game.EventReversePulse}: sentence + "RECOVERY_V2 reverse-pulse + lane-flip at tier {tier}.",
	{kind: game.EventHullPlaced}:   sentence + "TIER3 teleport-nudge: hull sent {moved} m to a road at tier {tier}.",
	{kind: game.EventLeaderPlaced}: sentence + "TIER3 teleport-nudge: leader sent {moved} m to a road at tier {tier}.",
	{kind: game.EventHop}:          sentence + "TIER3 hop at tier {tier}, since a player is near.",
	{kind: game.EventHeldBack}:     sentence + "waits to move its {class}, since a player is near.",
	{kind: game.EventRoutedRound}:  sentence + "is routed round the trap at {pos}.",
	{kind: game.EventFlipTracking}: debug + "is tracking a flipped {class}.",
	{kind: game.EventFlipRighted}:  debug + "has righted a {class}.",

	{game.EventHullPlaced, game.ReasonStep}:   sentence + "TIER3 teleport-nudge: hull sent {moved} m over open ground at tier {tier}.",
	{game.EventLeaderPlaced, game.ReasonStep}: sentence + "TIER3 teleport-nudge: leader sent {moved} m over open ground at tier {tier}.",
}
