//go:build linux

package extension_test

import (
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// checkSameBytes builds a library again in another place.
func checkSameBytes(t *testing.T, lib library) {
	elsewhere := filepath.Join(t.TempDir(), "another place")
	must(t, os.CopyFS(filepath.Join(elsewhere, "source"), os.DirFS(".")))
	cmd := exec.Command("sh", "source/build", "the output", lib.name)
	cmd.Dir = elsewhere
	must(t, run(cmd))
	if readFile(t, filepath.Join(elsewhere, "the output", lib.name)) != readFile(t, lib.path(t)) {
		t.Error("a build elsewhere gives other bytes")
	}
}

func TestAMissingCompilerIsNamedWithItsPackage(t *testing.T) {
	cmd := exec.Command("./build", t.TempDir())
	cmd.Env = []string{"PATH=" + t.TempDir()}
	out, _ := cmd.CombinedOutput()
	equal(t, "the exit code", cmd.ProcessState.ExitCode(), 1)
	for _, want := range []string{"install gcc-mingw-w64-i686-win32\n", "install gcc-mingw-w64-x86-64-win32\n", "winch_x64.so needs "} {
		if !strings.Contains(string(out), want) {
			t.Errorf("%q is not in:\n%s", want, out)
		}
	}
}

func TestALibraryExportsTwoNamesNeedsOnlyTheSystemAndBuildsReproducibly(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		read, wantExports, wantNeeds := readELF, "RVExtension RVExtensionVersion", "libc.so.6"
		if lib.windows {
			read, wantNeeds = readPE, "KERNEL32.dll WS2_32.dll msvcrt.dll"
		}
		if lib == windows32 {
			wantExports = "_RVExtension@12 _RVExtensionVersion@8"
		}
		exports, needs := read(t, lib.path(t))
		slices.Sort(exports)
		slices.Sort(needs)
		equal(t, "what it exports", strings.Join(exports, " "), wantExports)
		equal(t, "what it needs", strings.Join(slices.Compact(needs), " "), wantNeeds)
		if *all {
			checkSameBytes(t, lib)
		}
	})
}

// readELF also refuses a symbol from after glibc 2.17.
func readELF(t *testing.T, path string) (exports, needs []string) {
	file, err := elf.Open(path)
	must(t, err)
	defer file.Close()
	symbols, err := file.DynamicSymbols()
	must(t, err)
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			exports = append(exports, symbol.Name)
		} else if !slices.Contains([]string{"", "GLIBC_2.2.5", "GLIBC_2.3", "GLIBC_2.3.4", "GLIBC_2.4", "GLIBC_2.14", "GLIBC_2.15", "GLIBC_2.17"}, symbol.Version) {
			t.Errorf("%s needs %s", symbol.Name, symbol.Version)
		}
	}
	needs, err = file.ImportedLibraries()
	must(t, err)
	return exports, needs
}

func readPE(t *testing.T, path string) (exports, needs []string) {
	file, err := pe.Open(path)
	must(t, err)
	defer file.Close()
	imports, err := file.ImportedSymbols()
	must(t, err)
	for _, symbol := range imports {
		_, dll, _ := strings.Cut(symbol, ":")
		needs = append(needs, dll)
	}

	section := file.Section(".edata")
	table, err := section.Data()
	must(t, err)
	word := func(offset uint32) uint32 { return binary.LittleEndian.Uint32(table[offset:]) }
	const functionCount, nameAddresses = 20, 32 // offsets in the export directory
	for i := range word(functionCount) {
		address := word(word(nameAddresses) - section.VirtualAddress + 4*i)
		name, _, _ := strings.Cut(string(table[address-section.VirtualAddress:]), "\x00")
		exports = append(exports, name)
	}
	return exports, needs
}
