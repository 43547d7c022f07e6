package interp

import (
	"errors"
	"fmt"
)

// maxRounds is where the game silently ends an unscheduled while.
const maxRounds = 10_000

// Control structures are ordinary commands, which hand these values to each other.
type (
	ifType    bool
	whileType struct{ condition *Code }
	branches  struct{ yes, no *Code }
	forType   struct {
		variable       symbol
		from, to, step Number
		hasFrom, hasTo bool
	}
	switchType struct {
		value            Value
		matched          bool
		chosen, fallback *Code
	}
)

func (ifType) TypeName() string      { return "IF" }
func (ifType) String() string        { return "if" }
func (whileType) TypeName() string   { return "WHILE" }
func (whileType) String() string     { return "while" }
func (*branches) TypeName() string   { return "ARRAY" }
func (b *branches) String() string   { return NewArray(b.yes, b.no).String() }
func (*forType) TypeName() string    { return "FOR" }
func (*forType) String() string      { return "for" }
func (*switchType) TypeName() string { return "SWITCH" }
func (*switchType) String() string   { return "switch" }

func addControl(t *Table) {
	Unary(t, "call", func(s *Script, code *Code) (Value, error) { return s.call(code, nil), nil })
	Binary(t, "call", func(s *Script, this Value, code *Code) (Value, error) { return s.call(code, this), nil })
	addIf(t)
	addSwitch(t)
	addLoops(t)
}

func addIf(t *Table) {
	choose := func(s *Script, c ifType, b *branches) (Value, error) {
		if c {
			return s.block(b.yes), nil
		}
		return s.block(b.no), nil
	}
	Unary(t, "if", func(_ *Script, b Bool) (Value, error) { return ifType(b), nil })
	Binary(t, "else", func(_ *Script, yes, no *Code) (Value, error) { return &branches{yes, no}, nil })
	Binary(t, "then", func(s *Script, c ifType, both *Array) (Value, error) {
		var b branches
		if err := both.Unpack(2, &b.yes, &b.no); err != nil {
			return nil, err
		}
		return choose(s, c, &b)
	})
	Binary(t, "then", choose)
	Binary(t, "then", func(s *Script, c ifType, code *Code) (v Value, _ error) {
		if c {
			v = s.block(code)
		}
		return v, nil
	})
	Binary(t, "exitWith", func(s *Script, c ifType, code *Code) (v Value, _ error) {
		if c {
			v = s.block(code)
			s.leaving = true
		}
		return v, nil
	})
}

func addSwitch(t *Table) {
	errOutside := errors.New("outside a switch")
	Unary(t, "switch", func(_ *Script, v Value) (Value, error) { return &switchType{value: v}, nil })
	Unary(t, "case", func(s *Script, v Value) (Value, error) {
		if s.cases == nil {
			return nil, errOutside
		}
		// A case without code leaves the match standing for the next.
		s.cases.matched = s.cases.matched || alike(s.cases.value, v)
		return s.cases, nil
	})
	Binary(t, ":", func(s *Script, w *switchType, code *Code) (Value, error) {
		if w.matched {
			w.chosen, s.leaving = code, true
		}
		return nil, nil
	})
	Unary(t, "default", func(s *Script, code *Code) (Value, error) {
		if s.cases == nil {
			return nil, errOutside
		}
		s.cases.fallback = code
		return nil, nil
	})
	Binary(t, "do", func(s *Script, head *switchType, body *Code) (Value, error) {
		w, outer := &switchType{value: head.value}, s.cases
		s.cases = w
		s.block(body)
		s.cases = outer
		switch {
		case w.chosen != nil:
			return s.block(w.chosen), nil
		case w.fallback != nil:
			return s.block(w.fallback), nil
		}
		return Bool(true), nil
	})
}

func addLoops(t *Table) {
	Unary(t, "while", func(_ *Script, condition *Code) (Value, error) { return whileType{condition}, nil })
	Binary(t, "do", whileDo)
	Unary(t, "for", func(_ *Script, name String) (Value, error) {
		sym, err := localSymbol(name)
		return &forType{variable: sym, step: 1}, err
	})
	Binary(t, "from", func(_ *Script, f *forType, n Number) (Value, error) {
		f.from, f.hasFrom = n, true
		return f, nil
	})
	Binary(t, "to", func(_ *Script, f *forType, n Number) (Value, error) {
		f.to, f.hasTo = n, true
		return f, nil
	})
	Binary(t, "step", func(_ *Script, f *forType, n Number) (Value, error) {
		f.step = n
		return f, nil
	})
	Binary(t, "do", forDo)
	Binary(t, "forEach", forEach)
	Binary(t, "count", countIf)
}

func whileDo(s *Script, w whileType, body *Code) (last Value, _ error) {
	for round := 0; ; round++ {
		v, left := s.finish(w.condition, s.enter())
		if left {
			return v, nil
		}
		if more, err := As[Bool](v); err != nil || !more {
			return last, err
		}
		if round >= maxRounds && !s.Scheduled() {
			return nil, fmt.Errorf("the game would end this unscheduled while after %d rounds", maxRounds)
		}
		last, left = s.finish(body, s.enter())
		if left {
			return last, nil
		}
	}
}

func forDo(s *Script, f *forType, body *Code) (v Value, _ error) {
	if !f.hasFrom || !f.hasTo || !finite(f.from) || !finite(f.to) || !finite(f.step) {
		return nil, errors.New("for needs a finite from, to and step")
	}
	for i, left := f.from, false; !left && (f.step >= 0 && i <= f.to || f.step < 0 && i >= f.to); i += f.step {
		if i+f.step == i {
			return nil, fmt.Errorf("a step of %v never gets past %v", f.step, i)
		}
		outer, slot := s.enter(), len(s.locals)
		s.declare(f.variable, box(i))
		v, left = s.finish(body, outer)
		// The closed scope is still there beyond the slice's end.
		if n, ok := s.locals[:slot+1][slot].value.(Number); !ok || n != i {
			return nil, errors.New("the body of a for changed its variable")
		}
	}
	return v, nil
}

// forEach, like count, sees the changes that its body makes to the array.
func forEach(s *Script, body *Code, a *Array) (v Value, _ error) {
	for i, left := 0, false; !left && i < len(a.Items); i++ {
		outer := s.enter()
		s.declare(symX, a.Items[i])
		s.declare(symIndex, box(Number(i)))
		v, left = s.finish(body, outer)
	}
	return v, nil
}

func countIf(s *Script, condition *Code, a *Array) (Value, error) {
	var n Number
	for i := 0; i < len(a.Items); i++ {
		outer := s.enter()
		s.declare(symX, a.Items[i])
		v, left := s.finish(condition, outer)
		if left {
			return v, nil
		}
		met, err := As[Bool](v)
		if err != nil {
			return nil, err
		}
		if met {
			n++
		}
	}
	return box(n), nil
}
