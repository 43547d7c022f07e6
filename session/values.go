package session

import (
	"encoding"
	"errors"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
	"github.com/winch/winch/internal/files/textfile"
)

// These functions read single values. They take the place of package game's
// methods so that limits hold and an error names its field. A field that is
// null counts as left out.

func readVec(dec *jsontext.Decoder, v *game.Vec) error {
	return readNumbers(dec, "must be a list of two or three numbers", &v.X, &v.Y, &v.Z)
}

func readSize(dec *jsontext.Decoder, size *game.Size) error {
	return readNumbers(dec, "must be a list of two numbers, the length and the width", &size.Length, &size.Width)
}

// readNumbers reads a list of at least two numbers into fields.
func readNumbers(dec *jsontext.Decoder, wrongShape string, fields ...*float64) error {
	within, _ := dec.StackIndex(dec.StackDepth())
	open, err := dec.ReadToken()
	if err != nil || open.Kind() == 'n' && within == '{' {
		return err
	}
	if open.Kind() != '[' {
		return jsonread.At(dec, wrongShape)
	}
	var numbers [3]float64
	n := 0
	for ; dec.PeekKind() != ']'; n++ {
		numbers[min(n, 2)], err = readNumber(dec)
		if err != nil {
			return err
		}
	}
	for i, field := range fields {
		*field = numbers[i]
	}
	_, err = dec.ReadToken()
	if err == nil && (n < 2 || n > len(fields)) {
		return jsonread.At(dec, wrongShape)
	}
	return err
}

func readNumber(dec *jsontext.Decoder) (float64, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return 0, err
	}
	if token.Kind() == '0' {
		x, err := token.Float()
		if err == nil {
			return x + 0, nil // adding 0 turns -0 into 0, as a recording does
		}
	}
	return 0, jsonread.At(dec, "must be a finite number")
}

func readFloat(dec *jsontext.Decoder, x *float64) (err error) {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	*x, err = readNumber(dec)
	return err
}

// readInt takes 2.0 for 2, since many hosts have only one type of number.
func readInt(dec *jsontext.Decoder, n *int) error {
	x := float64(*n)
	err := readFloat(dec, &x)
	if err == nil && (x != math.Trunc(x) || math.Abs(x) > math.MaxInt32) {
		return jsonread.At(dec, "must be a whole number of at most 2147483647")
	}
	*n = int(x)
	return err
}

// readSeed takes 7.0 for 7 too, and reads a plain integer exactly, however large it is.
func readSeed(dec *jsontext.Decoder, seed *uint64) error {
	token, err := dec.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return err
	}
	if token.Kind() == '0' {
		n, notPlain := token.Uint()
		x, _ := token.Float() // a number out of range fails the test below
		if notPlain == nil || x == float64(n) && x < 1<<64 {
			*seed = n
			return nil
		}
	}
	return jsonread.At(dec, "must be a whole number from 0 to 18446744073709551615")
}

func readText(dec *jsontext.Decoder, text *string) error {
	err := checkItems(dec)
	if err != nil {
		return err
	}
	if dec.PeekKind() != '"' {
		return errors.ErrUnsupported // package json then deals with the value
	}
	token, err := dec.ReadToken()
	*text = token.String()
	if len(*text) > textfile.MaxText {
		return jsonread.At(dec, textfile.ErrLongText.Error())
	}
	return err
}

// readWord reads a side, a mode or a kind within the limits of any other text.
func readWord(dec *jsontext.Decoder, word encoding.TextUnmarshaler) error {
	var text string
	err := json.UnmarshalDecode(dec, &text)
	if err != nil {
		return err
	}
	return word.UnmarshalText([]byte(text))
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

func readOpt[T any](dec *jsontext.Decoder, o *game.Opt[T]) error {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	var value T
	err := json.UnmarshalDecode(dec, &value)
	*o = game.Some(value)
	return err
}
