package interp

import (
	"errors"
	"fmt"
	"slices"
)

// maxItems turns a wild index into an error before it exhausts memory.
const maxItems = 1_000_000

func addArrays(t *Table) {
	Unary(t, "count", func(_ *Script, a *Array) (Value, error) { return box(Number(len(a.Items))), nil })
	Unary(t, "+", func(_ *Script, a *Array) (Value, error) { return Copy(a), nil })
	Binary(t, "+", func(_ *Script, a, b *Array) (Value, error) { return &Array{slices.Concat(a.Items, b.Items)}, nil })
	Binary(t, "-", func(_ *Script, a, b *Array) (Value, error) {
		return &Array{slices.DeleteFunc(slices.Clone(a.Items), func(v Value) bool { return b.find(v) >= 0 })}, nil
	})
	Binary(t, "find", func(_ *Script, a *Array, v Value) (Value, error) { return box(Number(a.find(v))), nil })
	Binary(t, "in", func(_ *Script, v Value, a *Array) (Value, error) { return Bool(a.find(v) >= 0), nil })
	Binary(t, "select", func(s *Script, a *Array, second Bool) (Value, error) {
		if second {
			return selectItem(s, a, 1)
		}
		return selectItem(s, a, 0)
	})
	Binary(t, "select", selectItem)
	Binary(t, "set", setItem)
	Binary(t, "resize", func(_ *Script, a *Array, size Number) (Value, error) {
		n, err := index(size, maxItems+1)
		if err == nil {
			a.resize(n)
		}
		return nil, err
	})
}

// index refuses a fraction, which the game would round.
func index(n Number, size int) (int, error) {
	if i := int(n); Number(i) == n && i >= 0 && i < size {
		return i, nil
	}
	return 0, fmt.Errorf("%v is out of range: want a whole number below %d", n, size)
}

func selectItem(_ *Script, a *Array, n Number) (Value, error) {
	i, err := index(n, len(a.Items))
	if err != nil {
		return nil, err
	}
	return a.Items[i], nil
}

func setItem(_ *Script, a, args *Array) (Value, error) {
	if len(args.Items) != 2 {
		return nil, fmt.Errorf("got %d elements, want 2", len(args.Items))
	}
	n, err := As[Number](args.Items[0])
	if err != nil {
		return nil, err
	}
	i, err := index(n, maxItems)
	if err != nil {
		return nil, err
	}
	v := args.Items[1]
	if a.within(v) {
		return nil, errors.New("an array cannot hold itself")
	}
	a.resize(max(i+1, len(a.Items)))
	a.Items[i] = v
	return nil, nil
}

func (a *Array) within(v Value) bool {
	b, ok := v.(*Array)
	return ok && (a == b || slices.ContainsFunc(b.Items, a.within))
}

func (a *Array) resize(n int) {
	a.Items = append(a.Items[:min(n, len(a.Items))], make([]Value, max(0, n-len(a.Items)))...)
}

func (a *Array) find(v Value) int {
	return slices.IndexFunc(a.Items, func(item Value) bool { return alike(v, item) })
}
