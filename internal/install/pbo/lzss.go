package pbo

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
)

// expand unpacks size bytes of Bohemia's LZSS. Each bit of a flag byte, from
// the lowest, says whether a plain byte or a reference follows. A reference has
// 12 bits of distance and 4 of length, and finds spaces before the start of the
// output. The sum of the output's bytes comes last.
func expand(r *bufio.Reader, size int) ([]byte, error) {
	var out []byte
	var flags uint
	for ; len(out) < size; flags >>= 1 {
		if flags <= 1 {
			b, _ := r.ReadByte() // the next read fails too
			flags = 1<<8 | uint(b)
		}
		var token [2]byte
		plain := int(flags & 1)
		if _, err := io.ReadFull(r, token[:2-plain]); err != nil {
			return nil, io.ErrUnexpectedEOF
		}
		if plain == 1 {
			out = append(out, token[0])
			continue
		}
		distance := int(token[0]) | int(token[1]>>4)<<8
		length := int(token[1]&0xf) + 3
		out = repeat(out, distance, min(length, size-len(out)))
	}

	var written, sum uint32
	if err := binary.Read(r, binary.LittleEndian, &written); err != nil && size > 0 {
		return nil, io.ErrUnexpectedEOF
	}
	for _, b := range out {
		sum += uint32(b)
	}
	if sum != written {
		return nil, errors.New("its checksum is wrong")
	}
	return out, nil
}

func repeat(out []byte, distance, length int) []byte {
	const window = 4096
	if distance == 0 {
		distance = window
	}
	for range length {
		b := byte(' ')
		if distance <= len(out) {
			b = out[len(out)-distance]
		}
		out = append(out, b)
	}
	return out
}
