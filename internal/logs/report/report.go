// Package report reads the lines of a server's and its headless clients' logs
// as episodes: what got stuck, how it ended, and what that means.
//
// Each [Log] is read in one pass that keeps episodes and counts but not lines,
// and [Build] then joins the logs. A figure that they cannot show is nil, never zero.
package report

import "github.com/winch/winch/game"

// Report is what some logs show.
type Report struct {
	// Baseline is set by CompareWith.
	Baseline   *Comparison `json:"baseline"`
	Complaints []Complaint `json:"complaints"`
	// DamagedLines counts those that could not be parsed, and Damaged has the first of them in each log.
	DamagedLines int       `json:"damaged_lines"`
	Damaged      []Source  `json:"damaged"`
	Logs         []LogInfo `json:"logs"`
	// Missions are in the order of the server's log.
	Missions []*Mission `json:"missions"`
	// Spots are those of the missions chosen, or with no choice of all, by world and then worst first.
	Spots []*Spot `json:"trouble_spots"`
	// Unmatched counts the missions with recovery lines in clients' logs that the server's does not have.
	Unmatched int `json:"unmatched_client_missions"`
	// Forgotten counts the missions with events that Filter.Recent has left out.
	Forgotten int `json:"-"`

	// moreUnmatched is set if there may be more among the missions that Filter.Recent has left out.
	moreUnmatched bool
	// filtered is set if a filter has left out teams or towns.
	filtered bool
	// skipped counts the missions with no events that Filter.Recent has left out from among the rest.
	skipped int
}

// LogInfo tells what a log was taken for.
type LogInfo struct {
	File string `json:"file"`
	// Role is "server", "headless client", both, "recording", or "none" if it has no line of the mission's.
	Role string `json:"role"`
}

// Mission is one match, from all the logs that have it.
type Mission struct {
	// Number counts from 1 over all the missions of the logs.
	Number int    `json:"number"`
	Name   string `json:"name"`
	World  string `json:"world"`
	// Build is the mission's, and Policy winch's. Each is empty if no line tells.
	Build  string `json:"build"`
	Policy string `json:"policy"`
	// Minutes is the last one that a line gives.
	Minutes int `json:"minutes"`
	// Observed is set if winch only observed from start to end. ObservedMinutes
	// has the first and last minute of each time that it observed or was paused.
	Observed        bool     `json:"observed"`
	ObservedMinutes [][2]int `json:"observed_minutes"`
	// WASP is set if teams are sent to towns, by WASP Warfare or by winch in its manner.
	WASP bool `json:"wasp"`
	// Counts has the number of lines by token. UnknownTokens has those of them
	// that mean nothing to the report, and UnknownFields the same for TOKEN.field.
	Counts        map[string]int `json:"counts"`
	UnknownTokens map[string]int `json:"unknown_tokens"`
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

	mapRecord mapRecord
	recorded  bool
	// modeUnknown is set if the logs have what may be winch's recoveries, and cannot say whether it only observed.
	modeUnknown bool
}

// Team is all the teams that have had one name.
type Team struct {
	Side game.Side `json:"side"`
	Name string    `json:"name"`
	// First and Last are the minutes of its first and last order, arrival or episode.
	First int `json:"first"`
	Last  int `json:"last"`
}

// Episode is one team's problem, from its first line to its last.
type Episode struct {
	Side game.Side `json:"side"`
	Team string    `json:"team"`
	// Town is the one that the team was bound for, and Dist how far from it the
	// team was. Pos is where, which only the adaptive policy and later builds log.
	Town string      `json:"town"`
	Dist *float64    `json:"dist"`
	Pos  *[2]float64 `json:"pos"`
	// Causes are those that the adaptive policy named, in that order, and Seconds how long it took to free the team.
	Causes  []string `json:"causes"`
	Seconds *float64 `json:"seconds"`
	// Incidents are those that began in it, and LostSeconds is the time that they lost.
	Incidents   []Incident `json:"incidents"`
	LostSeconds *float64   `json:"lost_seconds"`
	// Spot is the trouble spot at Pos, if that is one.
	Spot *Spot `json:"-"`
	// Start and End are minutes.
	Start    int       `json:"start"`
	End      int       `json:"end"`
	MaxTier  int       `json:"max_tier"`
	Outcome  Outcome   `json:"outcome"`
	Findings []Finding `json:"readings"`
	// NeedsLook is set if it has a serious finding.
	NeedsLook bool     `json:"needs_look"`
	Strikes   []Strike `json:"strikes"`
	// Lines are those that it was read from, but for OmittedLines of a long one.
	Lines        []Source `json:"lines"`
	OmittedLines int      `json:"omitted_lines"`
	// Open is set if the log ends with the episode under way.
	Open bool `json:"open"`

	// key tells it from every other, from one Build to the next.
	key any
	// incidents go on changing as the log is read. Latest may have begun in an earlier episode.
	incidents []*Incident
	latest    *Incident
	// ending is the outcome of its incidents so far: the worst of those that have ended.
	ending Outcome
	// lastStat is the STUCKSTAT just before its abandon, which has no strike.
	lastStat                   *stat
	failedJourneys             int
	orbited, stranded, rallied bool
	// stuckAtEnd is set if the log ends with one of its vehicles stuck.
	stuckAtEnd bool
	// searched is set if a strike was looked for in a client's log too, in vain.
	searched bool
	// leftOver is set if its strikes came with an order to a new town, and with no STUCKSTAT.
	leftOver bool
	// sentOn is set if the team got an order to another town after giving one up.
	sentOn bool
}

// Outcome is how an episode or an incident ended.
type Outcome string

// The outcomes.
const (
	Arrived    Outcome = "arrived"
	Freed      Outcome = "freed"   // by winch
	Unaided    Outcome = "unaided" // it got going, and winch had done nothing
	Ended      Outcome = "ended"   // the vehicle died, left or lost its goal while it was stuck
	Died       Outcome = "died"    // the whole team did
	Abandoned  Outcome = "abandoned"
	Released   Outcome = "released"
	Recycled   Outcome = "recycled"
	Unresolved Outcome = "unresolved" // no line tells
	// StillStuck is that of an incident at the end of the log. Its episode is Unresolved.
	StillStuck Outcome = "still-stuck"
)

// Strike is a recovery that the server ordered, or that a client ran.
type Strike struct {
	Minute int `json:"minute"`
	Tier   int `json:"tier"`
	// Remedy is empty if the line does not name it.
	Remedy game.Remedy `json:"remedy"`
	Firing Firing      `json:"firing"`
	// Machine is where it fired, or should have. It is empty if the logs do not tell.
	Machine string `json:"machine"`

	vehicle string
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
	// Withheld is a strike that winch only logged, since it was observing or paused.
	Withheld Firing = "withheld"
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
