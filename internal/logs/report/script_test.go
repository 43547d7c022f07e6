package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/internal/logs/logscan"
)

var eventPrefix = regexp.MustCompile(`(?m)^P\|`)

// spell turns a short script into a log. Its lines are parted by semicolons,
// and are a minute, a word and its values. The team is "A" unless the word is
// followed by a colon and another.
func spell(script string) string {
	forms := map[string]string{
		"stuck":    "STUCKSTAT|v1|WEST|MIN|stuck|leader=L|distStart=0|distTgt=$1|reissue|strike=$2",
		"parked":   "STUCKSTAT|v1|WEST|MIN|uncap-parked|leader=L|distTgt=$1|cappasses=0|strike=$2",
		"strike":   "P|UNSTUCK_STRIKE|team=TEAM|tier=$1",
		"order":    "P|CAPTURE_TRACE|ORDER_PUBLISHED|team=TEAM|mode=towns-target|town=$1|dist=$2|route=0|strike=0\nP|ASSAULT_DISPATCH|team=TEAM|town=$1|dist=$2|reissue=false",
		"reorder":  "P|CAPTURE_TRACE|ORDER_PUBLISHED|team=TEAM|mode=towns-target|town=$1|dist=$2|route=0|strike=0\nP|ASSAULT_DISPATCH|team=TEAM|town=$1|dist=$2|reissue=true",
		"arrive":   "P|ASSAULT_ARRIVED|team=TEAM|town=$1|dist=$2|elapsed=240",
		"stranded": "P|ASSAULT_STRANDED|team=TEAM|town=$1|dist=900|elapsed=480|moved=1|stuck=$2",
		"orbit":    "P|ORBITER_STUCK|team=TEAM|town=$1|dist=900|strike=1",
		"abandon":  "P|TARGET_ABANDON|team=TEAM|town=$1|cooldown=600",
		"giveup":   "P|TARGET_ABANDON|team=TEAM|town=$1|reason=$2|cooldown=600",
		"recycle":  "P|RECYCLE_FLAG|team=TEAM|failedjourneys=6|reason=abandon",
		"release":  "P|WEDGE_RELEASE|team=TEAM|mode=defense|moved=1",
		"rally":    "P|RALLY_ORDER|team=TEAM|alive=1",
		"accept":   "AICOMSTAT|v2|EVENT|0|MIN|CAPTURE_TRACE|ORDER_ACCEPT|team=TEAM|seq=$1|mode=towns-target|dist=900",
		"fired":    "P|UNSTUCK_FIRED|team=TEAM|tier=$1",
		"born":     "[AICOM INFORMATION] X.sqf: [sideID 0] HC commander team TEAM registered (12 units).",
		"cause":    "P|STUCK_CAUSE|team=TEAM|cause=$1|pos=[$2]|class=Car",
		"freed":    "P|STUCK_FREED|team=TEAM|cause=$1|elapsed=$2",
		"truck":    "P|STUCK_CAUSE|team=TEAM|cause=$1|pos=[1000,0]|class=Ural|vehicle=$2|stood=20",
		"tow":      "P|UNSTUCK_STRIKE|team=TEAM|tier=$1|vehicle=$2|remedy=tow\nP|UNSTUCK_FIRED|team=TEAM|tier=$1|vehicle=$2|remedy=tow",
		"towed":    "P|STUCK_FREED|team=TEAM|cause=obstacle|elapsed=$1|vehicle=$2|remedy=tow",
		"going":    "P|STUCK_FREED|team=TEAM|cause=obstacle|elapsed=$1|vehicle=$2",
		"ended":    "P|STUCK_ENDED|team=TEAM|cause=obstacle|elapsed=$1|vehicle=$2",
		"flip":     "AICOMSTAT|v1|EVENT|$1|MIN|AUTOFLIP|righted=Car",
		"mode":     "AICOMSTAT|v1|EVENT|true|MIN|WINCH_MODE|mode=$1",
		"totals":   "WASPSCALE|v2|MIN|map=W|disp=0|arrv=0|recov=7|teamSecs=$1",
		"linked":   "winch: linked to the sidecar, with policy adaptive",
		"observes": "winch: linked to the sidecar, with policy adaptive; observing only",
		"died":     "P|ASSAULT_DIED|team=TEAM|town=$1|elapsed=600|lastdist=900|lastpos=[1,2]",
		"dwell":    "P|DWELL_ABANDON|team=TEAM|town=$1|cumDwell=960",
		"wave":     "P|CAPTURE_TRACE|ORDER_PUBLISHED|team=TEAM|mode=towns-target|wave=1|delay=40",
		"town":     "TOWNPOS|v1|W|$1|$2|0",
		"beat":     "P|AUTOFLIP_HB|tilted=0",
		"server":   "MISSINIT: missionName=$1, worldName=W, isMultiplayer=true, isServer=true, isDedicated=true",
		"client":   "MISSINIT: missionName=$1, worldName=W, isMultiplayer=true, isServer=false, isDedicated=false",
		"addon":    `[1,2,0,"XEH: PreInit Started. MISSINIT: missionName=$1, worldName=W, isMultiplayer=true, isServer=true, isDedicated=true"]`,
	}
	var log strings.Builder
	for line := range strings.SplitSeq(script, ";") {
		words := append(strings.Fields(line), "", "")
		word, team, _ := strings.Cut(words[1]+":A", ":")
		form := eventPrefix.ReplaceAllString(forms[word], "AICOMSTAT|v2|EVENT|WEST|MIN|")
		log.WriteString(strings.NewReplacer("MIN", words[0], "TEAM", team[:1], "$1", words[2], "$2", words[3]).Replace(form) + "\n")
	}
	return log.String()
}

func feed(t *testing.T, l *Log, script string) {
	t.Helper()
	if err := (logscan.Encoding{}).Read(strings.NewReader(spell(script)), l.Add); err != nil {
		t.Fatal(err)
	}
}

// reportOn reads scripts as the logs s.rpt, hc1.rpt, hc2.rpt.
func reportOn(t *testing.T, filter Filter, scripts ...string) *Report {
	t.Helper()
	var logs []*Log
	for i, script := range scripts {
		logs = append(logs, NewLog([]string{"s.rpt", "hc1.rpt", "hc2.rpt"}[i], filter))
		feed(t, logs[i], script)
	}
	r, err := Build(logs, filter)
	if err != nil || r.DamagedLines > 0 {
		t.Fatal(err, r.Damaged)
	}
	return r
}

func brief(m *Mission) (episodes []string) {
	for _, e := range m.Episodes {
		episodes = append(episodes, fmt.Sprintf("%s %s %s t%d %s %v", e.Team, e.Town, span(e), e.MaxTier, e.Outcome, e.Tags()))
	}
	return episodes
}

func span(e Episode) string { return strings.TrimLeft(e.When(), "minutes ") }

// unwrapped returns a report's whole text with each run of white space as one space.
func unwrapped(r *Report) string {
	return strings.Join(strings.Fields(r.Text(View{Missions: true, Episodes: true})), " ")
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		banned, negated := strings.CutPrefix(phrase, "not: ")
		if strings.Contains(text, banned) == negated {
			t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
