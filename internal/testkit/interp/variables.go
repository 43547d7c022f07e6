package interp

import "fmt"

// namespace is a set of global variables, whose names have its prefix. The mission's has none.
type namespace struct{ prefix string }

func (namespace) TypeName() string { return "NAMESPACE" }
func (namespace) String() string   { return "Namespace" }

func addVariables(t *Table) {
	Nular(t, "nil", func(*Script) (Value, error) { return nil, nil })
	Unary(t, "typeName", func(_ *Script, v Value) (Value, error) { return String(v.TypeName()), nil })
	Unary(t, "private", func(s *Script, name String) (Value, error) { return private(s, NewArray(name)) })
	Unary(t, "private", private)
	Unary(t, "isNil", func(s *Script, code *Code) (Value, error) {
		was := s.probing
		s.probing = true
		v := s.block(code)
		s.probing = was
		return Bool(v == nil), nil
	})
	Unary(t, "isNil", func(s *Script, name String) (Value, error) {
		if !isName(string(name)) {
			return nil, fmt.Errorf("%q is not the name of a variable", name)
		}
		return Bool(s.read(intern(string(name))) == nil), nil
	})
	Nular(t, "missionNamespace", func(*Script) (Value, error) { return namespace{}, nil })
	Nular(t, "parsingNamespace", func(*Script) (Value, error) { return namespace{"parsing "}, nil })
	Binary(t, "getVariable", func(s *Script, n namespace, name String) (Value, error) {
		return s.Machine.Get(n.prefix + string(name)), nil
	})
	Binary(t, "getVariable", func(s *Script, n namespace, args *Array) (Value, error) {
		name, fallback, err := nameAndValue(args)
		if v := s.Machine.Get(n.prefix + name); v != nil {
			return v, err
		}
		return fallback, err
	})
	Binary(t, "setVariable", func(s *Script, n namespace, args *Array) (Value, error) {
		name, v, err := nameAndValue(args)
		if err == nil {
			s.Machine.Set(n.prefix+name, v)
		}
		return nil, err
	})
}

func nameAndValue(args *Array) (string, Value, error) {
	if len(args.Items) != 2 {
		return "", nil, fmt.Errorf("got %d elements, want 2", len(args.Items))
	}
	name, err := As[String](args.Items[0])
	return string(name), args.Items[1], err
}

func localSymbol(name String) (symbol, error) {
	if !isName(string(name)) || name[0] != '_' {
		return symbol{}, fmt.Errorf("%q is not the name of a local variable", name)
	}
	return intern(string(name)), nil
}

func private(s *Script, list *Array) (Value, error) {
	names, err := Slice[String](list)
	for _, name := range names {
		sym, err := localSymbol(name)
		if err != nil {
			return nil, err
		}
		s.private(sym)
	}
	return nil, err
}
