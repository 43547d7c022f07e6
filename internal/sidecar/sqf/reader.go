// Package sqf reads and writes SQF values as text: arrays, numbers, strings and
// booleans, in the form that the game prints and compiles.
package sqf

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/winch/winch/internal/files/textfile"
)

const (
	maxDepth = 32
	maxItems = 100_000
	// maxNumber is beyond any map, clock or speed.
	maxNumber = 1e12
)

// Reader walks through the text of a value without building it, so that a line
// costs no more memory than what is taken from it. After the first fault all
// reads give zero values, and Close returns it.
type Reader struct {
	text   []byte
	at     int
	path   []level
	err    error
	broken error

	strings interner
	spelt   []byte
}

// level is an array being read, and the item of it that has been reached.
type level struct {
	items int
	name  string
	// absent is set if a broken value stood for the whole array.
	absent bool
}

// Reset makes r read from the start of text.
func (r *Reader) Reset(text []byte) {
	r.text, r.at, r.path, r.err, r.broken = text, 0, r.path[:0], nil, nil
}

// Close returns the first fault, which names the field, or one for text left over.
func (r *Reader) Close() error {
	r.peek()
	if r.at < len(r.text) {
		r.Fail("text follows the value")
	}
	return r.err
}

// Fail stops the reading with a fault in the present field.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = r.here(fmt.Sprintf(format, args...))
	}
	r.at = len(r.text)
}

func (r *Reader) here(cause string) error {
	var path strings.Builder
	for _, l := range r.path {
		if l.name != "" {
			path.WriteString("." + l.name)
		} else if l.items > 0 {
			fmt.Fprintf(&path, "[%d]", l.items-1)
		}
	}
	if path.Len() == 0 {
		return errors.New(cause)
	}
	return errors.New(strings.TrimPrefix(path.String(), ".") + ": " + cause)
}

// Broken tells of the first broken value since the last call, or returns nil.
// That is what the game prints for a sum gone wrong or a missing value, such as
// -1.#IND, 3.4e+038 or any. It reads as zero and does not stop the reading.
func (r *Reader) Broken() (err error) {
	err, r.broken = r.broken, nil
	return err
}

// Whole makes a fault of a broken value.
func (r *Reader) Whole() {
	if err := r.Broken(); err != nil && r.err == nil {
		r.err, r.at = err, len(r.text)
	}
}

func (r *Reader) noteBroken(word []byte) {
	if r.broken == nil && r.err == nil {
		r.broken = r.here(fmt.Sprintf("%.40q is a broken value", word))
	}
}

