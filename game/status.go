package game

// Status is what the engine makes of one vehicle.
type Status struct {
	// Vehicle and Team are IDs.
	Vehicle string `json:"vehicle"`
	Team    string `json:"team"`
	State   State  `json:"state"`
	// Cause is that of the incident under way, or of the suppression. It is empty if there is neither.
	Cause string `json:"cause,omitzero"`
	// Since is the game time at which the vehicle stopped making progress, if it has a Cause.
	Since float64 `json:"since,omitzero"`
	// Remedy is the one last tried in this incident.
	Remedy Remedy `json:"remedy,omitzero"`
	// Path is the way along which that remedy takes the vehicle, if it has one.
	Path []Vec `json:"path,omitempty"`
}

// State is the stage that a watched vehicle is in.
type State string

// The states.
const (
	StateIdle       State = "idle"       // it does not mean to move
	StateStarting   State = "starting"   // it has been given time to set off
	StateDriving    State = "driving"    // it is making progress
	StateSuppressed State = "suppressed" // it has a good reason to stand, such as a queue or a fight
	StateRecovering State = "recovering" // it is stuck, and remedies are being tried
	StateResting    State = "resting"    // every remedy has failed, and they will be tried again later
)

// Remedy is a way of freeing a vehicle.
type Remedy string

// The remedies.
const (
	RemedyReplan     Remedy = "replan"
	RemedyPush       Remedy = "push"
	RemedyDetour     Remedy = "detour"
	RemedyReroute    Remedy = "reroute"
	RemedyTow        Remedy = "tow"
	RemedyTeleport   Remedy = "teleport"
	RemedyRight      Remedy = "right"
	RemedySwapDriver Remedy = "swap-driver"
	RemedyRemount    Remedy = "remount"
)
