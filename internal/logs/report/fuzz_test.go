package report

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/testkit/testenv"
)

func FuzzReport(f *testing.F) {
	testenv.Fuzz(f)
	f.Add([]byte(spell("0 server M; 0 town X 9;"+struck+"; 8 stranded X true; 8 abandon X; 8 recycle; 9 born; 9 release")), []byte(spell("0 client M; 0 accept 1; 4 fired 1")))
	f.Add([]byte(spell("0 addon M; 2 cause waiting 5,5;"+wedged+"; 4 cause:B water 9,9; 5 freed obstacle 9; 6 arrive X 9; 6 parked 9 1")), []byte("\xff\xfe"))
	f.Add([]byte(spell("0 observes; 1 truck obstacle v; 1 tow 1 v; 2 mode acting; 3 towed 9 v; 4 totals 900; 5 dwell X; 6 died X")), []byte("winch: no"))
	f.Fuzz(func(t *testing.T, server, client []byte) {
		logs, follower, text := []*Log{NewLog("s.rpt", Filter{}), NewLog("hc1.rpt", Filter{})}, &Follower{}, ""
		for i, piece := range [][]byte{server[:len(server)/2], client, server[len(server)/2:]} {
			w := logscan.NewWriter(logs[i%2].Add)
			_, _ = w.Write(piece) // nothing here can fail
			_ = w.Close()
			for _, news := range follower.Update(logs) {
				text += follower.Text(news, true)
			}
		}
		r, err := Build(logs, Filter{})
		if err == nil {
			_ = r.CompareWith(r) // there may be nothing to compare
			_, err = json.Marshal(r)
		}
		if err != nil {
			t.Fatal(err)
		}
		text += r.Text(View{})
		r.Baseline = nil
		text += r.Text(View{Missions: true, Episodes: true, Lines: true})
		if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("%q", text)
		}
		for _, m := range r.Missions {
			for _, e := range m.Episodes {
				if e.Start > e.End || e.End > m.Minutes || len(e.Lines) == 0 {
					t.Errorf("%+v", e)
				}
			}
		}
	})
}
