package interp

// maxDepth stops an endless recursion before it exhausts Go's stack.
const maxDepth = 2000

// Script is one thread of SQF, scheduled or not. It is also the handle that spawn returns.
type Script struct {
	Machine *Machine

	at      *Position // of the latest operation
	callers []*Position
	limit   int64 // the machine's count of operations at which the script must stop

	locals    []local
	innermost []int32 // for each symbol, 1 + its index in locals, or 0
	scope     int     // where in locals the present scope begins
	function  int     // and the present function
	depth     int

	leaving bool        // the statement just run ends its block
	probing bool        // inside isNil, where a variable may be undefined
	cases   *switchType // the switch whose body is running

	yield        func(struct{}) bool // nil if unscheduled
	resume       func() (struct{}, bool)
	stop         func()
	wake         float64
	killed, done bool
}

type local struct {
	value   Value
	id      int32
	shadows int32 // what innermost held before
}

// TypeName implements [Value].
func (*Script) TypeName() string { return "SCRIPT" }

func (*Script) String() string { return "<spawn>" }

// Done reports whether a scheduled script has ended.
func (s *Script) Done() bool { return s.done }

// Scheduled reports whether the script may sleep.
func (s *Script) Scheduled() bool { return s.yield != nil && !s.probing }

// Position returns the line of the command that is running.
func (s *Script) Position() Position { return *s.at }

// step comes before every operation, after its operands are known.
func (s *Script) step(at *Position) {
	s.at = at
	// The code of an isNil runs to its end, as unscheduled code does.
	if s.Machine.ops >= s.limit && (!s.probing || s.Machine.ops-s.limit >= maxUnscheduledOps || s.yield == nil) {
		s.suspend()
	}
	s.Machine.ops++
}

// suspend gives up the rest of the frame.
func (s *Script) suspend() {
	if s.yield == nil {
		s.fail("unscheduled code has run for %d operations", maxUnscheduledOps)
	}
	if !s.yield(struct{}{}) {
		panic(terminated{})
	}
}

// slot returns the index in locals of a variable, or -1.
func (s *Script) slot(sym symbol) int {
	if sym.id >= len(s.innermost) {
		return -1
	}
	return int(s.innermost[sym.id]) - 1
}

func (s *Script) read(sym symbol) Value {
	if !sym.local {
		return s.Machine.global(sym)
	}
	if i := s.slot(sym); i >= 0 {
		return s.locals[i].value
	}
	return nil
}

func (s *Script) declare(sym symbol, v Value) {
	if sym.id >= len(s.innermost) {
		s.innermost = reach(s.innermost, sym.id)
	}
	s.locals = append(s.locals, local{v, int32(sym.id), s.innermost[sym.id]})
	s.innermost[sym.id] = int32(len(s.locals))
}

func (s *Script) private(sym symbol) {
	if s.slot(sym) < s.scope {
		s.declare(sym, nil)
	}
}

// enter opens a scope, and returns what finish needs to close it.
func (s *Script) enter() (outer int) {
	outer, s.scope = s.scope, len(s.locals)
	return outer
}

// finish runs code in the scope just opened and closes it. It reports whether
// the code left early, which ends a loop.
func (s *Script) finish(code *Code, outer int) (v Value, left bool) {
	s.depth++
	if s.depth > maxDepth {
		s.fail("more than %d scopes deep", maxDepth)
	}
	for _, statement := range code.statements {
		v = statement(s)
		if s.leaving {
			s.leaving, left = false, true
			break
		}
	}
	for i := len(s.locals) - 1; i >= s.scope; i-- {
		s.innermost[s.locals[i].id] = s.locals[i].shadows
	}
	s.locals, s.scope = s.locals[:s.scope], outer
	s.depth--
	return v, left
}

// block runs the code of a control structure.
func (s *Script) block(code *Code) Value {
	v, _ := s.finish(code, s.enter())
	return v
}

// call runs code as a function. Without an argument it sees its caller's _this.
func (s *Script) call(code *Code, this Value) Value {
	outer, function, cases, callers := s.enter(), s.function, s.cases, len(s.callers)
	s.function, s.cases = s.scope, nil
	if s.depth > 0 {
		s.callers = append(s.callers, s.at)
	}
	if this != nil {
		s.declare(symThis, this)
	}
	v, _ := s.finish(code, outer)
	s.function, s.cases, s.callers = function, cases, s.callers[:callers]
	return v
}
