package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// epoch dates every file, and modes are fixed too, so that the same sources and compilers give the same archive.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func packTar(dir string) ([]byte, error) {
	var archive bytes.Buffer
	packed := gzip.NewWriter(&archive)
	w := tar.NewWriter(packed)
	err := eachFile(dir, func(name string, mode fs.FileMode, size int) (io.Writer, error) {
		return w, w.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(size), ModTime: epoch})
	})
	err = errors.Join(err, w.Close(), packed.Close())
	return archive.Bytes(), err
}

func packZip(dir string) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := eachFile(dir, func(name string, mode fs.FileMode, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(mode)
		return w.CreateHeader(header)
	})
	err = errors.Join(err, w.Close())
	return archive.Bytes(), err
}

// eachFile writes each file under dir to what create returns for it.
func eachFile(dir string, create func(name string, mode fs.FileMode, size int) (io.Writer, error)) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if entry.Name() == "winch" {
			mode = 0o755
		}
		w, err := create(name, mode, len(content))
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	})
}
