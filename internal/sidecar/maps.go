package sidecar

import (
	"slices"
	"time"

	"github.com/winch/winch/game"
)

// keepEvery bounds what a kill can lose of the trouble spots.
const keepEvery = time.Minute

// keptPlaces is what the store last had from a mission. It is zero if the mission does not use the store.
type keptPlaces struct {
	on     bool
	world  string
	places []game.Place
	at     time.Time
}

// recallPlaces gives a world its map's trouble spots, unless the host keeps its own.
func (h *Host) recallPlaces(world *game.World) keptPlaces {
	if h.server.Maps == nil || len(world.Places) > 0 {
		return keptPlaces{}
	}
	places, err := h.server.Maps.Places(world.Name)
	if err != nil {
		h.log.Warn("cannot read the map's trouble spots", "error", err)
	}
	world.Places = places
	return keptPlaces{true, world.Name, places, time.Now()}
}

func (h *Host) keepPlaces() {
	kept := &h.places
	if !kept.on {
		return
	}
	kept.at = time.Now()
	places := h.session.Engine().Places()
	if slices.Equal(places, kept.places) {
		return
	}
	if err := h.server.Maps.KeepPlaces(kept.world, kept.places, places); err != nil {
		h.complain("cannot keep the map's trouble spots", err)
		return
	}
	kept.places = places
}

// Roads gives an SQF link the roads that are kept for a version of a map.
func (h *Host) Roads(world, version string) []game.Road {
	if h.server.Maps == nil {
		return nil
	}
	roads, err := h.server.Maps.Roads(world, version)
	if err != nil {
		h.log.Warn("cannot read the map's roads", "error", err)
	}
	return roads
}

// KeepRoads stores the roads that an SQF link has surveyed.
func (h *Host) KeepRoads(world, version string, roads []game.Road) {
	h.log.Info("map surveyed", "roads", len(roads))
	if h.server.Maps == nil {
		return
	}
	if err := h.server.Maps.KeepRoads(world, version, roads); err != nil {
		h.log.Warn("cannot keep the map's roads", "error", err)
	}
}
