// Package live shows the operator what the sidecar is doing, and takes his
// controls. Each host writes to the [Board] through a [Feed]; the page, the
// command line and the metrics read copies, so none of them can delay a frame.
package live

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/winch/winch/internal/sidecar/incident"
)

const (
	// reconnectWithin is how soon a game server is expected back after its link is lost.
	reconnectWithin = time.Minute
	maxLeftAlone    = 1000
)

// Board holds the present state of every game server. It is safe for concurrent use.
type Board struct {
	version string
	log     *slog.Logger

	// mu is held only to copy or replace a server's fields.
	mu       sync.Mutex
	paused   bool
	settings Settings
	// servers are in the order of their numbers, from 1.
	servers []*server
}

// NewBoard returns an empty board for a version of the program. It logs each use of a control.
func NewBoard(version string, log *slog.Logger) *Board { return &Board{version: version, log: log} }

// SetSettings shows the state of the settings file.
func (b *Board) SetSettings(s Settings) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.settings = s
}

// Settings returns what SetSettings was last given.
func (b *Board) Settings() Settings {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.settings
}

// Join gives a host its place on the board, as it starts its first mission.
//
// Hosts do not say who they are, and Arma connects afresh for each mission. So a
// host takes over the number, the totals and the pause of a server that has left:
// one that was just now on the same map, or else the last to leave.
func (b *Board) Join(world string) *Feed {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	gone := slices.DeleteFunc(slices.Clone(b.servers), func(s *server) bool { return s.connected() })
	slices.SortStableFunc(gone, func(x, y *server) int { return y.left.Compare(x.left) })
	if len(gone) == 0 {
		gone = append(gone, &server{number: len(b.servers) + 1, paused: b.paused, today: Today{Since: now}})
		b.servers = append(b.servers, gone[0])
	}
	sameMap := slices.IndexFunc(gone, func(s *server) bool {
		return s.atlas.World == incident.Label(world) && now.Sub(s.left) < reconnectWithin
	})
	s := gone[max(0, sameMap)]
	s.left = time.Time{}
	return &Feed{board: b, server: s}
}

// Status returns the state of the servers that are connected, or were today.
func (b *Board) Status() Status {
	now := time.Now()
	b.mu.Lock()
	status := Status{Version: b.version, Paused: b.paused, Settings: b.settings}
	var copies []server
	for _, s := range b.servers {
		if s.connected() || s.left.After(midnight(now)) {
			copies = append(copies, *s)
		}
	}
	b.mu.Unlock()
	for _, s := range copies {
		status.Servers = append(status.Servers, s.status(now))
	}
	return status
}

// find must be called with the lock held.
func (b *Board) find(number int) (*server, error) {
	if number < 1 || number > len(b.servers) {
		return nil, fmt.Errorf("there is no server %d", number)
	}
	return b.servers[number-1], nil
}

func (b *Board) copyOf(number int) (server, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	s, err := b.find(number)
	if err != nil {
		return server{}, err
	}
	return *s, nil
}

// PauseAll pauses or resumes every server, and those that connect later.
func (b *Board) PauseAll(paused bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.paused = paused
	for _, s := range b.servers {
		s.paused = paused
	}
	b.log.Info(pauseWord(paused), "host", "all")
}

// Pause pauses or resumes one server.
func (b *Board) Pause(number int, paused bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	s, err := b.find(number)
	if err != nil {
		return err
	}
	s.paused = paused
	b.log.Info(pauseWord(paused), "host", number)
	return nil
}

func pauseWord(paused bool) string {
	if paused {
		return "paused by the operator"
	}
	return "resumed by the operator"
}

// LeaveAlone keeps all commands from a vehicle for the rest of its mission, or with alone false lets them through again.
func (b *Board) LeaveAlone(number int, vehicle string, alone bool) error {
	seen, err := b.copyOf(number)
	if err != nil {
		return err
	}
	vehicles := seen.picture.vehicles() // this takes too long to do under the lock
	i := slices.IndexFunc(vehicles, func(v mapVehicle) bool { return v.ID == vehicle })

	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.servers[number-1]
	list := slices.DeleteFunc(slices.Clone(s.leftAlone), func(l LeftAlone) bool { return l.Vehicle == vehicle })
	switch {
	case !alone:
	case i < 0:
		return fmt.Errorf("server %d has no vehicle %.60q", number, vehicle)
	case len(list) >= maxLeftAlone:
		return fmt.Errorf("server %d has its limit of %d vehicles left alone", number, maxLeftAlone)
	default:
		list = append(list, LeftAlone{vehicle, vehicles[i].Name, vehicles[i].Team})
	}
	s.leftAlone = list
	b.log.Info("the operator has chosen whether to leave a vehicle alone", "host", number, "vehicle", fmt.Sprintf("%.60s", vehicle), "alone", alone)
	return nil
}
