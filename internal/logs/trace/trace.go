// Package trace keeps what each incident looked like from above: where the
// vehicle went, what its rays met, and where winch sent it. A log has none of
// that, so it is taken from the frames and the commands of a session.
package trace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// Incident is the picture of one vehicle's incident.
type Incident struct {
	// Line is the STUCK_CAUSE line that began it, by which a report finds it.
	Line string
	Size game.Size
	// Stop is how the vehicle stood when the cause was named.
	Stop Pose
	// Track is where it went, from a little before the incident to a little after.
	Track []Pose
	Rays  []Ray
	// Tows, Detours and Teleports are what the host was sent. They are empty while winch only observes.
	Tows      [][]Pose
	Detours   [][]game.Vec
	Teleports []game.Vec
}

// Pose is a hull's position, and its heading in degrees clockwise from north.
type Pose struct {
	Pos game.Vec
	Dir float64
}

// Ray is a ray that was cast, as far as it got. Met is empty if it met nothing.
type Ray struct {
	From, To game.Vec
	Met      game.HitKind
}

// Suppressions are the causes that give a vehicle a good reason to stand. They begin no incident.
var Suppressions = []string{game.CauseQueueing, game.CauseWaiting, game.CauseFighting, game.CauseFrozen, game.CauseBoarding, game.CauseYielding}

const (
	// poseSpacing is the least distance between two poses of a track, in metres.
	poseSpacing = 1
	// margin is how many metres of driving a track shows before and after its incident.
	margin = 20
	// rayLife is how many seconds before an incident a probe may have been sent and still belong to it.
	rayLife = 60

	maxIncidents = 1000 // the latest are kept
	maxPoses     = 400
	maxRays      = 2000
	maxRemedies  = 12 // of each kind
)

// Recorder follows one mission. Its zero value is ready to use.
type Recorder struct {
	vehicles  map[string]*vehicle
	probes    map[int]probe // those that await an answer, by the command's ID
	incidents []*Incident
	frames    int
}

type vehicle struct {
	pose      Pose
	size      game.Size
	lastFrame int
	// approach and rays are kept while it has no incident, in case one begins.
	approach []Pose
	rays     []Ray
	probedAt float64

	incident *Incident
	// endedAt is where the incident ended. The track goes on for a margin from there.
	endedAt game.Opt[game.Vec]
}

type probe struct {
	vehicle string
	rays    []game.Ray
	sentAt  float64
}

// Incidents returns those recorded so far, the oldest first.
func (r *Recorder) Incidents() []*Incident { return r.incidents }

// Step takes a frame and the engine's answer to it. It keeps no reference to either.
func (r *Recorder) Step(frame game.Frame, result engine.Result) {
	if r.vehicles == nil {
		r.vehicles, r.probes = map[string]*vehicle{}, map[int]probe{}
	}
	r.move(frame)
	for _, answer := range frame.Probes {
		r.takeAnswer(answer, frame.T)
	}
	maps.DeleteFunc(r.probes, func(_ int, p probe) bool { return frame.T-p.sentAt > rayLife })
	for _, event := range result.Events {
		r.takeEvent(event)
	}
	for _, command := range result.Commands {
		r.takeCommand(command, frame)
	}
}

func (r *Recorder) move(frame game.Frame) {
	r.frames++
	for i := range frame.Vehicles {
		seen := &frame.Vehicles[i]
		v := r.vehicles[seen.ID]
		if v == nil {
			v = &vehicle{}
			r.vehicles[seen.ID] = v
		}
		v.pose, v.size, v.lastFrame = Pose{seen.Pos, seen.Dir}, seen.Size, r.frames
		if frame.T-v.probedAt > rayLife {
			v.rays = nil
		}
		v.extendTrack()
	}
	maps.DeleteFunc(r.vehicles, func(_ string, v *vehicle) bool { return v.lastFrame != r.frames })
}

func (v *vehicle) extendTrack() {
	v.approach = extend(v.approach, v.pose)
	for len(v.approach) > 2 && (len(v.approach) > maxPoses/4 || v.approach[1].Pos.Dist(v.pose.Pos) > margin) {
		v.approach = slices.Delete(v.approach, 0, 1)
	}
	if v.incident == nil {
		return
	}
	if len(v.incident.Track) < maxPoses {
		v.incident.Track = extend(v.incident.Track, v.pose)
	}
	end, ended := v.endedAt.Get()
	if ended && end.Dist(v.pose.Pos) > margin {
		v.incident = nil
	}
}

