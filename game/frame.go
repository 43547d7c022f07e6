package game

// Frame is the whole picture of what is watched at one moment. A team or
// vehicle that is missing from it is gone.
type Frame struct {
	// T is game time in seconds. It never goes back.
	T        float64   `json:"t"`
	Teams    []Team    `json:"teams,omitempty"`
	Vehicles []Vehicle `json:"vehicles,omitempty"`
	Players  []Player  `json:"players,omitempty"`
	Flips    []Flip    `json:"flips,omitempty"`
	// Owners maps each town that changed hands to its new owner.
	Owners map[string]Side `json:"owners,omitempty"`
	// Over ends the game: nothing runs in this frame or any later one.
	Over    bool      `json:"over,omitzero"`
	Refused []Refusal `json:"refused,omitempty"`
	// Roads, if there are any, replace the world's roads from now on. They
	// let a host start before it has surveyed the map.
	Roads []Road `json:"roads,omitempty"`
	// Settings, if there are any, replace the world's settings from now on.
	Settings map[string]any `json:"settings,omitempty"`
	// Probes are the answers to earlier DoProbe commands.
	Probes []Probe `json:"probes,omitempty"`
	// Paused has the engine only observe in this frame, as the setting OBSERVE does in all.
	Paused bool `json:"paused,omitzero"`
	// LeaveAlone has the IDs of vehicles that get no command in this frame. IDs that are not in the frame are ignored.
	LeaveAlone []string `json:"leave_alone,omitempty"`
}

// Team is a group of units under one leader.
type Team struct {
	// ID is the host's name for the team, never used again for another.
	ID string `json:"id"`
	// Name is what logs call it; the ID if empty.
	Name   string `json:"name,omitzero"`
	Side   Side   `json:"side"`
	Leader Leader `json:"leader"`
	// Seen is when the team and its vehicles were sampled; the frame's time if left out.
	Seen Opt[float64] `json:"seen,omitzero"`
	// Machine is where the team runs; Server if empty.
	Machine string `json:"machine,omitzero"`
	// Mode is ModeTowns if empty, except that a team with a Goal, in a world
	// with no towns, is in ModeWaypoint.
	Mode Mode `json:"mode,omitzero"`
	// Target is the town that the host would like it to attack.
	Target string `json:"target,omitzero"`
	// Goal is where it is going in any mode but ModeTowns. In ModeWaypoint it
	// is left out while the team does not mean to move.
	Goal Opt[Vec] `json:"goal,omitzero"`
	// Vehicles are the IDs of its vehicles besides the leader's.
	Vehicles []string `json:"vehicles,omitempty"`
	// Dismounted counts members on foot who have a usable vehicle.
	Dismounted int `json:"dismounted,omitzero"`
	// CapPasses counts its attempts to capture the target.
	CapPasses int  `json:"cappasses,omitzero"`
	Airborne  bool `json:"airborne,omitzero"`
	// Pinned teams get no DoRelease.
	Pinned    bool `json:"pinned,omitzero"`
	PlayerLed bool `json:"player_led,omitzero"`
	// Waiting teams are held on purpose.
	Waiting bool `json:"waiting,omitzero"`
	// Frozen teams are not being simulated by the game.
	Frozen bool `json:"frozen,omitzero"`
	// GaveUp means that its driver has dropped Goal far short of it, or finds no path to it.
	GaveUp bool `json:"gave_up,omitzero"`
}

// Mode is the kind of task that a team has.
type Mode string

// The modes.
const (
	// ModeTowns has the engine pick the team's town and give its orders. Goal is ignored.
	ModeTowns Mode = "towns"
	// ModeDefense is the WASP commander's order to hold Goal.
	ModeDefense Mode = "defense"
	// ModeMove is the WASP commander's order to go to Goal. Other games want ModeWaypoint.
	ModeMove Mode = "move"
	// ModeRally is the WASP commander's order to fall back and gather at Goal.
	ModeRally Mode = "rally"
	// ModeWaypoint means that the host steers the team to Goal, and the engine only frees it.
	ModeWaypoint Mode = "waypoint"
)

// Leader is the unit that leads a team.
type Leader struct {
	Class string `json:"class"`
	Pos   Vec    `json:"pos"`
	// Vehicle is the ID of the vehicle he is in; empty on foot.
	Vehicle string `json:"vehicle,omitzero"`
	// Combat means that he is fighting, and Water that he is in water.
	Combat bool `json:"combat,omitzero"`
	Water  bool `json:"water,omitzero"`
	// Ground is the Z of the terrain's normal under him; 1, level, if left out.
	Ground Opt[float64] `json:"ground,omitzero"`
}

// Vehicle is anything with seats.
type Vehicle struct {
	ID    string `json:"id"`
	Class string `json:"class"`
	// Kind is KindOther if empty.
	Kind VehicleKind `json:"kind,omitzero"`
	Pos  Vec         `json:"pos"`
	// Name is what players call it; the Class if empty.
	Name string `json:"name,omitzero"`
	// Machine is where it runs. If empty, that is its team's machine, or else Server.
	Machine string `json:"machine,omitzero"`
	Vel     Vec    `json:"vel,omitzero"`
	// Dir is where it faces, in degrees clockwise from north.
	Dir float64 `json:"dir,omitzero"`
	// Up is the Z of its up vector; 1, upright, if left out.
	Up Opt[float64] `json:"up,omitzero"`
	// Normal is the terrain's normal under it; level ground if zero.
	Normal Vec `json:"normal,omitzero"`
	// Crew counts the live AI aboard; 1 if left out.
	Crew Opt[int] `json:"crew,omitzero"`
	Dead bool     `json:"dead,omitzero"`
	// Immobile means that it is broken or out of fuel.
	Immobile bool `json:"immobile,omitzero"`
	NoDriver bool `json:"no_driver,omitzero"`
	// Water means that it is in the water, not on a bridge over it.
	Water bool `json:"water,omitzero"`
	// Size is 7 by 3 metres if zero.
	Size Size `json:"size,omitzero"`
	// Damage goes from 0, whole, to 1.
	Damage float64 `json:"damage,omitzero"`
}

// VehicleKind is the broad class of a vehicle.
type VehicleKind string

// The kinds of vehicle.
const (
	KindCar        VehicleKind = "car"
	KindTank       VehicleKind = "tank"
	KindMotorcycle VehicleKind = "motorcycle"
	KindAir        VehicleKind = "air"
	KindShip       VehicleKind = "ship"
	KindOther      VehicleKind = "other"
)

// Player is a person in the game. Headless clients are not players.
type Player struct {
	ID   string `json:"id"`
	Pos  Vec    `json:"pos"`
	Dead bool   `json:"dead,omitzero"`
	// Vehicles are the IDs of the player's own vehicle and of the group's vehicles.
	Vehicles []string `json:"vehicles,omitempty"`
	// Language picks the wording of notices.
	Language string `json:"language,omitzero"`
	// Machine shows the player's notices and gets the debug lines; Server if empty.
	Machine string `json:"machine,omitzero"`
}

// Flip is a player's request to have a vehicle set on its wheels.
type Flip struct {
	Player  string `json:"player"`
	Vehicle string `json:"vehicle"`
}

// Refusal reports a command that the host did not carry out.
type Refusal struct {
	ID     int    `json:"id"`
	Reason string `json:"reason,omitzero"`
}
