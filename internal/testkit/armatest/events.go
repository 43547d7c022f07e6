package armatest

import (
	"github.com/winch/winch/internal/testkit/interp"
)

// listener is an object's event handler on one machine.
type listener struct {
	machine *Machine
	event   string
	code    *interp.Code
}

// raise runs the handlers of an event on each machine that has one.
func (o *Object) raise(event string, arguments ...interp.Value) {
	for _, l := range o.listeners {
		if l.event == event {
			_, _ = l.machine.Call(l.code, interp.NewArray(append([]interp.Value{o}, arguments...)...)) // the machine keeps the error
		}
	}
}

// ShootNear fires a shot beside the object.
func (o *Object) ShootNear() { o.raise("FiredNear") }

// HitBy has the object hit from a source. In a collision the source is the object itself.
func (o *Object) HitBy(source *Object) { o.raise("Hit", source) }

func addEvents(t *interp.Table) {
	binary(t, "addEventHandler", func(m *Machine, o *Object, a *interp.Array) any {
		var event interp.String
		var code *interp.Code
		err := a.Unpack(2, &event, &code)
		if err != nil {
			return err
		}
		if !o.deleted {
			o.listeners = append(o.listeners, listener{m, string(event), code})
		}
		return len(o.listeners) - 1
	})
}
