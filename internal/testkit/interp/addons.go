package interp

import "io/fs"

// WithAddons is a mission's folder on a machine that has addons, whose paths begin with a backslash.
type WithAddons struct {
	fs.FS
	Addons fs.FS
}

// Final returns a copy of the code that no assignment or broadcast can replace in a global variable.
func (c *Code) Final() *Code {
	final := *c
	final.final = true
	return &final
}

// Source returns the text between the code's braces.
func (c *Code) Source() string { return c.source }
