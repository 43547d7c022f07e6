package logscan

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
)

// ErrCut is the error of a compressed log that breaks off. All before that point has been read.
var ErrCut = errors.New("the compressed data breaks off")

// archiveName matches the names of archives, and of compressed files other than gzip.
var archiveName = regexp.MustCompile(`(?i)\.(tar|tar\.gz|tgz|zip|7z|rar|xz|txz|bz2|tbz2?|zst|lz4|lzma)$`)

// IsArchiveName reports whether a file is named as an archive is.
func IsArchiveName(path string) bool { return archiveName.MatchString(path) }

// archiveMarks know an archive by its content, whatever it is named.
var archiveMarks = []struct {
	format string
	offset int
	mark   string
}{
	{"zip", 0, "PK\x03\x04"}, {"7z", 0, "7z\xbc\xaf"}, {"rar", 0, "Rar!\x1a"}, {"xz", 0, "\xfd7zXZ"},
	{"bz2", 4, "1AY&SY"}, {"zst", 0, "\x28\xb5\x2f\xfd"}, {"tar", 257, "ustar\x00"}, {"tar", 257, "ustar  \x00"},
}

func archiveError(format string) error {
	return fmt.Errorf("a .%s archive cannot be read; unpack it, and give the logs or their folder", format)
}

// File is the content of a log or a recording, with any gzip compression undone.
type File struct {
	*bufio.Reader
	io.Closer
}

// Open opens a file in a way that lets a running server rename it meanwhile. It refuses an archive.
func Open(path string) (*File, error) {
	if format := archiveName.FindStringSubmatch(path); format != nil {
		return nil, archiveError(format[1])
	}
	f, err := open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	content, err := Unpack(f)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return &File{content.Reader, f}, nil
}

// Unpack is Open for a stream, which it leaves open.
func Unpack(r io.Reader) (*File, error) {
	const bufferSize = 64 << 10
	content := bufio.NewReaderSize(r, bufferSize)
	start, _ := content.Peek(512) // a failure comes again with the next read
	if bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		unzipped, err := gzip.NewReader(content)
		if err != nil {
			return nil, fmt.Errorf("%w at its start (%w)", ErrCut, err)
		}
		content = bufio.NewReaderSize(gzipReader{unzipped}, bufferSize)
		start, _ = content.Peek(512)
	}
	for _, a := range archiveMarks {
		if bytes.HasPrefix(start[min(a.offset, len(start)):], []byte(a.mark)) {
			return nil, archiveError(a.format)
		}
	}
	return &File{content, io.NopCloser(r)}, nil
}

// gzipReader marks its errors as ErrCut.
type gzipReader struct{ *gzip.Reader }

func (r gzipReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w (%w)", ErrCut, err)
	}
	return n, err
}

// head returns up to n bytes from the start of a file, or nothing if it cannot be read.
func head(path string, n int) []byte {
	f, err := Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := f.Peek(n) // it may be shorter
	return slices.Clone(start)
}
