package rpt

import (
	"errors"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Record is a parsed line of the mission or of winch.
type Record struct {
	// Token names the line: the word in capitals that operators search for,
	// with its kind after STUCKSTAT. It is empty for a sentence.
	Token string
	// Event has what the line says, with T to the minute. Machine is Server if
	// the line says that it is the server's. For a token that winch does not
	// write, Kind is empty and only the time, side, team and town may be there.
	game.Event
	// Timed and Placed tell whether the line gives a time, and says whether it is the server's.
	Timed, Placed bool
	// Located tells whether the line gives Pos: a town's place, a cause's, or
	// the team's in the lines of later builds.
	Located bool
	// Mission is the name in a MISSINIT line.
	Mission string
	// Founded is set for the sentence that tells of a new team, which may have a dead one's name.
	Founded bool
	// Build names the mission's build, in a WASPRELEASE line and in the mission's own WASPSCALE.
	Build string
	// Message is what winch's adapter says in a line with TokenAdapter.
	Message string
	// Unknown has the names of fields that the line has beyond those of its Kind.
	Unknown []string
}

// The tokens of the lines that the mission and winch's adapter write about themselves.
const (
	TokenMission = "MISSINIT"
	TokenTown    = "TOWNPOS"
	TokenRelease = "WASPRELEASE"
	TokenAdapter = "winch"
)

// The errors of Parse.
var (
	ErrForeign = errors.New("not a line of the mission's recovery system")
	ErrDamaged = errors.New("a field is missing or unreadable")
)

// Parse fills r from a line, given without the clock and the quotes
// that the game puts round it. It takes the tokens and fields of other builds
// too. After an error r means nothing.
func (r *Record) Parse(line string) error {
	*r = Record{}
	var ok bool
	head, rest, _ := strings.Cut(line, "|")
	switch {
	case head == "AICOMSTAT" || head == "STUCKSTAT" || head == "WASPSCALE":
		ok = r.readStat(head, rest)
	case head == TokenTown:
		ok = r.readTown(rest)
	case strings.HasPrefix(line, TokenMission+": "):
		ok = r.readMission(line)
	case head == TokenRelease:
		ok = r.readRelease(line)
	case strings.HasPrefix(line, TokenAdapter+": "):
		r.Token, r.Message, ok = TokenAdapter, line[len(TokenAdapter+": "):], true
	case strings.HasPrefix(line, "SML|v1|SURGICAL_UNSTUCK|"):
		r.Token, ok = "SURGICAL_UNSTUCK", true
	case strings.HasPrefix(line, "AICOMSUPPLY|UNSTUCK|"):
		r.Token, ok = "AICOMSUPPLY:UNSTUCK", true
	case r.readSentence(line):
		ok = true
	default:
		return ErrForeign
	}
	if !ok {
		return ErrDamaged
	}
	return nil
}

// A shape is the key=value fields of a token, as the grammar has them.
type shape struct {
	kind   game.EventKind
	keys   []string
	fields []func(*game.Event) any
	// needed counts the first keys, which every form of the token has.
	needed int
}

var shapes = func() map[string]*shape {
	all := map[string]*shape{}
	for _, plain := range []bool{true, false} { // the form with no reason has the fewest fields
		for f, template := range grammar {
			if plain != (f.reason == "") || strings.HasPrefix(template, "[") {
				continue
			}
			if plain {
				all[string(f.kind)] = &shape{kind: f.kind}
			}
			all[string(f.kind)].addKeys(template, plain)
		}
	}
	return all
}()

func (s *shape) addKeys(template string, needed bool) {
	template, optional, _ := strings.Cut(template, "{+")
	for part := range strings.SplitSeq(template, "|") {
		key, name, ok := strings.Cut(part, "={")
		if ok && !slices.Contains(s.keys, key) {
			s.keys = append(s.keys, key)
			s.fields = append(s.fields, values[strings.TrimSuffix(name, "}")])
		}
	}
	if needed {
		s.needed = len(s.keys)
	}
	for _, name := range strings.FieldsFunc(optional, func(r rune) bool { return strings.ContainsRune("{+}", r) }) {
		s.keys = append(s.keys, name)
		s.fields = append(s.fields, values[name])
	}
}

// parts hands out the parts of a line between its bars.
type parts string

func (p *parts) next() string {
	text := string(*p)
	for i := range len(text) { // most parts are too short for IndexByte to pay
		if text[i] == '|' {
			*p = parts(text[i+1:])
			return text[:i]
		}
	}
	*p = ""
	return text
}

// readStat reads an AICOMSTAT, STUCKSTAT or WASPSCALE line from its version on.
func (r *Record) readStat(head, text string) bool {
	rest := parts(text)
	version := rest.next()
	if len(version) < 2 || version[0] != 'v' {
		return false
	}
	var who, minute string
	switch head {
	case "WASPSCALE":
		r.Token, who, minute = head, "true", rest.next()
		r.Build = fieldOf(text, "build")
	case "STUCKSTAT":
		who, minute = rest.next(), rest.next()
		r.Token = head + ":" + rest.next()
	default:
		r.Token = rest.next()
		if r.Token != "EVENT" { // the rest has a layout of its own
			return isToken(r.Token) && rest != ""
		}
		who = rest.next()
		if who == "HARASS_SKIP" { // which the mission writes in the place of the side, with no minute
			r.Token = who
			return true
		}
		minute = rest.next()
		r.Token = rest.next()
		if r.Token == "CAPTURE_TRACE" {
			r.Token, _, _ = strings.Cut(rest.next(), "=") // one kind is written CLASS=VALUE
		}
	}
	r.Placed = scan((*onServer)(&r.Machine), who)
	hasSide := !r.Placed && scan(&r.Side, who)
	r.Timed = scan((*minutes)(&r.T), minute)

	s := shapes[r.Token]
	if s == nil {
		if team, ok := strings.CutPrefix(string(rest), "team="); ok {
			r.Team, _, _ = strings.Cut(team, "|")
			r.Town = fieldOf(team, "town")
		}
		return r.Timed && isToken(r.Token) && (head == "AICOMSTAT" || rest != "")
	}
	whole := r.readFields(s, rest)
	if s.kind == game.EventTotals { // whose fields come and go between builds
		if whole {
			r.Kind = s.kind
		}
		return r.Timed
	}
	r.Kind = s.kind
	r.NamesTeam = head == "STUCKSTAT" && r.Team != ""
	needsSide := s.kind != game.EventAutoFlip && s.kind != game.EventMode
	return whole && r.Timed && (hasSide || r.Placed && !needsSide)
}

// fieldOf returns the value of a key=value field, or nothing.
func fieldOf(line, key string) string {
	_, rest, _ := strings.Cut(line, "|"+key+"=")
	value, _, _ := strings.Cut(rest, "|")
	return value
}

// readRelease names a build by its candidate, and by its commit if the candidate does not include that.
func (r *Record) readRelease(line string) bool {
	r.Token, r.Build = TokenRelease, fieldOf(line, "candidate")
	if commit := fieldOf(line, "git"); !strings.Contains(r.Build, commit) {
		r.Build = strings.TrimSpace(r.Build + " (" + commit + ")")
	}
	return true
}

func isToken(word string) bool {
	for _, c := range []byte(word) {
		if c <= '%' || c > 'z' || c == '+' || c >= '<' && c <= '>' { // as in a script's source, or a line run into another
			return false
		}
	}
	return word != "" && len(word) <= 64
}

// readFields reports whether all the needed fields were there and readable.
func (r *Record) readFields(s *shape, rest parts) bool {
	var seen uint
	var name *string // the text field before, which goes on if it has a bar in it
	for rest != "" {
		part := rest.next()
		key, value, keyed := strings.Cut(part, "=")
		if !keyed {
			if name != nil {
				*name += "|" + part
			}
			continue
		}
		name = nil
		if i := slices.Index(s.keys, key); i >= 0 {
			field := s.fields[i](&r.Event)
			if !scan(field, value) {
				return false
			}
			seen |= 1 << i
			r.Located = r.Located || key == "pos"
			if key == "team" || key == "town" {
				name = field.(*string)
			}
		} else if key == "pos" && scan(&r.Pos, value) {
			r.Located = true
		} else if s.kind != game.EventTotals {
			r.Unknown = append(r.Unknown, key)
		}
	}
	needed := s.needed
	if s.kind == game.EventOrderPublished && slices.Contains(r.Unknown, "wave") {
		needed = 2 // an order that was delayed for a wave has only its team and mode
	}
	mask := uint(1)<<needed - 1
	return seen&mask == mask
}

func (r *Record) readTown(text string) bool {
	rest := parts(text)
	rest.next()
	r.Token, r.World, r.Town = TokenTown, rest.next(), rest.next()
	ok := scanPos(&r.Pos, rest.next(), rest.next())
	r.Located = ok
	if r.Town == "__COUNT__" { // the mission ends its list with a count
		r.Town, r.Pos, r.Located = "", game.Vec{}, false
	}
	return ok
}

func (r *Record) readMission(line string) bool {
	_, name, named := strings.Cut(line, "missionName=")
	name, rest, _ := strings.Cut(name, ", worldName=")
	r.Token = TokenMission
	r.Mission, _, _ = strings.Cut(name, ", missionVersion=")
	r.World, _, _ = strings.Cut(rest, ",")
	_, server, _ := strings.Cut(rest, "isServer=")
	server, _, _ = strings.Cut(server, ",")
	r.Placed = scan((*onServer)(&r.Machine), server)
	return named
}

// cues tell the sentences apart, whether winch or the mission wrote them. The first that fits counts.
var cues = []struct {
	kind  game.EventKind
	words []string
}{
	{game.EventWatchdog, []string{"WEDGE-WATCHDOG released"}},
	{game.EventDriverSwap, []string{"RECOVERY_V2 dead-driver swap"}},
	{game.EventReversePulse, []string{"RECOVERY_V2 reverse-pulse"}},
	{game.EventHop, []string{"TIER3", " hop"}},
	{game.EventLeaderPlaced, []string{"TIER3", "teleport-nudge", "leader"}},
	{game.EventHullPlaced, []string{"TIER3", "teleport-nudge"}},
	{game.EventHeldBack, []string{"waits to move its"}},
	{game.EventRoutedRound, []string{"is routed round the trap"}},
}

func containsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func (r *Record) readSentence(line string) bool {
	if !strings.HasPrefix(line, "[AICOM INFORMATION] ") {
		return false
	}
	before, after, ok := strings.Cut(line, "] team [")
	if !ok {
		before, after, _ = strings.Cut(line, "] HC commander team ")
		r.Team, _, r.Founded = strings.Cut(after, " registered (")
		return r.Founded && scan(&r.Side, before[strings.LastIndexByte(before, ' ')+1:])
	}
	team, text, _ := strings.Cut(after, "] ")
	for _, cue := range cues {
		if containsAll(text, cue.words) {
			r.Kind, r.Team = cue.kind, team
			return scan(&r.Side, before[strings.LastIndexByte(before, '[')+1:])
		}
	}
	return false
}
