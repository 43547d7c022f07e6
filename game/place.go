package game

// MaxPlaces is how many trouble spots an engine remembers, and a world may bring.
const MaxPlaces = 256

// Place is a trouble spot: somewhere that has trapped vehicles. A host may keep
// an engine's trouble spots and hand them to the next mission on the same map.
type Place struct {
	Pos Vec `json:"pos"`
	// Cause is CauseObstacle, CauseBellied, CauseFlipped or CauseWater; CauseObstacle if empty.
	Cause string `json:"cause,omitzero"`
	// Count is how many vehicles it has trapped; 1 if zero.
	Count int `json:"count,omitzero"`
	// Age is the game time since it last trapped one, in seconds. In a world it is the age at the first frame.
	Age float64 `json:"age,omitzero"`
	// Round leads from Pos to a point beside it by which a vehicle got round. It is zero if none has.
	Round Vec `json:"round,omitzero"`
}
