package pbo

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// checksumSize counts the zero byte before the SHA-1.
const checksumSize = 1 + sha1.Size

var errTooLarge = errors.New("larger than the limit of 2 GiB")

// Read reads an archive's table and checks its checksum. The archive goes on using r.
// It refuses what it could not write back whole: a damaged, encrypted or obfuscated file.
func Read(r io.ReaderAt, size int64) (*Archive, error) {
	if size > maxSize {
		return nil, errTooLarge
	}
	head := io.NewSectionReader(r, 0, min(size, maxHeader))
	t := table{Reader: bufio.NewReaderSize(head, maxString+1)}
	a, err := t.archive()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("damaged, or not a PBO: its table of files has no end")
	}
	if err != nil {
		return nil, err
	}
	offset := t.offset
	for i := range a.Entries {
		entry := &a.Entries[i]
		entry.data = io.NewSectionReader(r, offset, int64(entry.fields.Size))
		offset += entry.data.Size()
		if offset > size {
			return nil, fmt.Errorf("damaged: the file ends before the end of %s", entry.Name)
		}
	}
	if err := checkSum(r, offset, size); err != nil {
		return nil, err
	}
	return a, nil
}

// checkSum checks what follows the last entry. The oldest packers write nothing there.
func checkSum(r io.ReaderAt, end, size int64) error {
	if end == size {
		return nil
	}
	if size-end != checksumSize {
		return fmt.Errorf("damaged or obfuscated: %d bytes follow its last file, where a checksum has %d", size-end, checksumSize)
	}
	sum := sha1.New()
	if _, err := io.Copy(sum, io.NewSectionReader(r, 0, end)); err != nil {
		return err
	}
	written, err := io.ReadAll(io.NewSectionReader(r, end, checksumSize))
	if err == nil && !bytes.Equal(written, sum.Sum([]byte{0})) {
		err = errors.New("damaged: its checksum does not match its contents")
	}
	return err
}

// A table reads the start of an archive, and counts the bytes that it has taken.
type table struct {
	*bufio.Reader
	offset int64
}

func (t *table) archive() (*Archive, error) {
	a := &Archive{}
	entry, err := t.entry()
	if err == nil && entry.Name == "" && entry.fields.Method == properties {
		a.Properties, err = t.properties()
		if err == nil {
			entry, err = t.entry()
		}
	}
	seen := map[string]bool{}
	for ; err == nil && entry.Name != ""; entry, err = t.entry() {
		if len(a.Entries) == maxEntries {
			return nil, fmt.Errorf("more than the limit of %d files", maxEntries)
		}
		fault := entry.fault(seen)
		if fault != "" {
			return nil, fmt.Errorf("obfuscated, or not a PBO: the file %.60q %s", entry.Name, fault)
		}
		seen[key(entry.Name)] = true
		a.Entries = append(a.Entries, entry)
	}
	if err == nil && entry.fields.Size != 0 { // Bohemia's first packer leaves a method in the last row
		err = errors.New("obfuscated, or not a PBO: a file in it has no name")
	}
	return a, err
}

// fault says what no ordinary packer would have written, or returns "".
func (e *Entry) fault(seen map[string]bool) string {
	name := key(e.Name)
	forbidden := func(r rune) bool { return r < ' ' || strings.ContainsRune(`*?<>|":`, r) }
	switch {
	case strings.ContainsFunc(name, forbidden) || slices.Contains(strings.Split(name, `\`), ".."):
		return "has a name that no file can have"
	case seen[name]:
		return "is there twice"
	case e.fields.Method != stored && e.fields.Method != compressed:
		return "is encrypted, or packed in an unknown way"
	}
	return ""
}

func (t *table) properties() ([]Property, error) {
	var all []Property
	for len(all) < maxEntries {
		name, err := t.text()
		if err != nil || name == "" {
			return all, err
		}
		if slices.Contains([]string{"obfuscated", "encryption"}, key(name)) {
			return nil, fmt.Errorf("obfuscated: its header has the property %q", name)
		}
		value, err := t.text()
		if err != nil {
			return nil, err
		}
		all = append(all, Property{name, value})
	}
	return nil, fmt.Errorf("more than the limit of %d properties", maxEntries)
}

func (t *table) entry() (Entry, error) {
	name, err := t.text()
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Name: name}
	t.offset += int64(binary.Size(entry.fields))
	err = binary.Read(t, binary.LittleEndian, &entry.fields)
	return entry, err
}

func (t *table) text() (string, error) {
	text, err := t.ReadSlice(0)
	if errors.Is(err, bufio.ErrBufferFull) {
		err = fmt.Errorf("damaged, or not a PBO: a name in it is longer than the limit of %d bytes", maxString)
	}
	t.offset += int64(len(text))
	return strings.TrimSuffix(string(text), "\x00"), err
}
