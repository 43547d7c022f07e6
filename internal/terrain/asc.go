package terrain

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/textfile"
)

const (
	maxGridFile = 256 << 20
	maxGridSide = 8192
	maxHeight   = 1e5
)

var headerNames = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "nodata_value"}

// ascReader reads an ESRI ASCII grid: lines of a name and a number, and then
// the heights, however they are broken into lines.
type ascReader struct {
	header map[string]float64
	grid   *grid // nil while in the header
}

func readGrid(path string) (*grid, error) {
	text, err := textfile.Read(path, maxGridFile)
	if err != nil {
		return nil, err
	}
	r := ascReader{header: map[string]float64{}}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if err := r.readLine(string(line)); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, number, err)
		}
	}
	if r.grid == nil {
		return nil, fmt.Errorf("%s: line %d: there are no heights", path, max(number, 1))
	}
	if got, want := len(r.grid.heights), r.grid.cols*r.grid.rows; got < want {
		return nil, fmt.Errorf("%s: line %d: the file ends after %d of its %d heights", path, number, got, want)
	}
	return r.grid, nil
}

func (r *ascReader) readLine(line string) error {
	for word := range strings.FieldsSeq(line) {
		if r.grid == nil {
			if _, err := parseNumber(word); err != nil {
				return r.readHeader(word, strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), word)))
			}
			if err := r.startGrid(); err != nil {
				return err
			}
		}
		if err := r.readHeight(word); err != nil {
			return err
		}
	}
	return nil
}

// parseNumber takes a decimal comma too, which ArcGIS writes in many countries.
func parseNumber(word string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
}

func (r *ascReader) readHeader(name, value string) error {
	name = strings.ToLower(name)
	if !slices.Contains(headerNames, name) {
		return fmt.Errorf("%.40q is not one of %v", name, headerNames)
	}
	x, err := parseNumber(value)
	if err != nil || name != "nodata_value" && !(math.Abs(x) <= maxCoordinate) {
		return fmt.Errorf("%s must be a number within ±%g, not %.40q", name, maxCoordinate, value)
	}
	r.header[name] = x
	return nil
}

func (r *ascReader) startGrid() error {
	for _, name := range []string{"ncols", "nrows"} {
		if n := r.header[name]; n < 2 || n > maxGridSide || n != math.Trunc(n) {
			return fmt.Errorf("the header needs %s, a whole number from 2 to %d", name, maxGridSide)
		}
	}
	cell := r.header["cellsize"]
	if cell < 0.1 {
		return errors.New("the header needs cellsize, at least 0.1 m")
	}
	var centre [2]float64
	for i, axis := range []string{"x", "y"} {
		var ok bool
		if corner, given := r.header[axis+"llcorner"]; given {
			centre[i] = corner + cell/2
		} else if centre[i], ok = r.header[axis+"llcenter"]; !ok {
			return fmt.Errorf("the header needs %sllcorner or %[1]sllcenter", axis)
		}
	}
	r.grid = &grid{cols: int(r.header["ncols"]), rows: int(r.header["nrows"]), cell: cell, origin: game.Vec{X: centre[0], Y: centre[1]}}
	return nil
}

func (r *ascReader) readHeight(word string) error {
	g := r.grid
	height, err := parseNumber(word)
	if missing, ok := r.header["nodata_value"]; ok && (height == missing || math.IsNaN(height) && math.IsNaN(missing)) {
		height = 0
	}
	if err != nil || !(math.Abs(height) <= maxHeight) {
		return fmt.Errorf("a height must be a number within ±%g, not %.40q", maxHeight, word)
	}
	if len(g.heights) == g.cols*g.rows {
		return fmt.Errorf("there are more than the %d by %d heights of the header", g.cols, g.rows)
	}
	g.heights = append(g.heights, float32(height))
	return nil
}
