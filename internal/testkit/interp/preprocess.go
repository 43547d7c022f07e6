package interp

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

const maxIncludeDepth = 32

// As in the game, only double quotes shield text from the preprocessor: inside
// single quotes, comments are stripped and macros expanded.
type preprocessor struct {
	files  fs.FS
	marks  bool // whether to write #line
	macros map[string]string
	out    strings.Builder
	depth  int
	quoted bool // a string can span lines
}

func preprocess(files fs.FS, name string, marks bool) (_ string, err error) {
	text, err := readFile(files, name)
	if err != nil {
		return "", err
	}
	defer catch(&err)
	p := preprocessor{files: files, marks: marks, macros: map[string]string{}}
	p.file(name, text)
	return p.out.String(), nil
}

func (p *preprocessor) mark(name string, line int) {
	if p.marks {
		fmt.Fprintf(&p.out, "#line %d \"%s\"\n", line, name)
	}
}

// file writes one line for each that it reads, so that lines keep their numbers.
func (p *preprocessor) file(name, text string) {
	p.mark(name, 1)
	lines := strings.Split(stripComments(name, strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	var ifdef condition
	for i := 0; i < len(lines); i++ {
		if i > 0 {
			p.out.WriteByte('\n')
		}
		directive, found := strings.CutPrefix(strings.TrimLeft(lines[i], " \t"), "#")
		if !found || p.quoted {
			if !ifdef.skipping {
				p.expand(lines[i], nil)
			}
			continue
		}
		at := &Position{name, i + 1}
		for ; strings.HasSuffix(directive, `\`) && i+1 < len(lines); i++ {
			directive = directive[:len(directive)-1] + lines[i+1]
			p.out.WriteByte('\n')
		}
		word, rest := cutWord(directive)
		rest = strings.TrimSpace(rest)
		if _, defined := p.macros[rest]; !ifdef.follow(at, word, defined) && !ifdef.skipping {
			p.directive(at, word, rest)
		}
	}
	if ifdef.open {
		raise(&Position{name, len(lines)}, "#endif is missing")
	}
}

// condition is the state of a file's #ifdef, which the game cannot nest.
type condition struct{ open, skipping bool }

// follow reports whether the directive is one of those that it keeps track of.
func (c *condition) follow(at *Position, word string, defined bool) bool {
	switch {
	case word == "ifdef" || word == "ifndef":
		if c.open {
			raise(at, "the game cannot nest #%s", word)
		}
		*c = condition{true, defined != (word == "ifdef")}
	case word != "else" && word != "endif":
		return false
	case !c.open:
		raise(at, "#%s without #ifdef", word)
	case word == "else":
		c.skipping = !c.skipping
	default:
		*c = condition{}
	}
	return true
}

func (p *preprocessor) directive(at *Position, word, rest string) {
	switch word {
	case "define":
		name, body := cutWord(rest)
		if !isName(name) || body != "" && !isSpace(body[0]) {
			raise(at, "only #define NAME text is supported, without arguments")
		}
		p.macros[name] = strings.TrimSpace(body)
	case "undef":
		delete(p.macros, rest)
	case "include":
		name := at.File[:strings.LastIndex(at.File, `\`)+1] + strings.Trim(rest, `"<>`)
		text, err := readFile(p.files, name)
		if err != nil {
			raise(at, "#include: %w", err)
		}
		p.depth++
		if p.depth > maxIncludeDepth {
			raise(at, "#include is more than %d deep", maxIncludeDepth)
		}
		p.file(name, text)
		p.depth--
		p.out.WriteByte('\n')
		p.mark(at.File, at.Line)
	default:
		raise(at, "unknown directive #%s", word)
	}
}

// expand writes text with its macros replaced, but for those being replaced already.
func (p *preprocessor) expand(text string, within []string) {
	for text != "" {
		piece := text[:max(1, span(text, isWord))]
		text = text[len(piece):]
		p.quoted = p.quoted != (piece == `"`)
		if body, ok := p.macros[piece]; ok && !p.quoted && !slices.Contains(within, piece) {
			p.expand(body, append(within, piece))
		} else {
			p.out.WriteString(piece)
		}
	}
}

func cutWord(s string) (word, rest string) {
	n := span(s, isWord)
	return s[:n], s[n:]
}

// stripComments keeps the ends of lines.
func stripComments(name, text string) string {
	var b strings.Builder
	for quoted := false; text != ""; {
		switch {
		case !quoted && strings.HasPrefix(text, "//"):
			text = text[span(text, func(c byte) bool { return c != '\n' }):]
		case !quoted && strings.HasPrefix(text, "/*"):
			comment, rest, closed := strings.Cut(text[2:], "*/")
			if !closed {
				raise(&Position{name, 1 + strings.Count(b.String(), "\n")}, "a comment is not closed")
			}
			b.WriteString(strings.Repeat("\n", strings.Count(comment, "\n")))
			text = rest
		default:
			quoted = quoted != (text[0] == '"')
			b.WriteByte(text[0])
			text = text[1:]
		}
	}
	return b.String()
}
