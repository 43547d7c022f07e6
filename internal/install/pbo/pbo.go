// Package pbo reads and writes the archives that hold Arma's missions and addons.
//
// An archive is an optional header with properties, a table of entries, the
// entries' bytes in the same order, and an optional SHA-1 of all that.
package pbo

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The limits of an archive. The engine keeps offsets in 32 bits with a sign.
const (
	maxSize    = 1<<31 - 1
	maxEntries = 100_000
	maxHeader  = 32 << 20
	maxString  = 4095
)

// The values of fields.Method.
const (
	stored     = 0
	compressed = 0x43707273 // "Cprs"
	properties = 0x56657273 // "Vers"
)

// fields follow each name in the table.
type fields struct {
	Method, OriginalSize, Reserved, Time, Size uint32
}

// An Archive is a PBO's table. The entries' bytes stay where they are until they are needed.
type Archive struct {
	Properties []Property
	Entries    []Entry
}

// A Property is a named text in the header, such as the prefix.
type Property struct{ Name, Value string }

// An Entry is a file in an archive. Its name has backslashes, and any letter case.
type Entry struct {
	Name   string
	fields fields
	data   *io.SectionReader
}

// Property returns the value of a property, or "".
func (a *Archive) Property(name string) string {
	for _, p := range a.Properties {
		if strings.EqualFold(p.Name, name) {
			return p.Value
		}
	}
	return ""
}

// key is the same for names that the game takes for one. It folds only ASCII, since names may be in any code page.
func key(name string) string {
	folded := []byte(name)
	for i, c := range folded {
		if c == '/' {
			folded[i] = '\\'
		} else if 'A' <= c && c <= 'Z' {
			folded[i] = c - 'A' + 'a'
		}
	}
	return string(folded)
}

// Find returns the entry that the game would open by this name, or nil.
func (a *Archive) Find(name string) *Entry {
	want := key(name)
	for i := range a.Entries {
		entry := &a.Entries[i]
		if len(entry.Name) == len(want) && key(entry.Name) == want {
			return entry
		}
	}
	return nil
}

// Put replaces an entry's content, or adds an entry at the end. It does not compress.
func (a *Archive) Put(name string, content []byte) {
	if a.Find(name) == nil {
		a.Entries = append(a.Entries, Entry{Name: strings.ReplaceAll(name, "/", `\`)})
	}
	entry := a.Find(name)
	size := uint32(len(content))
	if entry.fields.OriginalSize != 0 { // packers differ on whether a stored entry has one
		entry.fields.OriginalSize = size
	}
	entry.fields.Method, entry.fields.Size = stored, size
	entry.data = io.NewSectionReader(bytes.NewReader(content), 0, int64(size))
}

// Remove takes an entry out.
func (a *Archive) Remove(name string) {
	a.Entries = slices.DeleteFunc(a.Entries, func(e Entry) bool { return key(e.Name) == key(name) })
}

// Content returns the entry's bytes, unpacked, and refuses more than limit of them.
func (e *Entry) Content(limit int64) ([]byte, error) {
	size := e.fields.Size
	if e.fields.Method == compressed {
		size = e.fields.OriginalSize
	}
	if int64(size) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", e.Name, limit>>20)
	}
	if e.fields.Method == stored {
		return io.ReadAll(e.open())
	}
	content, err := expand(bufio.NewReader(e.open()), int(size))
	if err != nil {
		return nil, fmt.Errorf("damaged or obfuscated: %s cannot be unpacked: %w", e.Name, err)
	}
	return content, nil
}

func (e *Entry) open() io.Reader { return io.NewSectionReader(e.data, 0, e.data.Size()) }

// Write writes the archive with a header and a checksum. An entry that was read keeps its fields and its packed bytes.
func (a *Archive) Write(w io.Writer) error {
	table := appendEntry(nil, "", fields{Method: properties})
	for _, p := range a.Properties {
		table = fmt.Appendf(table, "%s\x00%s\x00", p.Name, p.Value)
	}
	table = append(table, 0)
	size := int64(checksumSize)
	for _, e := range a.Entries {
		table = appendEntry(table, e.Name, e.fields)
		size += int64(e.fields.Size)
	}
	table = appendEntry(table, "", fields{})
	if size+int64(len(table)) > maxSize {
		return errTooLarge
	}

	sum := sha1.New()
	both := io.MultiWriter(w, sum)
	if _, err := both.Write(table); err != nil {
		return err
	}
	for _, e := range a.Entries {
		if _, err := io.CopyN(both, e.open(), int64(e.fields.Size)); err != nil {
			return fmt.Errorf("copying %s: %w", e.Name, err)
		}
	}
	_, err := w.Write(sum.Sum([]byte{0}))
	return err
}

func appendEntry(table []byte, name string, f fields) []byte {
	table = append(append(table, name...), 0)
	table, _ = binary.Append(table, binary.LittleEndian, f) // fails only for a type of no fixed size
	return table
}
