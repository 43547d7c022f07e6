package armatest

import (
	"bufio"
	"fmt"
	"net"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Extension keeps the contract of docs/extension.md as the C library does, but
// waits for each answer, so that a game can run faster than the clock and always the same.
type Extension struct {
	// Dial connects to the sidecar, whichever port the mission names.
	Dial func() (net.Conn, error)
	// Stalled holds back answers.
	Stalled bool
	// Sent has each message that went to the sidecar.
	Sent []string

	conn    net.Conn
	lines   *bufio.Reader
	serial  int
	world   bool
	draft   string
	answers []string
}

// pieceSize is small, so that most answers come in several.
const pieceSize = 200

// Call is callExtension.
func (e *Extension) Call(input string) string {
	verb, rest, _ := strings.Cut(input, " ")
	number, text, _ := strings.Cut(rest, " ")
	serial, err := strconv.Atoi(number)
	if err != nil || len(verb) != 1 || !strings.ContainsAny(verb, "opawkf") || verb == "p" && text != "" {
		return `[5,"a malformed call"]`
	}
	inTurn := serial == e.serial%99999+1
	e.serial = serial
	if !inTurn {
		return e.Drop()
	}
	if e.conn == nil && (verb != "o" || !e.connect()) {
		return e.Drop()
	}
	if verb != "o" {
		e.draft += text
	}
	if strings.ContainsAny(verb, "wkf") {
		message := e.draft
		e.draft, e.world = "", e.world || verb == "w"
		if e.world {
			answer, ok := e.ask(message)
			if !ok {
				return e.Drop()
			}
			e.Sent, e.answers = append(e.Sent, message), append(e.answers, answer)
		}
	}
	return e.reply()
}

func (e *Extension) reply() string {
	switch {
	case !e.world:
		return `[1,""]`
	case len(e.answers) == 0 || e.Stalled:
		return `[2,""]`
	}
	piece, state := e.answers[0], 4
	if len(piece) > pieceSize {
		n := pieceSize
		for !utf8.RuneStart(piece[n]) {
			n--
		}
		piece, e.answers[0], state = piece[:n], piece[n:], 3
	} else {
		e.answers = e.answers[1:]
	}
	return fmt.Sprintf(`[%d,"%s"]`, state, strings.ReplaceAll(piece, `"`, `""`))
}

func (e *Extension) connect() bool {
	conn, err := e.Dial()
	if err != nil {
		return false
	}
	e.conn, e.lines = conn, bufio.NewReader(conn)
	answer, _ := e.ask(`["hello",1]`)
	return answer == `["winch",1]`
}

func (e *Extension) ask(message string) (string, bool) {
	if _, err := fmt.Fprintln(e.conn, message); err != nil {
		return "", false
	}
	answer, err := e.lines.ReadString('\n')
	return strings.TrimSpace(answer), err == nil
}

// Drop loses the link, and returns the reply that says so.
func (e *Extension) Drop() string {
	if e.conn != nil {
		_ = e.conn.Close()
	}
	e.conn, e.world, e.draft, e.answers = nil, false, "", nil
	return `[0,""]`
}
