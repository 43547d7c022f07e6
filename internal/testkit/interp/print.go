package interp

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// formatLimit is the length in bytes at which the game cuts the result of format.
const formatLimit = 8191

func (n Number) String() string { return string(appendNumber(nil, n, false)) }
func (s String) String() string { return string(s) }
func (b Bool) String() string   { return strconv.FormatBool(bool(b)) }
func (t Text) String() string   { return string(t) }
func (a *Array) String() string { return string(appendValue(nil, a, false)) }
func (c *Code) String() string  { return "{" + c.source + "}" }

// Str returns what str makes of v on this machine.
func (m *Machine) Str(v Value) string { return string(appendValue(nil, v, m.Arma3)) }

func appendValue(b []byte, v Value, arma3 bool) []byte {
	switch v := v.(type) {
	case nil:
		return append(b, "any"...)
	case Number:
		return appendNumber(b, v, arma3)
	case String:
		text := string(v)
		if arma3 {
			text = strings.ReplaceAll(text, `"`, `""`)
		}
		return append(append(append(b, '"'), text...), '"')
	case *Array:
		b = append(b, '[')
		for i, item := range v.Items {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendValue(b, item, arma3)
		}
		return append(b, ']')
	}
	return append(b, v.String()...)
}

// appendNumber prints as %g does in Microsoft's C library.
func appendNumber(b []byte, n Number, arma3 bool) []byte {
	x := float64(n)
	switch {
	case math.IsNaN(x):
		return append(b, "-1.#IND"...)
	case math.IsInf(x, 1):
		return append(b, "1.#INF"...)
	case math.IsInf(x, -1):
		return append(b, "-1.#INF"...)
	}
	if !arma3 {
		x = math.Nextafter(x, 2*x) // the old library rounds a tie away from zero, not to even
	}
	start := len(b)
	b = strconv.AppendFloat(b, x, 'g', 6, 64)
	if end := len(b); !arma3 && end-start > 4 && b[end-4] == 'e' {
		b = append(b[:end-2], '0', b[end-2], b[end-1])
	}
	return b
}

func format(s *Script, args *Array) (Value, error) {
	if len(args.Items) == 0 {
		return nil, errors.New("got an empty array")
	}
	pattern, err := As[String](args.Items[0])
	if err != nil {
		return nil, err
	}
	b := make([]byte, 0, 128)
	for rest := string(pattern); ; {
		plain, after, found := strings.Cut(rest, "%")
		b = append(b, plain...)
		if !found {
			break
		}
		digits := after[:span(after, isDigit)]
		i, _ := strconv.Atoi(digits)
		if i < 1 || i >= len(args.Items) || args.Items[i] == nil {
			return nil, fmt.Errorf("no value for %%%s", digits)
		}
		if text, ok := args.Items[i].(String); ok {
			b = append(b, text...)
		} else {
			b = appendValue(b, args.Items[i], s.Machine.Arma3)
		}
		rest = after[len(digits):]
	}
	if len(b) > formatLimit {
		return nil, fmt.Errorf("the game would cut these %d bytes at %d", len(b), formatLimit)
	}
	return String(b), nil
}
