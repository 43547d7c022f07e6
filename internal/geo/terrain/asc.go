package terrain

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/textfile"
)

const (
	maxGridSide = 8192
	maxHeight   = 1e5
)

var headerNames = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "nodata_value"}

// ascReader reads an ESRI ASCII grid: names each with a number, and then the
// heights, however they are broken into lines. It keeps none of the text.
type ascReader struct {
	words *bufio.Scanner
	// line is that of the last word, and ends counts the line ends so far.
	line, ends int
	header     map[string]float64
	grid       *grid // nil while in the header
}

func readGrid(path string) (*grid, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r := &ascReader{words: bufio.NewScanner(textfile.Decode(f)), line: 1, header: map[string]float64{}}
	r.words.Split(r.split)
	err = r.read()
	if err != nil {
		return nil, fmt.Errorf("%s: line %d: %w", path, r.line, err)
	}
	return r.grid, nil
}

func (r *ascReader) split(data []byte, atEOF bool) (advance int, word []byte, err error) {
	advance, word, err = bufio.ScanWords(data, atEOF)
	r.ends += bytes.Count(data[:advance], []byte("\n"))
	if word != nil {
		r.line = r.ends + 1
		if data[advance-1] == '\n' {
			r.line--
		}
	}
	return advance, word, err
}

func (r *ascReader) read() error {
	for r.words.Scan() {
		err := r.readWord(r.words.Text())
		if err != nil {
			return err
		}
	}
	switch err := r.words.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errors.New("the numbers must have spaces between them")
	case err != nil:
		return err
	case r.grid == nil:
		return errors.New("there are no heights")
	case len(r.grid.heights) < r.grid.cols*r.grid.rows:
		return fmt.Errorf("the file ends after %d of its %d heights", len(r.grid.heights), r.grid.cols*r.grid.rows)
	default:
		return nil
	}
}

func (r *ascReader) readWord(word string) error {
	if r.grid == nil {
		if _, err := parseNumber(word); err != nil {
			return r.readHeader(word)
		}
		err := r.startGrid()
		if err != nil {
			return err
		}
	}
	return r.readHeight(word)
}

// parseNumber takes a decimal comma too, which ArcGIS writes in many countries.
func parseNumber(word string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
}

func (r *ascReader) readHeader(name string) error {
	name = strings.ToLower(name)
	if !slices.Contains(headerNames, name) {
		return fmt.Errorf("%.40q is not one of %v", name, headerNames)
	}
	r.words.Scan() // or else the value is empty
	value := r.words.Text()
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
		corner, hasCorner := r.header[axis+"llcorner"]
		middle, hasMiddle := r.header[axis+"llcenter"]
		switch {
		case hasCorner:
			centre[i] = corner + cell/2
		case hasMiddle:
			centre[i] = middle
		default:
			return fmt.Errorf("the header needs %sllcorner or %[1]sllcenter", axis)
		}
	}
	r.grid = &grid{cols: int(r.header["ncols"]), rows: int(r.header["nrows"]), cell: cell, origin: game.Vec{X: centre[0], Y: centre[1]}}
	r.grid.heights = make([]float32, 0, r.grid.cols*r.grid.rows)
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
