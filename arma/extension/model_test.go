//go:build linux

package extension_test

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits that testdata/fuzz.c is built with.
const (
	smallMessage = 40
	smallBytes   = 100
	smallLength  = 4
	smallAnswer  = 80
	smallStride  = 32
)

var (
	scalar    = regexp.MustCompile(`^(?:true|false|"(?:[^"\x00-\x1f\x7f]|"")*"|(-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?))`)
	tooBig, _ = new(big.Rat).SetString("1e38")
)

// isLiteral is the filter's oracle: by descent and exact arithmetic, where the filter is a state machine that counts digits.
func isLiteral(text string) bool {
	rest, ok := cutValue(text, 0)
	return ok && rest == "" && utf8.ValidString(text)
}

func cutValue(text string, depth int) (rest string, ok bool) {
	if match := scalar.FindStringSubmatch(text); match != nil {
		number, isNumber := new(big.Rat).SetString(match[1])
		return text[len(match[0]):], !isNumber || number.Abs(number).Cmp(tooBig) < 0
	}
	cut := func(mark string) (found bool) {
		text, found = strings.CutPrefix(text, mark)
		return found
	}
	if !cut("[") || depth == depthMax {
		return "", false
	}
	text = strings.TrimLeft(text, " ")
	for first := true; !cut("]"); first = false {
		if !first && !cut(",") {
			return "", false
		}
		text, ok = cutValue(strings.TrimLeft(text, " "), depth+1)
		if !ok {
			return "", false
		}
		text = strings.TrimLeft(text, " ")
	}
	return text, true
}

// A model is the oracle for whole calls. It plays the scripts of testdata/fuzz.c, and prints what that should.
type model struct {
	out *strings.Builder

	// What the script sets.
	size, sendMax, receiveMax, dialling, now int
	incoming                                 string
	peerClosed                               bool

	port, nextSerial, nextDial int
	conn                       *connection
	draft                      string
	draftBroken, breakUntold   bool
	fault                      string
}

type connection struct {
	made, greeted, hasWorld, owed bool
	queue                         []string // each starts with its verb
	sending, heard                string
	answer, answerFault           string
}

func newModel(out *strings.Builder) *model {
	return &model{out: out, size: 100, sendMax: 1000, receiveMax: 1000}
}

func predict(script string) string {
	m := newModel(&strings.Builder{})
	for step := range strings.SplitSeq(script, "\n") {
		if step != "" {
			m.play(step)
		}
	}
	m.hangUp()
	return m.out.String()
}

var leadingNumber = regexp.MustCompile(`^\d{0,4}`)

func (m *model) play(step string) {
	text := step[1:]
	n, _ := strconv.Atoi(leadingNumber.FindString(text))
	switch step[0] {
	case '>':
		text, _, _ = strings.Cut(text, "\x00")
		m.obey(text)
		m.pump()
		fmt.Fprintln(m.out, "reply", m.reply())
	case '<':
		m.incoming += text + "\n"
	case '~':
		m.incoming += text
	case '?':
		m.out.WriteString(map[bool]string{false: "literal 0\n", true: "literal 1\n"}[isLiteral(text)])
	case '!':
		m.hangUp()
		m.out.WriteString("afresh\n")
		*m = *newModel(m.out)
	case 'x':
		m.peerClosed = true
	case 't':
		m.now += n
	case '=':
		m.size = n
	case 's':
		m.sendMax = n
	case 'r':
		m.receiveMax = n
	case 'd':
		m.dialling = n
	}
}

func (m *model) linked() bool { return m.conn != nil && m.conn.greeted }

func (m *model) hangUp() {
	if m.linked() {
		m.breakUntold, m.draftBroken, m.draft = true, m.draftBroken || m.draft != "", ""
	}
	if m.conn != nil {
		m.out.WriteString("close\n")
	}
	m.conn = nil
}

func (m *model) newEpoch() {
	m.hangUp()
	m.draft, m.draftBroken, m.fault, m.breakUntold, m.nextDial = "", false, "", true, 0
}

var callForm = regexp.MustCompile(`(?s)^ (\d+)(?: (.*))?$`) // after the verb

func (m *model) obey(input string) {
	match := callForm.FindStringSubmatch(input[min(1, len(input)):])
	if match == nil {
		m.fault = "a call is VERB SERIAL TEXT"
		return
	}
	verb, text := input[0], match[2]
	serial, err := strconv.Atoi(match[1])
	if serial == 0 || serial != m.nextSerial {
		m.newEpoch()
	}
	switch {
	case err != nil || serial > 99999:
		m.nextSerial = 0
	case serial == 99999:
		m.nextSerial = 1
	default:
		m.nextSerial = serial + 1
	}

	switch verb {
	case 'o':
		port, err := strconv.ParseUint(text, 10, 16)
		if err != nil || port == 0 {
			m.fault = "the port must be 1 to 65535"
			return
		}
		if int(port) != m.port {
			m.newEpoch()
		}
		m.port, m.draftBroken = int(port), false
	case 'p':
		if text != "" {
			m.fault = "p takes no text"
		}
	case 'a', 'w', 'k', 'f':
		m.draftBroken = m.draftBroken || !m.linked() || m.breakUntold
		if !m.draftBroken {
			m.draft += strings.ReplaceAll(text, "\r", " ")
		}
		if verb != 'a' {
			m.endMessage(verb)
		}
	default:
		m.fault = "the verb must be one of o p a w k f"
	}
}

