package session

import (
	"errors"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
	"github.com/winch/winch/internal/files/lexeme"
)

// The readers of single values. A field that is null counts as left out.

func readVec(dec *jsontext.Decoder, v *game.Vec) error {
	const shape = "must be a list of two or three numbers"
	within, _ := dec.StackIndex(dec.StackDepth())
	open, err := dec.ReadToken()
	if err != nil || open.Kind() == 'n' && within == '{' {
		return err
	}
	if open.Kind() != '[' {
		return jsonread.At(dec, shape)
	}
	var xyz [3]float64
	n := 0
	for ; dec.PeekKind() != ']'; n++ {
		x, err := readNumber(dec)
		if err != nil {
			return err
		}
		xyz[min(n, 2)] = x
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	if n < 2 || n > 3 {
		return jsonread.At(dec, shape)
	}
	*v = game.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]}
	return nil
}

func readSize(dec *jsontext.Decoder, size *game.Size) error {
	var v game.Vec
	err := readVec(dec, &v)
	*size = game.Size{Length: v.X, Width: v.Y}
	return err
}

func readNumber(dec *jsontext.Decoder) (float64, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return 0, err
	}
	if token.Kind() == '0' {
		if x, err := token.Float(); err == nil {
			return x + 0, nil // which makes 0 of -0, as a recording does
		}
	}
	return 0, jsonread.At(dec, "must be a finite number")
}

// readInt takes 2.0 for 2, since many hosts have only one type of number.
func readInt(dec *jsontext.Decoder, n *int) error {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	x, err := readNumber(dec)
	if err == nil && !isWhole(x) {
		return jsonread.At(dec, "must be a whole number of at most 2147483647")
	}
	*n = int(x)
	return err
}

func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32 }

func readText(dec *jsontext.Decoder, text *string) error {
	if err := room(dec); err != nil {
		return err
	}
	if dec.PeekKind() != '"' {
		return errors.ErrUnsupported // which leaves it to package json
	}
	token, err := dec.ReadToken()
	if *text = token.String(); len(*text) > lexeme.MaxText {
		return jsonread.At(dec, lexeme.ErrLongText.Error())
	}
	return err
}

// readSetting leaves a list or an object empty. The engine refuses either, and
// a full one can take sixty times its text in memory.
func readSetting(dec *jsontext.Decoder, value *any) error {
	switch dec.PeekKind() {
	case '[':
		*value = []any{}
	case '{':
		*value = map[string]any{}
	default:
		return errors.ErrUnsupported
	}
	return dec.SkipValue()
}

func readSide(dec *jsontext.Decoder, side *game.Side) error {
	err := json.UnmarshalDecode(dec, (*string)(side))
	*side, _ = game.ParseSide(string(*side)) // the engine refuses an unknown one
	return err
}

// readWord reads one of a set of words in any letter case.
func readWord[Word ~string]() *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(dec *jsontext.Decoder, w *Word) error {
		var text string
		err := json.UnmarshalDecode(dec, &text)
		*w = Word(strings.ToLower(text))
		return err
	})
}

func readOpt[T any]() *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(dec *jsontext.Decoder, o *game.Opt[T]) error {
		if dec.PeekKind() == 'n' {
			return dec.SkipValue()
		}
		var value T
		err := json.UnmarshalDecode(dec, &value)
		*o = game.Some(value)
		return err
	})
}
