// Package session speaks the protocol between a host and winch: JSON objects,
// one a line. The host sends a world and then frames, and gets a line in
// answer to each.
//
// A server reads with [Reader.Read], runs [Session.Answer] and writes with
// [Writer.WriteAnswer]. A host writes with [Writer.WriteWorld] and
// [Writer.WriteFrame], and reads with [Reader.ReadReply].
package session

import (
	"errors"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// Session answers a host's messages, with a new engine for each world.
type Session struct {
	options engine.Options
	engine  *engine.Engine
}

// New returns a session that has no world yet.
func New(options engine.Options) *Session { return &Session{options: options} }

// Answer is what the engine made of a message.
type Answer struct {
	// World is set if the message was a world, which starts a new mission.
	World *game.World
	// T and the Result are set if it was a frame.
	T float64
	engine.Result
}

// Answer runs the engine on a message. Its error is a *LineError.
func (s *Session) Answer(m Message) (a Answer, err error) {
	switch {
	case m.World != nil:
		var next *engine.Engine
		next, err = engine.New(*m.World, s.options)
		if err == nil {
			s.engine, a.World = next, m.World
		}
	case m.Frame == nil:
		err = errors.New("neither a world nor a frame")
	case s.engine == nil:
		err = errors.New("type: a frame needs a world before it")
	default:
		a.T = m.Frame.T
		a.Result, err = s.engine.Step(*m.Frame)
	}
	if err != nil {
		return Answer{}, &LineError{Line: m.Line, Err: err}
	}
	return a, nil
}

// Engine returns the current mission's engine, or nil before the first world.
func (s *Session) Engine() *engine.Engine { return s.engine }
