package install

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/winch/winch/internal/files/textfile"
)

// stamp returns the first line of a file of winch's own, by which it is known
// again. The checksum covers the name, so a copy under another name is the maker's.
func stamp(name string, body []byte) []byte {
	return stampOf(append([]byte(strings.ToLower(name)), body...))
}

func stampOf(covered []byte) []byte {
	return fmt.Appendf(nil, "// Written by winch install, which replaces it. Your part is settings.sqf. Checksum %08x\n", crc32.ChecksumIEEE(covered))
}

// firstRelease lists the files that the first release wrote. Its checksums did not cover their names.
var firstRelease = strings.Fields(`winch/api.sqf winch/init.sqf winch/selftest.sqf
	winch/machine/arma3.sqf winch/machine/errand.sqf winch/machine/flip.sqf winch/machine/guard.sqf winch/machine/intent.sqf
	winch/machine/obey.sqf winch/machine/player.sqf winch/machine/run.sqf winch/machine/sample.sqf
	winch/server/extension.sqf winch/server/frame.sqf winch/server/link.sqf winch/server/names.sqf winch/server/roads.sqf winch/server/route.sqf`)

// firstSettings has the checksums of the two forms of settings.sqf that the first release wrote.
var firstSettings = []uint32{0x3534ebaa, 0xe715c4ba}

// isUneditedSettings reports whether this is a settings.sqf just as install wrote it.
func isUneditedSettings(text []byte) bool {
	current := bytes.Equal(text, shipped(true)[settings]) || bytes.Equal(text, shipped(false)[settings])
	return current || slices.Contains(firstSettings, crc32.ChecksumIEEE(text))
}

// isOwn reports whether install wrote this text under this name.
func isOwn(name string, text []byte) bool {
	_, body, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasPrefix(text, stamp(name, body)) {
		return true
	}
	return slices.Contains(firstRelease, strings.ToLower(name)) && bytes.HasPrefix(text, stampOf(body))
}

// readText undoes what version control and editors do to a file without changing it.
func readText(m mission, name string) ([]byte, error) {
	raw, err := m.read(name)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(textfile.Decode(bytes.NewReader(raw)))
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}
