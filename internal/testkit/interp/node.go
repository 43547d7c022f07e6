package interp

// An evaluator is a compiled expression or statement.
type evaluator func(*Script) Value

// A node is an expression, with what the compiler knows of it.
type node struct {
	eval    evaluator
	literal Value
	items   []node    // of an array
	leaves  *Position // set if it may end its block, which only a whole statement can
}

func (n node) operand() evaluator {
	if n.leaves != nil {
		raise(n.leaves, "exitWith and case must be statements of their own")
	}
	return n.eval
}

func literalNode(v Value) node {
	return node{eval: func(*Script) Value { return v }, literal: v}
}

func arrayNode(items []node) node {
	evals := make([]evaluator, len(items))
	for i, item := range items {
		evals[i] = item.operand()
	}
	return node{items: items, eval: func(s *Script) Value {
		values := make([]Value, len(evals))
		for i, eval := range evals {
			values[i] = eval(s)
		}
		return &Array{values}
	}}
}

func variableNode(name token) node {
	sym, text, at := intern(name.text), name.text, name.at
	return node{eval: func(s *Script) Value {
		s.step(at)
		v := s.read(sym)
		if v == nil && !s.probing {
			s.fail("undefined variable %s", text)
		}
		return v
	}}
}

func assignment(name token, value evaluator) evaluator {
	sym, text, at := intern(name.text), name.text, name.at
	return func(s *Script) Value {
		v := value(s)
		s.step(at)
		if !sym.local {
			s.Machine.setGlobal(sym, v)
		} else if i := s.slot(sym); i >= s.function {
			s.locals[i].value = v
		} else {
			s.fail("%s is not private to this function", text)
		}
		return nil
	}
}

func nularNode(at *Position, c *command) node {
	return node{eval: func(s *Script) Value {
		s.step(at)
		v, err := c.nular(s)
		if err != nil {
			s.failAt(at, c.explain(err, nil))
		}
		return v
	}}
}

func unaryNode(at *Position, c *command, operand node) node {
	if c.name == "private" {
		if n, ok := privateNode(at, operand); ok {
			return n
		}
	}
	right := operand.operand()
	return node{eval: func(s *Script) Value {
		a := right(s)
		s.step(at)
		v, err := c.unary(s, a)
		if err != nil {
			s.failAt(at, c.explain(err, c.unaryTakes, a))
		}
		return v
	}}
}

// privateNode resolves the names of a private beforehand, if all are literals.
func privateNode(at *Position, operand node) (node, bool) {
	names := operand.items
	if names == nil {
		names = []node{operand}
	}
	syms := make([]symbol, len(names))
	for i, n := range names {
		name, _ := n.literal.(String)
		var err error
		syms[i], err = localSymbol(name)
		if err != nil {
			return node{}, false
		}
	}
	return node{eval: func(s *Script) Value {
		s.step(at)
		for _, sym := range syms {
			s.private(sym)
		}
		return nil
	}}, true
}

func binaryNode(at *Position, c *command, l, r node) node {
	yes, _ := l.literal.(*Code)
	no, _ := r.literal.(*Code)
	if c.name == "else" && yes != nil && no != nil {
		both := Value(&branches{yes: yes, no: no})
		return node{eval: func(s *Script) Value {
			s.step(at)
			return both
		}}
	}
	left, right := l.operand(), r.operand()
	n := node{eval: func(s *Script) Value {
		a, b := left(s), right(s)
		s.step(at)
		v, err := c.binary(s, a, b)
		if err != nil {
			s.failAt(at, c.explain(err, c.binaryTakes, a, b))
		}
		return v
	}}
	if c.name == "exitWith" || c.name == ":" {
		n.leaves = at
	}
	return n
}
