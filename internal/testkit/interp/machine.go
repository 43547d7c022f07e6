package interp

import (
	"errors"
	"io/fs"
	"iter"
	"math/rand/v2"
	"slices"
)

// maxUnscheduledOps turns code that would freeze the game into an error.
const maxUnscheduledOps = 20_000_000

// Machine is one running copy of the game: its globals, its clock and its
// scheduled scripts. It is not safe for concurrent use.
type Machine struct {
	// Host is for the host's commands.
	Host any
	// Arma3 makes str and format double quotes and print exponents with two digits.
	Arma3 bool
	// Uptime is how far diag_tickTime is ahead of time, in seconds.
	Uptime float64

	table   *Table
	files   fs.FS
	random  *rand.Rand
	globals []Value
	now     float64
	ops     int64
	errs    []error

	queue           []*Script // the one that has waited longest first
	ticking, closed bool
}

// NewMachine returns a machine whose mission folder is files, which may be nil.
// Close it when done.
func NewMachine(t *Table, files fs.FS, seed uint64) *Machine {
	return &Machine{table: t, files: files, random: rand.New(rand.NewPCG(seed, 0))}
}

// Get returns a global variable, or nil.
func (m *Machine) Get(name string) Value { return m.global(globalSymbol(name)) }

// Set sets a global variable; nil undefines it.
func (m *Machine) Set(name string, v Value) { m.setGlobal(globalSymbol(name), v) }

// globalSymbol keeps a name such as "_a", which setVariable accepts, apart from the locals.
func globalSymbol(name string) symbol {
	if sym := intern(name); !sym.local {
		return sym
	}
	return intern(" " + name)
}

func (m *Machine) global(sym symbol) Value {
	if sym.id >= len(m.globals) {
		return nil
	}
	return m.globals[sym.id]
}

func (m *Machine) setGlobal(sym symbol, v Value) {
	if sym.id >= len(m.globals) {
		m.globals = reach(m.globals, sym.id)
	}
	old, isCode := m.globals[sym.id].(*Code)
	if !isCode || !old.final {
		m.globals[sym.id] = v
	}
}

// Now returns the time of the latest tick.
func (m *Machine) Now() float64 { return m.now }

// Ops returns the number of commands, operators, assignments and variable reads executed so far.
func (m *Machine) Ops() int64 { return m.ops }

// Scripts returns the number of scheduled scripts that have not ended.
func (m *Machine) Scripts() int {
	n := 0
	for _, s := range m.queue {
		if s != nil && !s.done {
			n++
		}
	}
	return n
}

// Err returns the errors of all scripts so far, scheduled or not, joined.
func (m *Machine) Err() error { return errors.Join(m.errs...) }

// Call runs code unscheduled, as the game runs an event handler, with this as
// its _this. A host's command may use it. An error is also kept for [Machine.Err].
func (m *Machine) Call(code *Code, this Value) (Value, error) {
	return m.run(&Script{Machine: m, limit: m.ops + maxUnscheduledOps}, code, this)
}

func (m *Machine) run(s *Script, code *Code, this Value) (v Value, err error) {
	defer func() {
		if err != nil {
			m.errs = append(m.errs, err)
		}
	}()
	defer catch(&err)
	return s.call(code, this), nil
}

// Spawn schedules code, which begins in the next tick at the earliest.
func (m *Machine) Spawn(code *Code, this Value) *Script {
	s := &Script{Machine: m, wake: m.now, done: m.closed}
	if m.closed {
		return s
	}
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		s.yield = yield
		_, _ = m.run(s, code, this) // run has kept the error
	})
	m.queue = append(m.queue, s)
	return s
}

// Tick is one frame at the given time, in seconds. Each scheduled script that is
// not asleep runs at most once, until they have together spent the budget of
// operations. The one running then is suspended wherever it is, and goes last.
func (m *Machine) Tick(now float64, budget int) {
	m.now, m.ticking = now, true
	defer m.endTick()
	limit := m.ops + int64(budget)
	if limit < m.ops {
		limit = 1<<63 - 1
	}
	for i, n := 0, len(m.queue); i < n && !m.closed; i++ {
		s := m.queue[i]
		if s.killed {
			s.end()
		}
		if s.done || s.wake > now || m.ops >= limit {
			continue
		}
		s.limit = limit
		if _, alive := s.resume(); !alive {
			s.end()
		}
		m.queue[i] = nil
		m.queue = append(m.queue, s)
	}
}

func (m *Machine) endTick() {
	m.ticking = false
	m.queue = slices.DeleteFunc(m.queue, func(s *Script) bool { return s == nil || s.done })
	if m.closed {
		m.Close()
	}
}

// Close ends all scheduled scripts. Called by a command during a tick, it lets
// no further operation of theirs run.
func (m *Machine) Close() {
	m.closed = true
	for _, s := range m.queue {
		if !m.ticking {
			s.end()
		} else if s != nil {
			s.limit = 0 // a coroutine cannot be stopped from inside
		}
	}
	if !m.ticking {
		m.queue = nil
	}
}

func (s *Script) end() {
	s.done = true
	s.stop()
}
