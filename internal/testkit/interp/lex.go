package interp

import (
	"errors"
	"strconv"
	"strings"
)

type tokenKind int

const (
	tokenEnd     tokenKind = iota
	tokenLiteral           // a number or a string
	tokenWord
	tokenOperator
	tokenMark // a bracket, a separator or =
)

type token struct {
	kind   tokenKind
	text   string
	value  Value
	offset int
	at     *Position
}

type lexer struct {
	source string
	offset int
	at     *Position // shared by the tokens of a line, so never changed in place
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isHex(c byte) bool   { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isWord(c byte) bool  { return isDigit(c) || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isName(s string) bool { return s != "" && !isDigit(s[0]) && span(s, isWord) == len(s) }

// span returns the length of the prefix whose bytes all pass.
func span(s string, pass func(byte) bool) int {
	n := 0
	for n < len(s) && pass(s[n]) {
		n++
	}
	return n
}

func (l *lexer) take(n int) string {
	text := l.source[l.offset : l.offset+n]
	l.offset += n
	if lines := strings.Count(text, "\n"); lines > 0 {
		l.at = &Position{l.at.File, l.at.Line + lines}
	}
	return text
}

// skip passes over white space and the preprocessor's #line marks.
func (l *lexer) skip() {
	for {
		l.take(span(l.source[l.offset:], isSpace))
		if !strings.HasPrefix(l.source[l.offset:], "#line ") {
			return
		}
		mark, _, _ := strings.Cut(l.source[l.offset:], "\n")
		number, file, _ := strings.Cut(mark[len("#line "):], " ")
		line, err := strconv.Atoi(number)
		if err != nil {
			raise(l.at, "bad #line")
		}
		l.take(len(mark))
		l.at = &Position{strings.Trim(file, "\"\r"), line - 1}
	}
}

func (l *lexer) scan() token {
	l.skip()
	t := token{offset: l.offset, at: l.at}
	rest, n := l.source[l.offset:], 1
	if rest == "" {
		return t
	}
	switch c, pair := rest[0], rest[:min(2, len(rest))]; {
	case c == '"' || c == '\'':
		t.kind = tokenLiteral
		t.value, n = l.quoted(rest)
	case isDigit(c) || c == '$' || c == '.':
		t.kind = tokenLiteral
		t.value, n = l.number(rest)
	case isWord(c):
		t.kind, n = tokenWord, span(rest, isWord)
	case pair == "//" || pair == "/*":
		raise(l.at, "a comment in code that was not preprocessed")
	case len(pair) == 2 && precedence[pair] != 0:
		t.kind, n = tokenOperator, 2
	case strings.IndexByte("+-*/%^!<>:", c) >= 0:
		t.kind = tokenOperator
	case strings.IndexByte("()[]{};,=", c) >= 0:
		t.kind = tokenMark
	default:
		raise(l.at, "unexpected character %q", rest[:1])
	}
	t.text = l.take(n)
	return t
}

func (l *lexer) quoted(rest string) (Value, int) {
	quote := rest[:1]
	for n := 1; ; n++ {
		i := strings.Index(rest[n:], quote)
		if i < 0 {
			raise(l.at, "a string is not closed")
		}
		n += i + 1
		if !strings.HasPrefix(rest[n:], quote) {
			return String(strings.ReplaceAll(rest[1:n-1], quote+quote, quote)), n
		}
	}
}

func (l *lexer) number(rest string) (Value, int) {
	n := decimalLength(rest)
	text := rest[:n]
	for _, prefix := range []string{"$", "0x", "0X"} {
		if digits, ok := strings.CutPrefix(rest, prefix); ok {
			n = len(prefix) + span(digits, isHex)
			text = "0x" + rest[len(prefix):n] + "p0"
		}
	}
	x, err := strconv.ParseFloat(text, 32)
	if errors.Is(err, strconv.ErrSyntax) || span(rest[n:], isWord) > 0 { // one too large is infinite, as in the game
		raise(l.at, "bad number %q", rest[:max(1, n+span(rest[n:], isWord))])
	}
	return box(Number(x)), n
}

// decimalLength returns the length of the unsigned decimal number that s starts with.
func decimalLength(s string) int {
	n := span(s, isDigit)
	if n < len(s) && s[n] == '.' {
		n += 1 + span(s[n+1:], isDigit)
	}
	if n+1 < len(s) && s[n]|0x20 == 'e' {
		e := n + 1
		if s[e] == '+' || s[e] == '-' {
			e++
		}
		if digits := span(s[e:], isDigit); digits > 0 {
			return e + digits
		}
	}
	return n
}