func extend(track []Pose, pose Pose) []Pose {
	if len(track) > 0 && track[len(track)-1].Pos.Dist(pose.Pos) < poseSpacing {
		return track
	}
	return append(track, pose)
}

// underWay returns the vehicle's incident, or nil if it has none or that has ended.
func (v *vehicle) underWay() *Incident {
	if v == nil || v.endedAt != (game.Opt[game.Vec]{}) {
		return nil
	}
	return v.incident
}

func (r *Recorder) takeAnswer(answer game.Probe, now float64) {
	asked := r.probes[answer.ID]
	delete(r.probes, answer.ID)
	v := r.vehicles[asked.vehicle]
	if v == nil {
		return
	}
	rays := make([]Ray, len(asked.rays))
	for i, ray := range asked.rays {
		rays[i] = Ray{From: ray[0], To: ray[1]}
	}
	for _, hit := range answer.Hits {
		if hit.Ray < 0 || hit.Ray >= len(rays) {
			continue
		}
		// A ray may meet water and then something else. The nearer is what bars the way.
		ray := &rays[hit.Ray]
		if ray.Met == "" || hit.At < ray.From.Dist(ray.To) {
			ray.To, ray.Met = ray.From.Add(ray.From.Toward(ray.To).Scale(hit.At)), hit.What
		}
	}
	incident := v.underWay()
	if incident != nil {
		incident.Rays = appendUpTo(maxRays, incident.Rays, rays...)
	} else {
		v.rays, v.probedAt = appendUpTo(maxRays, v.rays, rays...), now
	}
}

func (r *Recorder) takeEvent(event game.Event) {
	v := r.vehicles[event.Vehicle]
	switch {
	case v == nil:
	case event.Kind == game.EventCause && v.underWay() == nil && !slices.Contains(Suppressions, event.Reason):
		size := cmp.Or(v.size, game.Size{Length: 7, Width: 3})
		v.incident = &Incident{Line: rpt.Line(event), Size: size, Stop: v.pose, Track: slices.Clone(v.approach), Rays: v.rays}
		v.rays, v.endedAt = nil, game.Opt[game.Vec]{}
		r.incidents = append(r.incidents[max(0, len(r.incidents)+1-maxIncidents):], v.incident)
	case event.Kind == game.EventFreed || event.Kind == game.EventEnded:
		v.endedAt = game.Some(v.pose.Pos)
	}
}

func (r *Recorder) takeCommand(c game.Command, frame game.Frame) {
	if c.Do == game.DoProbe {
		r.probes[c.ID] = probe{c.Vehicle, slices.Clone(c.Rays), frame.T}
		return
	}
	if c.Do == game.DoDetour && c.Vehicle == "" {
		c.Vehicle = leadersVehicle(frame, c.Team)
	}
	v := r.vehicles[c.Vehicle]
	incident := v.underWay()
	if incident == nil {
		return
	}
	switch c.Do {
	case game.DoTow:
		path := make([]Pose, min(len(c.Route), len(c.Dirs)))
		for i := range path {
			path[i] = Pose{c.Route[i], c.Dirs[i]}
		}
		incident.Tows = appendUpTo(maxRemedies, incident.Tows, path)
	case game.DoDetour:
		incident.Detours = appendUpTo(maxRemedies, incident.Detours, slices.Concat([]game.Vec{v.pose.Pos}, c.Route))
	case game.DoBackOff:
		incident.Detours = appendUpTo(maxRemedies, incident.Detours, []game.Vec{v.pose.Pos, c.Pos})
	case game.DoPlace:
		incident.Teleports = appendUpTo(maxRemedies, incident.Teleports, c.Pos)
	}
}

func leadersVehicle(frame game.Frame, teamID string) string {
	for i := range frame.Teams {
		if frame.Teams[i].ID == teamID {
			return frame.Teams[i].Leader.Vehicle
		}
	}
	return ""
}

func appendUpTo[T any](limit int, list []T, more ...T) []T {
	return append(list, more[:min(len(more), limit-len(list))]...)
}