// peek returns the next byte that is not a space, or 0 at the end.
func (r *Reader) peek() byte {
	for ; r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

// AtArray reports whether the present value is an array.
func (r *Reader) AtArray() bool { return r.peek() == '[' }

// Enter goes into an array, before its first item.
func (r *Reader) Enter() {
	absent := !r.AtArray() || r.void()
	switch {
	case absent && len(r.path) == 0:
		r.Fail("not an SQF array: %.40q", r.text)
	case absent:
		r.misfit(r.word("an array"), "an array")
	case len(r.path) >= maxDepth:
		r.Fail("nested deeper than the limit of %d", maxDepth)
	default:
		r.at++
	}
	r.path = append(r.path, level{absent: absent})
}

// Next goes to the array's next item and reports whether there is one, which
// must then be read. Errors call it by the name, or by its index if that is empty.
func (r *Reader) Next(name string) bool {
	l := &r.path[len(r.path)-1]
	switch c := r.peek(); {
	case l.absent || c == ']' || r.err != nil:
		return false
	case r.at == len(r.text):
		r.Fail("the value is cut short")
	case l.items == maxItems:
		r.Fail("the array goes on past the limit of %d items", maxItems)
	case l.items > 0 && c != ',':
		r.Fail("a comma or ] must follow, not %.20q; a quote in a string is doubled", r.text[r.at:])
	case l.items > 0:
		r.at++
	}
	l.items, l.name = l.items+1, name
	return r.err == nil
}

// Need is Next for an item that must be there.
func (r *Reader) Need(name string) *Reader {
	if l := &r.path[len(r.path)-1]; !r.Next(name) && !l.absent {
		l.items, l.name = l.items+1, name
		r.Fail("missing")
	}
	return r
}

// Leave skips what is left of the array, so that a later release can add fields.
func (r *Reader) Leave() {
	for r.Next("") {
		r.Any()
	}
	if !r.path[len(r.path)-1].absent && r.err == nil {
		r.at++
	}
	r.path = r.path[:len(r.path)-1]
}

// Each reads an array by calling item for each of its items.
func (r *Reader) Each(item func()) {
	for r.Enter(); r.Next(""); {
		item()
	}
	r.Leave()
}

// void reports whether there is nothing to read: after a fault, or inside a broken array.
func (r *Reader) void() bool { return r.err != nil || len(r.path) > 0 && r.path[len(r.path)-1].absent }

// word reads a value that is neither an array nor a string, where want is called for.
func (r *Reader) word(want string) []byte {
	if r.void() {
		return nil
	}
	r.peek()
	start := r.at
	for r.at < len(r.text) && !ends[r.text[r.at]] {
		r.at++
	}
	if r.at == start {
		r.Fail("must be %s", want)
	}
	return bytes.TrimRight(r.text[start:r.at], " \t")
}

var ends = [256]bool{',': true, ']': true, '[': true, '"': true}

// pass moves on by n bytes if they are a whole word that is there to be read.
func (r *Reader) pass(n int) bool {
	if r.at+n == len(r.text) || !ends[r.text[r.at+n]] || r.void() {
		return false
	}
	r.at += n
	return true
}

// misfit deals with a word that is not what was wanted: a sound value of another type is a fault.
func (r *Reader) misfit(word []byte, want string) {
	_, isNumber := number(word)
	if _, isBool := boolean(word); isNumber || isBool {
		r.Fail("must be %s", want)
	} else if word != nil {
		r.noteBroken(word)
	}
}

func number(word []byte) (float64, bool) {
	x, err := strconv.ParseFloat(string(word), 64)
	return x + 0, err == nil && math.Abs(x) <= maxNumber // the sum makes 0 of -0, as a recording does
}

func boolean(word []byte) (value, ok bool) {
	value = bytes.EqualFold(word, []byte("true"))
	return value, value || bytes.EqualFold(word, []byte("false"))
}

// Number reads a number.
func (r *Reader) Number() float64 {
	if x, n := decimal(r.text[r.at:]); n > 0 && math.Abs(x) <= maxNumber && r.pass(n) {
		return x
	}
	word := r.word("a number")
	x, ok := number(word)
	if !ok {
		r.misfit(word, "a number")
		return 0
	}
	return x
}

// Count reads a whole number that is not negative.
func (r *Reader) Count() int {
	x := r.Number()
	if x < 0 || x > math.MaxInt32 || x != math.Trunc(x) {
		r.Fail("must be a whole number from 0 to %d", math.MaxInt32)
		return 0
	}
	return int(x)
}

// Bool reads true or false.
func (r *Reader) Bool() bool {
	switch rest := r.text[r.at:]; {
	case bytes.HasPrefix(rest, []byte("false")) && r.pass(len("false")):
		return false
	case bytes.HasPrefix(rest, []byte("true")) && r.pass(len("true")):
		return true
	}
	word := r.word("true or false")
	value, ok := boolean(word)
	if !ok {
		r.misfit(word, "true or false")
	}
	return value
}

// Text reads a string, or the array that toArray makes of one. That form is for
// names, since Arma 2 prints the quotes in a string without doubling them.
func (r *Reader) Text() string {
	text := r.anyText()
	if len(text) > textfile.MaxText {
		r.Fail("%v", textfile.ErrLongText)
		return ""
	}
	return text
}

func (r *Reader) anyText() string {
	switch c := r.peek(); {
	case r.void():
	case c == '"':
		return r.quoted()
	case c == '[':
		r.spelt = r.spelt[:0]
		r.Each(func() { r.spelt = utf8.AppendRune(r.spelt, rune(r.Count())) })
		return r.strings.Of(r.spelt)
	default:
		r.misfit(r.word("a string"), "a string")
	}
	return ""
}

func (r *Reader) quoted() string {
	start := r.at + 1
	for end := start; ; end += 2 {
		n := bytes.IndexByte(r.text[end:], '"')
		if n < 0 {
			r.Fail("the string is cut short")
			return ""
		}
		end += n
		if end+1 == len(r.text) || r.text[end+1] != '"' {
			r.at = end + 1
			text := r.strings.Of(r.text[start:end])
			if n == len(text) && utf8.ValidString(text) { // the first quote ended it
				return text
			}
			return strings.ToValidUTF8(strings.ReplaceAll(text, `""`, `"`), "\ufffd")
		}
	}
}

// Any reads a value of any type. It returns a string, a float64 or a bool, and
// nil for an array or a broken value.
func (r *Reader) Any() any {
	switch c := r.peek(); {
	case r.void():
		return nil
	case c == '"':
		return r.quoted()
	case c == '[':
		r.Enter()
		r.Leave()
		return nil
	}
	word := r.word("a value")
	if x, ok := number(word); ok {
		return x
	}
	if value, ok := boolean(word); ok {
		return value
	}
	return nil
}
