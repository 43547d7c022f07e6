package adaptive

// An act sends what is due at a sample, and reports whether more is to come.
type act func() (more bool)

func done() bool { return false }

// once is the act that sends something, and gives it secs to work.
func (p *Policy) once(m *mover, secs float64, send func()) act {
	return func() bool {
		send()
		p.await(m, secs)
		return false
	}
}

// then joins two acts. The second is made, and begins, as the first ends.
func then(present act, next func() act) act {
	return func() bool {
		if present() {
			return true
		}
		if next == nil {
			return false
		}
		present, next = next(), nil
		return present()
	}
}
