package rpt

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winch/winch/game"
)

// The values that are not written as their type would be.
type (
	minutes  float64
	sideID   game.Side
	onServer string
	// nonzero is a number that is written as nothing if it is zero.
	nonzero float64
)

// values points each name of the grammar at its field of an event.
var values = map[string]func(*game.Event) any{
	"side":       func(e *game.Event) any { return &e.Side },
	"sideID":     func(e *game.Event) any { return (*sideID)(&e.Side) },
	"onServer":   func(e *game.Event) any { return (*onServer)(&e.Machine) },
	"min":        func(e *game.Event) any { return (*minutes)(&e.T) },
	"team":       func(e *game.Event) any { return &e.Team },
	"town":       func(e *game.Event) any { return &e.Town },
	"class":      func(e *game.Event) any { return &e.Class },
	"player":     func(e *game.Event) any { return &e.Player },
	"mode":       func(e *game.Event) any { return &e.Mode },
	"reason":     func(e *game.Event) any { return &e.Reason },
	"vehicle":    func(e *game.Event) any { return &e.Vehicle },
	"remedy":     func(e *game.Event) any { return (*string)(&e.Remedy) },
	"met":        func(e *game.Event) any { return (*string)(&e.Met) },
	"world":      func(e *game.Event) any { return &e.World },
	"pos":        func(e *game.Event) any { return &e.Pos },
	"dist":       func(e *game.Event) any { return &e.Dist },
	"moved":      func(e *game.Event) any { return &e.Moved },
	"elapsed":    func(e *game.Event) any { return &e.Elapsed },
	"stood":      func(e *game.Event) any { return (*nonzero)(&e.Elapsed) },
	"teamSecs":   func(e *game.Event) any { return (*nonzero)(&e.Elapsed) },
	"cooldown":   func(e *game.Event) any { return &e.Cooldown },
	"tier":       func(e *game.Event) any { return &e.Tier },
	"seq":        func(e *game.Event) any { return &e.Seq },
	"count":      func(e *game.Event) any { return &e.Count },
	"dispatches": func(e *game.Event) any { return &e.Dispatches },
	"arrivals":   func(e *game.Event) any { return &e.Arrivals },
	"recoveries": func(e *game.Event) any { return &e.Recoveries },
	"reissue":    func(e *game.Event) any { return &e.Reissue },
	"stuck":      func(e *game.Event) any { return &e.Stuck },
}

// sides has each side at the number that the game gives it.
var sides = []game.Side{game.West, game.East, game.Guer, game.Civ}

func format(field any) string {
	switch f := field.(type) {
	case *game.Side:
		return string(*f)
	case *sideID:
		return strconv.Itoa(slices.Index(sides, game.Side(*f)))
	case *onServer:
		return strconv.FormatBool(*f == game.Server)
	case *minutes:
		return format(new(float64(*f) / 60))
	case *nonzero:
		if *f == 0 {
			return ""
		}
		return format((*float64)(f))
	case *float64:
		return strconv.FormatFloat(math.Floor(*f+0.5), 'f', 0, 64) // half up
	case *game.Vec:
		return "[" + format(&f.X) + "," + format(&f.Y) + "]"
	case *int:
		return strconv.Itoa(*f)
	case *bool:
		return strconv.FormatBool(*f)
	default:
		return *field.(*string)
	}
}

// scan is the reverse of format, and reports whether the text was fit for the field.
func scan(field any, text string) (ok bool) {
	var x float64
	switch f := field.(type) {
	case *game.Side:
		*f, ok = game.ParseSide(text)
		if x, isNumber := number(text); isNumber && x >= 0 && int(x) < len(sides) {
			*f, ok = sides[int(x)], true
		}
	case *sideID:
		ok = scan((*game.Side)(f), text)
	case *onServer:
		var server bool
		ok = scan(&server, text)
		if server {
			*f = game.Server
		}
	case *minutes:
		x, ok = number(text)
		*f, ok = minutes(math.Round(x)*60), ok && x >= 0
	case *nonzero:
		ok = scan((*float64)(f), text)
	case *float64:
		*f, ok = number(text)
	case *game.Vec:
		x, rest, _ := strings.Cut(strings.Trim(text, "[]"), ",")
		y, _, _ := strings.Cut(rest, ",")
		ok = scanPos(f, x, y)
	case *int:
		x, ok = number(text)
		*f, ok = int(x), ok && x >= 0
	case *bool:
		*f = strings.EqualFold(text, "true")
		ok = *f || strings.EqualFold(text, "false")
	case *string:
		*f, ok = text, true
	}
	return ok
}

func scanPos(p *game.Vec, x, y string) bool {
	return scan(&p.X, strings.TrimSpace(x)) && scan(&p.Y, strings.TrimSpace(y))
}

// number parses a number as SQF prints it, which may be 1.13295e+006.
func number(text string) (float64, bool) {
	if text == "" || text[0] > '9' { // failing in ParseFloat is slow
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && math.Abs(x) <= 1e9
}
