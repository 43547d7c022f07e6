package game

// Ray is a line for the host to cast, from its first position to its second.
type Ray [2]Vec

// MaxRays is how many rays a host is asked to cast for one vehicle in a frame.
const MaxRays = 256

// Probe is the host's answer to a [DoProbe] command.
type Probe struct {
	// ID is the command's.
	ID   int   `json:"id"`
	Hits []Hit `json:"hits,omitempty"`
}

// Hit is the first thing that a ray met. A ray may also have a [HitWater],
// which does not stop it.
type Hit struct {
	// Ray is an index into the command's Rays.
	Ray int `json:"ray"`
	// At is the distance from the ray's start, in metres on the map.
	At   float64 `json:"at"`
	What HitKind `json:"what"`
}

// HitKind is the kind of thing that a ray met.
type HitKind string

// The kinds of hit.
const (
	HitSolid   HitKind = "solid"
	HitVehicle HitKind = "vehicle" // a wreck too
	HitMan     HitKind = "man"
	HitGround  HitKind = "ground"
	HitWater   HitKind = "water" // too deep to drive through
)

// Size is the length and width of a hull in metres, about its position.
type Size struct{ Length, Width float64 }