func (m *model) endMessage(verb byte) {
	message, broken, c := m.draft, m.draftBroken, m.conn
	m.draft, m.draftBroken = "", false
	switch {
	case broken:
	case len(message) > smallMessage:
		m.fault = "message too long"
	case !strings.ContainsFunc(message, func(r rune) bool { return r > ' ' }):
		m.fault = "empty message"
	case verb == 'w' || c.hasWorld:
		c.hasWorld = true
		c.queue = slices.DeleteFunc(c.queue, func(queued string) bool { return verb == 'f' && queued[0] == 'f' })
		c.queue = append(c.queue, string(verb)+message)
		if len(c.queue) > smallLength || len(strings.Join(c.queue, "")) > smallBytes { // a verb counts as the newline
			m.hangUp()
		}
	}
}

func (m *model) pump() {
	if m.conn == nil && m.port != 0 && m.now >= m.nextDial {
		fmt.Fprintln(m.out, "dial", m.port)
		m.nextDial, m.incoming, m.peerClosed = m.now+1000, "", false
		if m.dialling != 3 {
			m.conn = &connection{sending: hello + "\n"}
		}
	}
	c := m.conn
	if c == nil || !c.made && m.dialling == 1 {
		return
	}
	c.made = c.made || m.dialling == 0
	var alive bool
	switch {
	case !c.made:
	case c.greeted:
		alive = m.receiveAnswer() && m.send()
	case c.owed:
		alive = m.receiveWelcome()
	default:
		alive = m.send()
	}
	if !alive {
		m.hangUp()
	}
}

func (m *model) send() bool {
	c := m.conn
	if !c.owed && c.sending == "" && len(c.queue) > 0 {
		c.sending, c.queue = c.queue[0][1:]+"\n", c.queue[1:]
	}
	if c.sending == "" || m.peerClosed {
		return c.sending == ""
	}
	n := min(len(c.sending), m.sendMax, smallStride)
	fmt.Fprintf(m.out, "send %s|\n", c.sending[:n])
	c.sending = c.sending[n:]
	c.owed = c.sending == ""
	return true
}

func (m *model) receive() (bytes string, open bool) {
	open = m.incoming != "" || !m.peerClosed
	n := min(len(m.incoming), m.receiveMax, smallStride)
	bytes, m.incoming = m.incoming[:n], m.incoming[n:]
	return bytes, open
}

func (m *model) receiveWelcome() bool {
	c := m.conn
	bytes, open := m.receive()
	c.heard += bytes
	if c.heard == welcome+"\n" {
		*c = connection{made: true, greeted: true}
	}
	return open && strings.HasPrefix(welcome, c.heard)
}

func (m *model) receiveAnswer() bool {
	c := m.conn
	if c.answer+c.answerFault != "" {
		return true
	}
	bytes, open := m.receive()
	if bytes == "" || !c.owed {
		return open && bytes == ""
	}
	line, extra, whole := strings.Cut(c.heard+bytes, "\n")
	c.heard = line
	if whole {
		c.heard, c.owed = "", false
		c.answer = line
		if len(line) > smallAnswer || !isLiteral(line) {
			c.answer, c.answerFault = "", "answer dropped"
		}
	}
	return extra == ""
}

func (m *model) reply() string {
	if m.size < len(`[0,""]`)+1 {
		return ""
	}
	c := cmp.Or(m.conn, &connection{})
	s, piece := idle, ""
	switch {
	case m.breakUntold:
		s, m.breakUntold = noSidecar, false
	case m.fault != "":
		piece, _ = m.cut(m.fault)
		s, m.fault = fault, ""
	case !c.greeted:
		s = noSidecar
	case !c.hasWorld:
		s = wantsWorld
	case c.answerFault != "":
		piece, _ = m.cut(c.answerFault)
		s, c.answerFault = fault, ""
	case c.answer != "":
		s = more
		piece, c.answer = m.cut(c.answer)
		if c.answer == "" {
			s = last
		}
	}
	return fmt.Sprintf(`[%d,"%s"]`, s, piece)
}

func (m *model) cut(text string) (piece, rest string) {
	for i, r := range text {
		longer := piece + strings.ReplaceAll(string(r), `"`, `""`)
		if len(longer) > min(m.size-len(`[0,""]`)-1, smallStride) {
			return piece, text[i:]
		}
		piece = longer
	}
	return piece, ""
}
