package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Complaint is something that winch itself said was wrong, once or many times.
type Complaint struct {
	// Message is the first one's, and Source its line. Those that differ only in their numbers count as one.
	Message string `json:"message"`
	Count   int    `json:"count"`
	Source  Source `json:"source"`
	// Mission is the number of the one that was running, or 0 if none was.
	Mission int `json:"mission"`
	// Cleared is set if winch had no link to its sidecar, and has linked since.
	Cleared bool `json:"cleared"`

	key string
}

// maxComplaints bounds the different complaints of a run. The rest count as one.
const maxComplaints = 30

var (
	// routineMessage matches what the adapter says when all is well. Whatever else it says is a complaint.
	routineMessage = regexp.MustCompile(`^(linked to the sidecar|self-test: ([^:]*: (PASS|SKIP|SENT|NOTE)|done, with no failure))`)
	linkMessage    = regexp.MustCompile(`^linked to the sidecar(?:, with policy (\w+))?`)
	// noLink matches the complaints that a link puts an end to.
	noLink  = regexp.MustCompile(`nothing is recovered until`)
	numbers = regexp.MustCompile(`[0-9]+`)
)

type complaints []*Complaint

func (list *complaints) add(message string, source Source) {
	key := numbers.ReplaceAllString(message, "0")
	known := func(c *Complaint) bool { return c.key == key }
	if len(*list) >= maxComplaints && !slices.ContainsFunc(*list, known) {
		key, message = "", "further complaints, from this line on"
	}
	i := slices.IndexFunc(*list, known)
	if i < 0 {
		i = len(*list)
		*list = append(*list, &Complaint{Message: message, Source: source, key: key})
	}
	(*list)[i].Count++
	(*list)[i].Cleared = false
}

// noteLink marks the complaints that a link has put an end to.
func (list complaints) noteLink() {
	for _, c := range list {
		c.Cleared = noLink.MatchString(c.Message)
	}
}

// of returns copies that belong to a mission.
func (list complaints) of(mission int) (copies []Complaint) {
	for _, c := range list {
		own := *c
		own.Mission = mission
		copies = append(copies, own)
	}
	return copies
}

// Sentence says what the complaint is, and how often it came.
func (c Complaint) Sentence() string {
	var notes []string
	if c.Count > 1 {
		notes = append(notes, fmt.Sprintf("logged %d times", c.Count))
	}
	if c.Cleared {
		notes = append(notes, "it linked later")
	}
	if len(notes) == 0 {
		return c.Message
	}
	return c.Message + " (" + strings.Join(notes, "; ") + ")"
}

// ComplaintsFrom returns the complaints of a mission and of all that came after it.
func (r *Report) ComplaintsFrom(mission int) []Complaint {
	return slices.DeleteFunc(slices.Clone(r.Complaints), func(c Complaint) bool { return c.Mission != 0 && c.Mission < mission })
}
