package sqf

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Array is an SQF array.
type Array []any

// Append adds the text of a value: an Array, a string, a bool, an int or a
// finite float64. The text is one line, and compiles to that value and no code.
func Append(text []byte, value any) []byte {
	switch v := value.(type) {
	case Array:
		text = append(text, '[')
		for i, item := range v {
			if i > 0 {
				text = append(text, ',')
			}
			text = Append(text, item)
		}
		return append(text, ']')
	case string:
		return appendString(text, v)
	case bool:
		return strconv.AppendBool(text, v)
	case int:
		return strconv.AppendInt(text, int64(v), 10)
	case float64:
		return strconv.AppendFloat(text, v, 'f', -1, 32) // the game's numbers have 32 bits
	default:
		panic(fmt.Sprintf("sqf: %T has no text", value))
	}
}

// appendString makes a space of each control character, for which SQF has no escape.
func appendString(text []byte, s string) []byte {
	text = append(text, '"')
	for _, c := range s {
		switch {
		case c == '"':
			text = append(text, '"')
		case unicode.IsControl(c):
			c = ' '
		}
		text = utf8.AppendRune(text, c)
	}
	return append(text, '"')
}
