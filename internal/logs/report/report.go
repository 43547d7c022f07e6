// Package report reads the lines of a server's and its headless clients' logs
// as episodes: what got stuck, how it ended, and what that means.
//
// Each [Log] is read in one pass that keeps episodes and counts but not lines,
// and [Build] then joins the logs. What they cannot show is nil, never zero.
package report

import "github.com/winch/winch/game"

// Report is what some logs show.
type Report struct {
	DamagedLines int `json:"damaged_lines"`
	// Damaged has the first of them in each log.
	Damaged []Source  `json:"damaged"`
	Logs    []LogInfo `json:"logs"`
	// Missions are in the order of the server's log.
	Missions []*Mission `json:"missions"`
	// Spots are those of the missions chosen, or with no choice of all, by world and then worst first.
	Spots []*Spot `json:"trouble_spots"`
	// Unmatched counts the missions with recovery lines in clients' logs that the server's does not have.
	Unmatched int `json:"unmatched_client_missions"`
	// moreUnmatched is set if there may be more among the missions that Filter.Recent has left out.
	moreUnmatched bool
	// filtered is set if a filter has left out teams or towns.
	filtered bool
	// Forgotten counts the missions with events that Filter.Recent has left out.
	Forgotten int `json:"-"`
	// skipped counts those with none that it has left out from among the rest.
	skipped int
}

// LogInfo tells what a log was taken for.
type LogInfo struct {
	File string `json:"file"`
	// Role is "server", "headless client", both, or "none" if it has no line of the mission's.
	Role string `json:"role"`
}

// Mission is one match, from all the logs that have it.
type Mission struct {
	// Number counts from 1 over all the missions of the logs.
	Number int    `json:"number"`
	Name   string `json:"name"`
	World  string `json:"world"`
	// Minutes is the last one that a line gives.
	Minutes int `json:"minutes"`
	// Counts has the number of lines by token, and UnknownFields by TOKEN.field.
	Counts        map[string]int `json:"counts"`
	UnknownFields map[string]int `json:"unknown_fields"`
	Summary       Summary        `json:"summary"`
	Episodes      []Episode      `json:"episodes"`
	// UntiedLines counts the STUCKSTAT lines that no team could be found for, and Untied has the first.
	UntiedLines int      `json:"untied_lines"`
	Untied      []Source `json:"untied"`

	// Teams has those that the server gave orders to or that have episodes.
	Teams []Team `json:"teams"`

	// Towns are those whose places the logs give.
	Towns []game.Town `json:"-"`
	// Doubtful names the logs whose lines mostly answer none of the server's.
	Doubtful []string `json:"-"`
	// Eventful is set if it has any line of the recovery system but the totals, and a team that the filter admits.
	Eventful bool `json:"-"`

	stops []*stop
}

// Team is all the teams that have had one name.
type Team struct {
	Side game.Side `json:"side"`
	Name string    `json:"name"`
	// First and Last are the minutes of its first and last order, arrival or episode.
	First int `json:"first"`
	Last  int `json:"last"`
}

// Episode is one spell of trouble for one team.
type Episode struct {
	Side game.Side `json:"side"`
	Team string    `json:"team"`
	// Town is the one that it was bound for, and Dist how far from it the
	// trouble was. Pos is where, which only the adaptive policy and later builds log.
	Town string      `json:"town"`
	Dist *float64    `json:"dist"`
	Pos  *[2]float64 `json:"pos"`
	// Causes are those that the adaptive policy named, in that order, and Seconds how long it took to free the team.
	Causes  []string `json:"causes"`
	Seconds *float64 `json:"seconds"`
	// Spot is the trouble spot at Pos, if that is one.
	Spot *Spot `json:"-"`
	// Start and End are minutes.
	Start    int       `json:"start"`
	End      int       `json:"end"`
	MaxTier  int       `json:"max_tier"`
	Outcome  Outcome   `json:"outcome"`
	Readings []Reading `json:"readings"`
	Strikes  []Strike  `json:"strikes"`
	// Lines are those that it was read from, but for OmittedLines of a long one.
	Lines        []Source `json:"lines"`
	OmittedLines int      `json:"omitted_lines"`
	// Open is set if the log ends with the episode under way.
	Open bool `json:"open"`

	// key tells it from every other, from one Build to the next.
	key      any
	stop     *stop // the latest
	orbited  bool
	stranded bool
	rallied  bool
	// searched is set if a strike was looked for in a client's log too, in vain.
	searched bool
	// leftOver is set if its strikes came with an order to a new town, and with no STUCKSTAT.
	leftOver bool
	// sentOn is set if the team got an order to another town after giving one up.
	sentOn bool
}

// Outcome is how an episode ended.
type Outcome string

// The outcomes.
const (
	Arrived    Outcome = "arrived"
	Freed      Outcome = "freed"
	Abandoned  Outcome = "abandoned"
	Released   Outcome = "released"
	Recycled   Outcome = "recycled"
	Unresolved Outcome = "unresolved" // no line tells
)

// Strike is a recovery that the server ordered, or that a client ran.
type Strike struct {
	Minute int    `json:"minute"`
	Tier   int    `json:"tier"`
	Firing Firing `json:"firing"`
	// Machine is where it fired, or should have. It is empty if the logs do not tell.
	Machine string `json:"machine"`

	ordered int   // the minute of the team's order before it
	stat    *stat // the STUCKSTAT that led to it
	fired   *fired
	freed   bool // a STUCK_FREED came next
}

// Firing is whether a strike was carried out.
type Firing string

// The firings.
const (
	Fired Firing = "fired"
	// NeverFired is a strike whose machine's log was given, runs on past it, and lacks it.
	NeverFired  Firing = "never-fired"
	NotMeasured Firing = "not-measured"
	// Awaited is a strike in a live log that may yet fire.
	Awaited Firing = "awaited"
)

// Source is a line of a log.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`

	log    *Log
	minute int
	order  int // in its log, which unlike Line goes on after a rotation
}

// teamKey names a team. The game gives the name to another when it has died.
type teamKey struct {
	side game.Side
	name string
}
