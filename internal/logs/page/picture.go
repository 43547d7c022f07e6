package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/logs/trace"
)

// The layout of a picture, in its own units. The legend stands below the ground.
const (
	pictureWidth = 640
	groundHeight = 280
	legendFont   = 15
	legendLine   = 24
)

// The colours of a picture, which has no style sheet so that it can stand alone.
const (
	colourStuck    = "#f2695c"
	colourFree     = "#56c491"
	colourTow      = "#e9b04f"
	colourRay      = "#4f7d99"
	colourTrack    = "#93a3ae"
	colourDetour   = "#6cb2f5"
	colourTeleport = "#c79bf2"
)

// hitStyles has the colour and the name of each kind of hit.
var hitStyles = []struct {
	kind         game.HitKind
	colour, name string
}{
	{game.HitSolid, "#f4f7f9", "obstacle"}, {game.HitVehicle, "#ee8fb4", "another vehicle"}, {game.HitMan, "#d5e86b", "a man"},
	{game.HitGround, "#b08c63", "steep ground"}, {game.HitWater, "#3fa9f5", "water"},
}

// picture is an incident seen from above, as layers of SVG paths.
type picture struct {
	Caption string
	Height  float64
	Layers  []layer
	Legend  []legendEntry
	// North is the angle of the compass, and ScaleBar the length of ScaleMetres.
	North, ScaleBar, ScaleMetres float64
}

// layer is everything of one kind in a picture. Name is its entry in the legend, if it has one.
type layer struct {
	Name, Path, Colour string
	Width, Opacity     float64
	Dash               string
	// Fill is the opacity of its inside. A layer of dots has paths of no length.
	Fill float64
	dots bool
}

type legendEntry struct {
	layer
	point
	// Sample is the path of the symbol before the name.
	Sample string
}

// view turns and scales the world so that the vehicle goes from left to right.
type view struct {
	centre, right game.Vec
	scale         float64
}

func (v view) project(p game.Vec) point {
	offset := p.Sub(v.centre)
	return point{tenths(pictureWidth/2 + v.scale*offset.Dot(v.right)), tenths(groundHeight/2 - v.scale*offset.Dot(v.right.Left()))}
}

// viewOf shows all the ways taken, and the hits that are near them.
func viewOf(in *trace.Incident) view {
	const hitReach, margin = 15, 6 // metres
	ways := slices.Concat([]game.Vec{in.Stop.Pos}, positions(in.Track), in.Teleports)
	for _, tow := range in.Tows {
		ways = append(ways, positions(tow)...)
	}
	right := game.Heading(in.Stop.Dir)
	if n := len(in.Track); n > 0 && in.Track[0].Pos.Dist(in.Track[n-1].Pos) > in.Size.Length {
		right = in.Track[0].Pos.Toward(in.Track[n-1].Pos)
	}
	shown := slices.Clone(ways)
	for _, ray := range in.Rays {
		if ray.Met != "" && slices.ContainsFunc(ways, func(p game.Vec) bool { return p.Dist(ray.To) < hitReach }) {
			shown = append(shown, ray.To)
		}
	}
	for i, p := range shown {
		shown[i] = game.Vec{X: p.Dot(right), Y: p.Dot(right.Left())}
	}
	low, high := terrain.Bounds(shown)
	middle := low.Lerp(high, 0.5)
	const maxScale = 14
	scale := min(pictureWidth/(high.X-low.X+2*margin), groundHeight/(high.Y-low.Y+2*margin), maxScale)
	return view{right.Scale(middle.X).Add(right.Left().Scale(middle.Y)), right, scale}
}

func positions(poses []trace.Pose) (list []game.Vec) {
	for _, pose := range poses {
		list = append(list, pose.Pos)
	}
	return list
}

// trimmed cuts the track to a little before the stop, and a little after the last place that winch sent the vehicle to.
func trimmed(whole *trace.Incident) *trace.Incident {
	anchors := slices.Concat([]game.Vec{whole.Stop.Pos}, whole.Teleports, slices.Concat(whole.Detours...), positions(slices.Concat(whole.Tows...)))
	in := *whole
	in.Track = cutTail(in.Track, anchors, in.Size.Length+8)
	slices.Reverse(in.Track)
	in.Track = cutTail(in.Track, anchors, in.Size.Length+4)
	slices.Reverse(in.Track)
	return &in
}

// cutTail returns a copy of a track that ends where it leaves for good the reach of some anchors.
func cutTail(track []trace.Pose, anchors []game.Vec, reach float64) []trace.Pose {
	within := func(p game.Vec) bool {
		return slices.ContainsFunc(anchors, func(anchor game.Vec) bool { return anchor.Dist(p) <= reach })
	}
	last := len(track) - 1
	for last >= 0 && !within(track[last].Pos) {
		last--
	}
	if last < 0 || last == len(track)-1 {
		return slices.Clone(track)
	}
	end := track[last+1]
	const steps = 20
	for i := steps - 1; !within(end.Pos); i-- {
		end.Pos = track[last].Pos.Lerp(track[last+1].Pos, float64(i)/steps)
	}
	return append(slices.Clone(track[:last+1]), end)
}

