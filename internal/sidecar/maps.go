package sidecar

import (
	"slices"
	"time"

	"github.com/winch/winch/game"
)

// keepEvery bounds what a kill can lose of the trouble spots.
const keepEvery = time.Minute

// keptPlaces is what the store has had from a mission. It is zero if the store has no part in it.
type keptPlaces struct {
	on     bool
	world  string
	places []game.Place
	at     time.Time
}

// recallPlaces gives a world its map's trouble spots, unless the host keeps its own.
func (h *host) recallPlaces(world *game.World) keptPlaces {
	if h.Maps == nil || len(world.Places) > 0 {
		return keptPlaces{}
	}
	var err error
	if world.Places, err = h.Maps.Places(world.Name); err != nil {
		h.log.Warn("cannot read the map's trouble spots", "error", err)
	}
	return keptPlaces{true, world.Name, world.Places, time.Now()}
}

func (h *host) keepPlaces() {
	kept := &h.places
	if !kept.on {
		return
	}
	kept.at = time.Now()
	if now := h.session.Engine().Places(); !slices.Equal(now, kept.places) {
		if err := h.Maps.KeepPlaces(kept.world, kept.places, now); err != nil {
			h.complain("cannot keep the map's trouble spots", err)
		} else {
			kept.places = now
		}
	}
}

// Roads and KeepRoads serve an SQF link.

func (h *host) Roads(world, version string) []game.Road {
	if h.Maps == nil {
		return nil
	}
	roads, err := h.Maps.Roads(world, version)
	if err != nil {
		h.log.Warn("cannot read the map's roads", "error", err)
	}
	return roads
}

func (h *host) KeepRoads(world, version string, roads []game.Road) {
	h.log.Info("map surveyed", "roads", len(roads))
	if h.Maps == nil {
		return
	}
	if err := h.Maps.KeepRoads(world, version, roads); err != nil {
		h.log.Warn("cannot keep the map's roads", "error", err)
	}
}
