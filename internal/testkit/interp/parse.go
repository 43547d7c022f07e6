package interp

import (
	"cmp"
	"strings"
)

// precedence ranks the binary operators, which all bind to the left. Any unary
// command binds tighter than these.
var precedence = map[string]int{
	"||": 1, "or": 1,
	"&&": 2, "and": 2,
	"==": 3, "!=": 3, "<": 3, ">": 3, "<=": 3, ">=": 3, ">>": 3,
	"else": 5,
	"+":    6, "-": 6, "min": 6, "max": 6,
	"*": 7, "/": 7, "%": 7, "mod": 7, "atan2": 7,
	"^": 8,
}

// commandPrecedence is the rank of every other binary command.
const commandPrecedence = 4

type parser struct {
	lexer
	table *Table
	token token
}

// Compile compiles source as it stands, without preprocessing. Errors give name
// as the file, unless the source has #line marks.
func (t *Table) Compile(name, source string) (code *Code, err error) {
	defer catch(&err)
	p := parser{lexer: lexer{source: source, at: &Position{name, 1}}, table: t}
	p.advance()
	return p.block(0, ""), nil
}

func (p *parser) advance() token {
	t := p.token
	p.token = p.scan()
	return t
}

func (p *parser) accept(mark string) bool {
	found := p.token.text == mark
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(mark string) {
	if !p.accept(mark) {
		p.unexpected(mark)
	}
}

func (p *parser) unexpected(want string) {
	raise(p.token.at, "got %s, want %s", cmp.Or(p.token.text, "the end"), want)
}

// block parses statements up to the closing mark, which is "" for the end of the source.
func (p *parser) block(start int, closing string) *Code {
	code := &Code{}
	for p.token.text != closing {
		if p.accept(";") || p.accept(",") {
			continue
		}
		code.statements = append(code.statements, p.statement())
		if next := p.token.text; next != closing && next != ";" && next != "," {
			p.unexpected(strings.TrimSuffix("; or "+closing, " or "))
		}
	}
	code.source = p.source[start:p.token.offset]
	p.advance()
	return code
}

func (p *parser) statement() evaluator {
	if ahead := p.lexer; p.token.kind == tokenWord && ahead.scan().text == "=" {
		name := p.advance()
		if p.table.find(name.text) != nil {
			raise(name.at, "%s is a command and cannot be assigned to", name.text)
		}
		p.advance()
		return assignment(name, p.expression(1).operand())
	}
	first := p.token
	e := p.expression(1)
	if p.token.text == "=" && strings.EqualFold(first.text, "private") {
		raise(first.at, "Arma 2 has no private _name = value")
	}
	return e.eval
}

// expression parses operands joined by operators of at least the given rank.
func (p *parser) expression(least int) node {
	left := p.primary()
	for p.token.kind == tokenWord || p.token.kind == tokenOperator {
		c := p.table.find(p.token.text)
		if c == nil || c.binary == nil {
			raise(p.token.at, "unknown binary command %s, or a missing ;", p.token.text)
		}
		rank := cmp.Or(precedence[c.name], commandPrecedence)
		if rank < least {
			break
		}
		at := p.advance().at
		left = binaryNode(at, c, left, p.expression(rank+1))
	}
	return left
}

func (p *parser) primary() node {
	t := p.token
	switch {
	case t.kind == tokenLiteral:
		return literalNode(p.advance().value)
	case t.kind == tokenWord || t.kind == tokenOperator:
		return p.named()
	case p.accept("{"):
		return literalNode(p.block(t.offset+1, "}"))
	case p.accept("["):
		var items []node
		for !p.accept("]") {
			if len(items) > 0 {
				p.expect(",")
			}
			items = append(items, p.expression(1))
		}
		return arrayNode(items)
	case !p.accept("("):
		p.unexpected("a value")
	}
	inner := p.expression(1)
	p.expect(")")
	return inner
}

// named parses a variable, a nular command, or a unary one with its operand.
func (p *parser) named() node {
	t := p.advance()
	switch c := p.table.find(t.text); {
	case c != nil && c.unary != nil && (c.nular == nil || p.atOperand()):
		return unaryNode(t.at, c, p.primary())
	case c != nil && c.nular != nil:
		return nularNode(t.at, c)
	case c != nil || t.kind == tokenOperator:
		raise(t.at, "%s has nothing on its left", t.text)
	case t.text[0] != '_' && p.atOperand():
		if next := p.token; next.kind == tokenWord && next.text[0] != '_' && p.table.find(next.text) == nil {
			raise(t.at, "unknown command %s or %s", t.text, next.text)
		}
		raise(t.at, "unknown unary command %s, or a missing ;", t.text)
	}
	return variableNode(t)
}

// atOperand reports whether the next token can only begin an operand.
func (p *parser) atOperand() bool {
	switch t := p.token; t.kind {
	case tokenWord, tokenOperator:
		c := p.table.find(t.text)
		return c == nil && t.kind == tokenWord || c != nil && c.binary == nil
	case tokenMark:
		return t.text == "(" || t.text == "[" || t.text == "{"
	default:
		return t.kind == tokenLiteral
	}
}