func drawPicture(in *trace.Incident, told report.Incident) picture {
	in = trimmed(in)
	v := viewOf(in)
	p := picture{
		Caption: fmt.Sprintf("%s, minute %d: %s; %s, with %s lost", cmp.Or(told.Class, "Vehicle"), told.Start, told.Cause, told.Outcome.Words(), report.Duration(told.LostSeconds)),
		North:   tenths(-math.Atan2(v.right.X, v.right.Y)*180/math.Pi + 90),
	}
	p.ScaleMetres = math.Pow(10, math.Floor(math.Log10(pictureWidth/4/v.scale)))
	p.ScaleBar = tenths(p.ScaleMetres * v.scale)
	layers := slices.Concat(v.rayLayers(in.Rays), v.wayLayers(in), v.hitLayers(in.Rays))
	layers = append(layers, layer{Name: "stuck here", Path: v.hull(in.Stop, in.Size), Colour: colourStuck, Width: 2, Opacity: 1, Fill: 0.55})
	gotGoing := told.Outcome == report.Freed || told.Outcome == report.Unaided
	if gotGoing && len(in.Track) > 0 {
		layers = append(layers, layer{Name: "driving on", Path: v.hull(in.Track[len(in.Track)-1], in.Size), Colour: colourFree, Width: 2, Opacity: 1, Fill: 0.55})
	}
	p.Layers = slices.DeleteFunc(layers, func(l layer) bool { return l.Path == "" })
	p.layOutLegend()
	return p
}

// rayLayers draws an even sample of the rays, since all of them would hide the rest.
func (v view) rayLayers(rays []trace.Ray) []layer {
	const maxDrawn = 160
	var path strings.Builder
	for i := 0; i < len(rays); i += 1 + len(rays)/maxDrawn {
		path.WriteString(pathOf([]game.Vec{rays[i].From, rays[i].To}, v.project))
	}
	return []layer{{Name: "rays", Path: path.String(), Colour: colourRay, Width: 0.8, Opacity: 0.5}}
}

func (v view) hitLayers(rays []trace.Ray) (layers []layer) {
	for _, style := range hitStyles {
		var path strings.Builder
		drawn := map[point]bool{}
		for _, ray := range rays {
			at := v.project(ray.To)
			at = point{math.Round(at.X), math.Round(at.Y)}
			if ray.Met == style.kind && !drawn[at] && at.X >= 0 && at.X <= pictureWidth && at.Y >= 0 && at.Y <= groundHeight {
				drawn[at] = true
				fmt.Fprintf(&path, "M%g %gh0", at.X, at.Y)
			}
		}
		layers = append(layers, layer{Name: style.name, Path: path.String(), Colour: style.colour, Width: 6, Opacity: 1, dots: true})
	}
	return layers
}

func (v view) wayLayers(in *trace.Incident) []layer {
	var detours, tows, hulls, teleports strings.Builder
	for _, detour := range in.Detours {
		detours.WriteString(pathOf(detour, v.project))
	}
	for _, tow := range in.Tows {
		tows.WriteString(pathOf(positions(tow), v.project))
		last := in.Stop.Pos
		for _, pose := range tow {
			if pose.Pos.Dist(last) > 1.3*in.Size.Length {
				hulls.WriteString(v.hull(pose, in.Size))
				last = pose.Pos
			}
		}
	}
	for _, landing := range in.Teleports {
		at := v.project(landing)
		fmt.Fprintf(&teleports, "M%g %gh0", at.X, at.Y)
	}
	return []layer{
		{Name: "track", Path: pathOf(positions(in.Track), v.project), Colour: colourTrack, Width: 2, Opacity: 1, Dash: "1 6"},
		{Name: "way given to the driver", Path: detours.String(), Colour: colourDetour, Width: 2, Opacity: 0.9, Dash: "7 6"},
		{Path: hulls.String(), Colour: colourTow, Width: 1.2, Opacity: 0.7, Fill: 0.12},
		{Name: "tow", Path: tows.String(), Colour: colourTow, Width: 3.5, Opacity: 1},
		{Name: "teleported to", Path: teleports.String(), Colour: colourTeleport, Width: 12, Opacity: 1, dots: true},
	}
}

// hull outlines a vehicle, with a pointed nose.
func (v view) hull(pose trace.Pose, size game.Size) string {
	ahead := game.Heading(pose.Dir)
	var outline []game.Vec
	for _, corner := range [][2]float64{{-0.5, 0.5}, {0.3, 0.5}, {0.5, 0}, {0.3, -0.5}, {-0.5, -0.5}} {
		outline = append(outline, pose.Pos.Add(ahead.Scale(corner[0]*size.Length)).Add(ahead.Left().Scale(corner[1]*size.Width)))
	}
	return pathOf(outline, v.project) + "z"
}

// layOutLegend lists the layers in the order of the story, in as many lines as it takes.
func (p *picture) layOutLegend() {
	const left, symbol, gap = 16, 26, 10
	story := slices.Clone(p.Layers)
	stuck := slices.IndexFunc(story, func(l layer) bool { return l.Colour == colourStuck })
	story = slices.Concat(story[stuck:stuck+1], story[:stuck], story[stuck+1:])
	at := point{left, groundHeight + legendLine}
	for _, l := range story {
		if l.Name == "" {
			continue
		}
		width := symbol + 0.85*textWidth(l.Name, legendFont)
		if at.X+width > pictureWidth-left {
			at = point{left, at.Y + legendLine}
		}
		entry := legendEntry{layer: l, point: point{tenths(at.X + symbol), at.Y}, Sample: "m-24-5h18"}
		switch {
		case l.dots:
			entry.Sample = "m-12-5h0"
		case l.Fill > 0:
			entry.Sample = "m-25-10h14l5 5-5 5h-14z"
		}
		p.Legend = append(p.Legend, entry)
		at.X += width + gap
	}
	p.Height = at.Y + legendLine/2
}
