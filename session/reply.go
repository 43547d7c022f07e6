package session

import "github.com/winch/winch/game"

// Reply is an answer as a host gets it. Read one with [Reader.ReadReply], or with encoding/json.
type Reply struct {
	// World is the world's name, in the answer to a world.
	World game.Opt[string] `json:"world,omitzero"`
	// T is the frame's time, in the answer to a frame.
	T game.Opt[float64] `json:"t,omitzero"`
	// Commands are to be carried out in order.
	Commands []game.Command `json:"commands,omitempty"`
	Log      []LogLine      `json:"log,omitempty"`
	// Error says why the host's line could not be used. That line has changed nothing.
	Error string `json:"error,omitzero"`
}

// LogLine is a line for the host to write in one machine's log. Package rpt parses it.
type LogLine struct {
	Machine string `json:"machine"`
	Line    string `json:"line"`
}
