package interp

import (
	"fmt"
	"strconv"
	"strings"
)

func addStrings(t *Table) {
	Binary(t, "+", func(_ *Script, a, b String) (Value, error) { return a + b, nil })
	Unary(t, "str", func(s *Script, v Value) (Value, error) { return String(s.Machine.Str(v)), nil })
	Unary(t, "format", format)
	Unary(t, "text", func(_ *Script, s String) (Value, error) { return Text(s), nil })
	Unary(t, "toUpper", func(_ *Script, s String) (Value, error) { return flipCase(s, 'a', 'z'), nil })
	Unary(t, "toLower", func(_ *Script, s String) (Value, error) { return flipCase(s, 'A', 'Z'), nil })
	Unary(t, "toArray", func(_ *Script, s String) (Value, error) {
		items := make([]Value, 0, len(s))
		for _, r := range s {
			items = append(items, box(Number(r)))
		}
		return &Array{items}, nil
	})
	Unary(t, "toString", toString)
	Unary(t, "parseNumber", parseNumber)
	Unary(t, "compile", func(s *Script, source String) (Value, error) {
		return s.Machine.table.Compile("<string>", string(source))
	})
}

func flipCase(s String, first, last byte) String {
	b := []byte(s)
	for i, c := range b {
		if first <= c && c <= last {
			b[i] ^= 0x20
		}
	}
	return String(b)
}

func toString(_ *Script, a *Array) (Value, error) {
	codes, err := Slice[Number](a)
	var b strings.Builder
	for _, n := range codes {
		if r := rune(n); Number(r) != n || r < 1 || r > 0xFFFF {
			return nil, fmt.Errorf("%v is not a character", n)
		}
		b.WriteRune(rune(n))
	}
	return String(b.String()), err
}

// parseNumber reads as much of a number as there is, as C's atof does; none is 0.
func parseNumber(_ *Script, s String) (Value, error) {
	text, sign := string(s[span(string(s), isSpace):]), 0
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		sign = 1
	}
	x, _ := strconv.ParseFloat(text[:sign+decimalLength(text[sign:])], 32)
	return box(Number(x)), nil
}
