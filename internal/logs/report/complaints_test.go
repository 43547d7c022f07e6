package report

import (
	"fmt"
	"strings"
	"testing"
)

func said(messages ...string) string { return "winch: " + strings.Join(messages, "\nwinch: ") + "\n" }

const noExtension = "the extension is not beside the server's program, so nothing is recovered until it is"

func TestComplaintsAreShownWhereThereAreNoRecoveryLines(t *testing.T) {
	r := read(t, Filter{}, strings.NewReader(said(noExtension)), "-")
	says(t, unwrapped(r), "Winch's own complaints standard input:1: "+noExtension, "not: AICOMSTAT")
	same(t, len(r.Missions), 0)
}

func TestWhatIsNotRoutineIsAComplaint(t *testing.T) {
	log := said(noExtension) + spell("0 server M; 0 linked;"+wedged) + said(
		"self-test: stop: PASS", "self-test: notify: SKIP, no player is on", "self-test: done, with no failure",
		"self-test: tow: FAIL, it did not move", "the server is 12 s behind", "the server is 31 s behind", "something new",
	)
	same(t, mapped(read(t, Filter{}, strings.NewReader(log), "-").Complaints, Complaint.Sentence), []string{
		noExtension + " (it linked later)", "self-test: tow: FAIL, it did not move", "the server is 12 s behind (logged 2 times)", "something new",
	})
}

func TestOldComplaintsStayWithTheirMissions(t *testing.T) {
	log := spell("0 server Old;"+wedged) + said("old") + spell("0 server M;"+wedged) + said("current") + spell("0 server Next") + said("later")
	says(t, read(t, Filter{}, strings.NewReader(log), "-").Text(View{}), "not: : old", ": current", ": later")
	says(t, unwrapped(read(t, Filter{Mission: "1"}, strings.NewReader(log), "-")), ": old", "not: : current")
}

func TestComplaintsAreBounded(t *testing.T) {
	var messages []string
	for i := range 200 {
		messages = append(messages, fmt.Sprint("error in ", strings.Repeat("x", i)))
	}
	complaints := read(t, Filter{}, strings.NewReader(said(messages...)), "-").Complaints
	same(t, []int{len(complaints), complaints[maxComplaints].Count}, []int{maxComplaints + 1, 200 - maxComplaints})
}
