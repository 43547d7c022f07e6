package sqfsession

import (
	"strings"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/sqf"
	"github.com/winch/winch/internal/sidecar/survey"
)

// maxAsks bounds the answer, since a value may be far longer than its name.
const maxAsks = 1000

func readWorld(r *sqf.Reader) (*game.World, *mission) {
	w := &game.World{Name: r.Need("name").Text(), Settings: map[string]any{}}
	m := &mission{world: w.Name}
	r.Need("towns").Each(func() {
		r.Enter()
		town := game.Town{ID: r.Need("id").Text(), Pos: readVec(r.Need("pos"))}
		if r.Next("owner") {
			town.Owner = readSide(r)
		}
		r.Leave()
		w.Towns = append(w.Towns, town)
	})
	r.Need("settings").Each(func() {
		r.Enter()
		name := config.Canonical(r.Need("name").Text())
		if _, twice := w.Settings[name]; twice {
			r.Fail("%.100q is given twice", name)
		}
		if r.Need("value").AtArray() {
			w.Settings[name] = r.Text()
		} else {
			w.Settings[name] = r.Any()
		}
		r.Leave()
	})
	if r.Next("asks") {
		r.Each(func() {
			m.asks = append(m.asks, config.Canonical(r.Text()))
			if len(m.asks) > maxAsks {
				r.Fail("the array goes on past the limit of %d items", maxAsks)
			}
		})
	}
	if r.Next("version") {
		m.version = r.Text()
	}
	if r.Next("can") {
		r.Each(func() { w.Can = append(w.Can, game.Action(readWord(r))) })
	}
	return w, m
}

// readPieces appends to those so far. A piece with a broken number is left out.
func readPieces(r *sqf.Reader, pieces []survey.Piece) []survey.Piece {
	r.Each(func() {
		if len(pieces) == survey.MaxPieces {
			r.Fail("the survey goes on past the limit of %d pieces", survey.MaxPieces)
		}
		r.Enter()
		p := survey.Piece{Pos: readVec(r.Need("pos")), Water: r.Need("water").Bool()}
		r.Need("links").Each(func() {
			if to := readVec(r); len(p.Links) < survey.MaxLinks {
				p.Links = append(p.Links, to)
			}
		})
		if r.Next("kind") {
			p.Kind = game.RoadKind(readWord(r))
		}
		r.Leave()
		if r.Broken() == nil {
			pieces = append(pieces, p)
		}
	})
	return pieces
}

func readVec(r *sqf.Reader) game.Vec { return readOptVec(r, true).Or(game.Vec{}) }

// readOptVec reads [x, y] or [x, y, z], or unless it is needed, [] for none.
func readOptVec(r *sqf.Reader, needed bool) game.Opt[game.Vec] {
	r.Enter()
	defer r.Leave()
	if needed {
		r.Need("x")
	} else if !r.Next("x") {
		return game.Opt[game.Vec]{}
	}
	v := game.Vec{X: r.Number(), Y: r.Need("y").Number()}
	if r.Next("z") {
		v.Z = r.Number()
	}
	return game.Some(v)
}

// readTime reads a number, or an array of parts to add up, since the game prints only six digits.
func readTime(r *sqf.Reader) (t float64) {
	if !r.AtArray() {
		return r.Number()
	}
	r.Each(func() { t += r.Number() })
	return t
}

func readSide(r *sqf.Reader) game.Side {
	side, _ := game.ParseSide(r.Text()) // the engine refuses an unknown one
	return side
}

func readWord(r *sqf.Reader) string { return strings.ToLower(r.Text()) }

// readFlags reads booleans into as many of the fields as there are.
func readFlags(r *sqf.Reader, fields ...*bool) {
	r.Enter()
	for _, field := range fields {
		*field = r.Next("") && r.Bool()
	}
	r.Leave()
}
