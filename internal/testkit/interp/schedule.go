package interp

import (
	"errors"
	"fmt"
)

var errUnscheduled = errors.New("cannot suspend in unscheduled code")

func addScripts(t *Table) {
	Nular(t, "time", func(s *Script) (Value, error) { return Number(s.Machine.now), nil })
	Nular(t, "diag_tickTime", func(s *Script) (Value, error) { return Number(s.Machine.now + s.Machine.Uptime), nil })
	Binary(t, "spawn", func(s *Script, this Value, code *Code) (Value, error) { return s.Machine.Spawn(code, this), nil })
	Unary(t, "execVM", func(s *Script, path String) (Value, error) { return execVM(s, nil, path) })
	Binary(t, "execVM", execVM)
	Unary(t, "scriptDone", func(_ *Script, other *Script) (Value, error) { return Bool(other.done), nil })
	Unary(t, "terminate", func(_ *Script, other *Script) (Value, error) {
		other.killed = true // as in the game, it ends when the scheduler next comes to it
		return nil, nil
	})
	Unary(t, "sleep", sleep)
	Unary(t, "waitUntil", waitUntil)
}

func execVM(s *Script, this Value, path String) (Value, error) {
	code, err := s.Machine.Load(string(path))
	if err != nil {
		return nil, err
	}
	return s.Machine.Spawn(code, this), nil
}

func sleep(s *Script, seconds Number) (Value, error) {
	if !s.Scheduled() {
		return nil, errUnscheduled
	}
	if !finite(seconds) {
		return nil, fmt.Errorf("got %v seconds", seconds)
	}
	s.wake = s.Machine.now + float64(seconds)
	s.suspend()
	return nil, nil
}

func waitUntil(s *Script, condition *Code) (Value, error) {
	for {
		met, err := As[Bool](s.block(condition))
		if err != nil || met {
			return nil, err
		}
		if !s.Scheduled() {
			return nil, errUnscheduled
		}
		s.suspend()
	}
}
