package sqf

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/internal/testkit/testenv"
)

func TestADecimalIsExact(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9]\d{0,6})(\.\d{1,8})?`).Draw(t, "text")
		want, _ := strconv.ParseFloat(text, 64)
		if got, n := decimal([]byte(text + ",")); n != len(text) || math.Float64bits(got) != math.Float64bits(want+0) {
			t.Fatalf("read %d bytes as %v", n, got)
		}
	})
}

func TestADecimalEndsWhereItStopsBeingPlain(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "-": 0, ".5": 0, "+1": 0, "01": 0, "1.": 1, "1.#INF": 1, "1.5e3": 3, "999999999999999": 15, "0.999999999999999": 0, "18446744073709551617": 0,
	} {
		if _, n := decimal([]byte(text)); n != want {
			t.Errorf("read %d bytes of %s", n, text)
		}
	}
}

func TestStringsOutliveTheirBytesAndCostNothingTwice(t *testing.T) {
	var s interner
	var text []byte
	var all []string
	for i := range 2 * len(s.recent) {
		text = strconv.AppendInt(text[:0], int64(i), 10)
		all = append(all, s.Of(text))
	}
	for i, got := range all {
		if got != strconv.Itoa(i) {
			t.Fatalf("%d became %s", i, got)
		}
	}
	if n := testing.AllocsPerRun(10, func() { all[0] = s.Of(text) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
