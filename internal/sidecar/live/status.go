package live

import (
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
)

// Status is the answer to GET /api/status, and what "winch status --json" prints.
type Status struct {
	Version string `json:"version"`
	// Paused is set if a game server that connects now starts out paused.
	Paused   bool     `json:"paused"`
	Settings Settings `json:"settings"`
	Servers  []Server `json:"servers"`
}

// Settings tells of the sidecar's settings file.
type Settings struct {
	File string `json:"file,omitzero"`
	// Error is the mistake in the file, while it has one.
	Error string `json:"error,omitzero"`
	// SwitchOn says how to make winch act, if it only observes.
	SwitchOn string `json:"switch_on,omitzero"`
}

// Server is a game server that is connected, or that was today.
type Server struct {
	Number int    `json:"number"`
	World  string `json:"world"`
	Policy string `json:"policy"`
	Mode   Mode   `json:"mode"`
	// Paused is the operator's pause, whatever the Mode.
	Paused bool `json:"paused"`
	Link   Link `json:"link"`
	// T is the game time of the last frame, and Frames counts those of the mission.
	T      float64 `json:"t"`
	Frames int     `json:"frames"`
	Teams  int     `json:"teams"`
	// States counts the watched vehicles.
	States map[game.State]int `json:"states"`
	// Stuck counts the incidents under way, and Incidents has the oldest of them.
	Stuck     int                 `json:"stuck"`
	Incidents []incident.Incident `json:"incidents"`
	// Recent has the last incidents to end, the newest first.
	Recent    []incident.Incident `json:"recent"`
	LeftAlone []LeftAlone         `json:"left_alone"`
	Today     Today               `json:"today"`
	// MapID changes whenever the towns or roads do.
	MapID string `json:"map_id"`
}

// Mode is what winch is doing for a server.
type Mode string

// The modes.
const (
	ModeActing       Mode = "acting"
	ModeObserving    Mode = "observing"      // under the setting OBSERVE
	ModePaused       Mode = "paused"         // from the page or the command line
	ModePausedInGame Mode = "paused-in-game" // by the host, and only the host can end that
	ModeOver         Mode = "over"           // the host has said that the match is over
)

// Link tells how well a server's frames arrive.
type Link struct {
	Health Health `json:"health"`
	// FrameAge is the wall-clock time since the last frame.
	FrameAge float64 `json:"frame_age_seconds"`
	// Lag is the game time within which nine in ten of the last frame's teams were sampled.
	Lag float64 `json:"lag_seconds"`
	// Step is the time that the engine took over the last frame.
	Step float64 `json:"step_seconds"`
	// Refused and BadLines count the mission's commands that were not carried out, and its lines that could not be used.
	Refused  int `json:"refused"`
	BadLines int `json:"bad_lines"`
}

// Health sums up a link.
type Health string

// The healths.
const (
	HealthGood         Health = "good"
	HealthLagging      Health = "lagging" // the samples are old
	HealthSilent       Health = "silent"  // it is connected, and sends no frames
	HealthDisconnected Health = "disconnected"
)

// LeftAlone is a vehicle that gets no commands.
type LeftAlone struct {
	Vehicle string `json:"vehicle"`
	Name    string `json:"name"`
	Team    string `json:"team"`
}

// Today has a server's totals since midnight, or since it first connected after that.
type Today struct {
	Since time.Time `json:"since"`
	// Acting has the totals of the time when winch could act, and Observing of the time when it observed or was paused.
	Acting    Totals `json:"acting"`
	Observing Totals `json:"observing"`
}

// Totals count incidents, and the vehicle-seconds of [incident.Change].
type Totals struct {
	Incidents int     `json:"incidents"`
	Freed     int     `json:"freed"`
	Unaided   int     `json:"unaided"`
	NotFreed  int     `json:"not_freed"`
	Lost      float64 `json:"lost_seconds"`
	Travel    float64 `json:"travel_seconds"`
}

// Total returns the sum of both parts of the day.
func (t Today) Total() Totals {
	a, b := t.Acting, t.Observing
	return Totals{a.Incidents + b.Incidents, a.Freed + b.Freed, a.Unaided + b.Unaided, a.NotFreed + b.NotFreed, a.Lost + b.Lost, a.Travel + b.Travel}
}

func (t *Totals) add(change incident.Change) {
	t.Incidents += len(change.Begun)
	t.Lost += change.Lost
	t.Travel += change.Travel
	for _, in := range change.Ended {
		switch in.Outcome {
		case incident.Freed:
			t.Freed++
		case incident.Unaided:
			t.Unaided++
		case incident.NotFreed:
			t.NotFreed++
		}
	}
}

// at returns the totals as they stand at a time, which are empty on a later day.
func (t Today) at(now time.Time) Today {
	if start := midnight(now); t.Since.Before(start) {
		return Today{Since: start}
	}
	return t
}

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}
