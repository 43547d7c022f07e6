package session

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/internal/files/lexeme"
)

// scanner takes the tokens of JSON off a line. Once it has failed, it is at the
// end and what it returns means nothing.
type scanner struct {
	line    []byte
	at      int
	failed  bool
	strings lexeme.Strings
}

func (s *scanner) require(ok bool) {
	if !ok {
		s.at, s.failed = len(s.line), true
	}
}

// peek passes spaces and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.line); s.at++ {
		if c := s.line[s.at]; c != ' ' {
			return c
		}
	}
	return 0
}

// skip passes c if it comes next.
func (s *scanner) skip(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// take passes a word if it comes next.
func (s *scanner) take(word string) bool {
	if s.peek() != word[0] || !bytes.HasPrefix(s.line[s.at:], []byte(word)) {
		return false
	}
	s.at += len(word)
	return true
}

// open enters an object or a list, and reports whether it has an item.
func (s *scanner) open(start, end byte) bool {
	s.require(s.skip(start))
	return !s.skip(end) && !s.failed
}

// next reports whether it has another.
func (s *scanner) next(end byte) bool {
	more := s.skip(',')
	s.require(more || s.skip(end))
	return more
}

// name returns that of a field as it is spelt, and passes the colon.
func (s *scanner) name() []byte {
	s.require(s.skip('"'))
	name := s.line[s.at:]
	name = name[:max(0, bytes.IndexByte(name, '"'))]
	s.at += len(name)
	s.require(s.skip('"') && s.skip(':'))
	return name
}

func (s *scanner) text() string {
	s.require(s.skip('"'))
	start, plain := s.at, true
	for i := start; i < min(len(s.line), start+lexeme.MaxText); i++ {
		switch c := s.line[i]; {
		case c == '"' && plain:
			s.at = i + 1
			return s.strings.Of(s.line[start:i])
		case c == '"':
			s.at = i + 1
			text, err := jsontext.AppendUnquote(nil, s.line[start-1:s.at])
			s.require(err == nil)
			return s.strings.Of(text)
		case c == '\\':
			i, plain = i+1, false
		case c < ' ' || c >= utf8.RuneSelf:
			plain = false
		}
	}
	s.require(false)
	return ""
}

func (s *scanner) number() float64 {
	s.peek()
	start := s.at
	x, n := lexeme.Decimal(s.line[start:])
	if s.at += n; n > 0 && !s.either('e', 'E') {
		return x
	}
	// It has an exponent, or all the digits of a float64.
	s.at = start
	s.skip('-')
	s.require((s.either('0', '0') || s.digits()) && (!s.either('.', '.') || s.digits()))
	if s.either('e', 'E') {
		s.either('+', '-')
		s.digits()
	}
	x, err := strconv.ParseFloat(string(s.line[start:s.at]), 64)
	s.require(err == nil)
	return x + 0
}

// either is skip for one of two bytes, with no space before it.
func (s *scanner) either(a, b byte) bool {
	found := s.at < len(s.line) && (s.line[s.at] == a || s.line[s.at] == b)
	if found {
		s.at++
	}
	return found
}

func (s *scanner) digits() bool {
	start := s.at
	for s.at < len(s.line) && s.line[s.at]-'0' <= 9 {
		s.at++
	}
	return s.at > start
}
