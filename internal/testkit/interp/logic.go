package interp

func addLogic(t *Table) {
	Nular(t, "true", func(*Script) (Value, error) { return Bool(true), nil })
	Nular(t, "false", func(*Script) (Value, error) { return Bool(false), nil })
	for _, name := range []string{"!", "not"} {
		Unary(t, name, func(_ *Script, b Bool) (Value, error) { return !b, nil })
	}
	// A left operand that equals settles decides the matter alone.
	for name, settles := range map[string]Bool{"&&": false, "and": false, "||": true, "or": true} {
		Binary(t, name, func(s *Script, a Bool, b *Code) (Value, error) {
			if a == settles {
				return a, nil
			}
			return As[Bool](s.block(b))
		})
		Binary(t, name, func(_ *Script, a, b Bool) (Value, error) {
			if a == settles {
				return a, nil
			}
			return b, nil
		})
	}
	for name, want := range map[string]bool{"==": true, "!=": false} {
		Binary(t, name, func(_ *Script, a, b Value) (Value, error) {
			if !hasEquality(a) || a.TypeName() != b.TypeName() {
				return nil, errOperands
			}
			return Bool((a == b && !isNull(a)) == want), nil
		})
		t.find(name).binaryTakes = []string{"two of one type of the game's"}
		Binary(t, name, func(_ *Script, a, b String) (Value, error) { return Bool(equalFold(a, b) == want), nil })
		Binary(t, name, func(_ *Script, a, b Number) (Value, error) { return Bool((a == b) == want), nil })
	}
	Binary(t, "<", func(_ *Script, a, b Number) (Value, error) { return Bool(a < b), nil })
	Binary(t, ">", func(_ *Script, a, b Number) (Value, error) { return Bool(a > b), nil })
	Binary(t, "<=", func(_ *Script, a, b Number) (Value, error) { return Bool(a <= b), nil })
	Binary(t, ">=", func(_ *Script, a, b Number) (Value, error) { return Bool(a >= b), nil })
}

func hasEquality(v Value) bool {
	switch v.(type) {
	case Bool, *Array, *Code, *Script, namespace, ifType, whileType, *branches, *forType, *switchType:
		return false
	}
	return true
}

// equalFold ignores the case of ASCII letters only, as the game does.
func equalFold(a, b String) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if x := a[i] | 0x20; a[i] != b[i] && (x != b[i]|0x20 || x < 'a' || x > 'z') {
			return false
		}
	}
	return true
}
