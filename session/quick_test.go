package session

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"github.com/winch/winch/internal/testkit/testenv"
)

const everyKindOfField = `{"type":"frame","t":1.5,"teams":[{"id":"T","name":"\"\u0416\" Ж","side":"Resistance","mode":"Move","goal":[1,2],"seen":-0,"dismounted":2.0,` +
	`"leader":{"pos":[0.30000000000000004,-2E+1,3e-2],"combat":true,"water":false},"vehicles":["v","w"],"target":null}],` +
	`"vehicles": [ {"id" : "v", "kind": "CAR", "pos": [0, 0], "dir": 10, "crew": 1} ],"players":[{"id":"p","pos":[1,1],"vehicles":[]}],` +
	`"flips":[{"player":"p","vehicle":"v"}],"owners":{"A":"west","B":""},"refused":[{"id":7}],"roads":[{"points":[[1,2]],"kind":"Main"}]}`

// agree reports whether the quick reader took the line.
func agree(t rapid.TB, q *quick, line string) bool {
	got := q.frame([]byte(line))
	if _, want, err := decode([]byte(line)); got != nil && !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\nquickly read as %+v\nbut is %+v, %v", line, got, want, err)
	}
	return got != nil
}

func TestQuickAgreesWithDecodeAfterAnyOneEdit(t *testing.T) {
	var q quick
	if !agree(t, &q, everyKindOfField) {
		t.Fatal("it gave up on a sound frame")
	}
	for i := range len(everyKindOfField) {
		for _, put := range strings.Split("| |0|-|.|e|,|\"|\\|]|}|\x01|\xff", "|") {
			agree(t, &q, everyKindOfField[:i]+put+everyKindOfField[i:])
			agree(t, &q, everyKindOfField[:i]+put+everyKindOfField[i+1:])
		}
	}
}

func TestQuickAgreesWithDecodeOnAnyValueOfAnyField(t *testing.T) {
	var q quick
	names := strings.Fields("type t id side leader pos name seen goal vehicles crew dead player points owners A")
	values := strings.Fields(`null "" "x" true 1 1.5 1e999 4294967296 [] {} [null] [1,2] [{}] ["v"] {"pos":[1,2]}`)
	objects := strings.SplitAfter(everyKindOfField, "{")
	for i := 1; i < len(objects); i++ {
		before, after := strings.Join(objects[:i], ""), strings.Join(objects[i:], "")
		for _, name := range names {
			for _, value := range values {
				agree(t, &q, before+`"`+name+`":`+value+","+after)
				if old := `"` + name + `":`; strings.Contains(objects[i], old) {
					head, tail, _ := strings.Cut(after, old)
					agree(t, &q, before+head+old+value+tail[valueLength(tail):])
				}
			}
		}
	}
}

func valueLength(text string) int {
	dec := jsontext.NewDecoder(strings.NewReader(text))
	_ = dec.SkipValue() // the text is sound
	return int(dec.InputOffset())
}

func TestQuickReadsNumbersAsDecodeDoes(t *testing.T) {
	var q quick
	testenv.Check(t, func(t *rapid.T) {
		number := rapid.StringMatching(`[-+]?\d{0,18}\.?\d{0,18}([eE][-+]?\d{0,3})?`).Draw(t, "number")
		line := `{"type":"frame","t":` + number + `}`
		if _, _, err := decode([]byte(line)); agree(t, &q, line) != (err == nil) {
			t.Fatal("it gave up on a sound number")
		}
	})
}

func TestAFrameKeepsNothingOfTheOneBefore(t *testing.T) {
	var q quick
	id := q.frame([]byte(everyKindOfField)).Teams[0].ID
	if !agree(t, &q, `{"type":"frame","t":2,"teams":[{"id":"U","side":"CIV","leader":{"pos":[0,0]}}],"vehicles":[{"id":"x","pos":[0,0]}]}`) || id != "T" {
		t.Errorf("it gave up, or the first frame's T became %s", id)
	}
}

func FuzzQuick(f *testing.F) {
	f.Add(everyKindOfField)
	f.Add(`{"t":0,"type":"frame","vehicles":[{"id":"v","pos":[0,0]}]}`)
	f.Fuzz(func(t *testing.T, line string) { agree(t, new(quick), line) })
}
