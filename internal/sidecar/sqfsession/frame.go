package sqfsession

import (
	"math"
	"slices"
	"strconv"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/sqf"
)

// picture is a frame put together from rows. A mission keeps the text of each
// team's row until it samples the team again, so vehicles come inside the rows
// of whoever has them, and one may come twice.
type picture struct {
	game.Frame
	// These give the index in the frame for each ID.
	teams, vehicles, players map[string]int
	// broken tells of what was left out.
	broken []error
	// listed counts the vehicles in all rows, and in those carried over.
	listed int
}

// An array's own limit does not bound what the arrays inside it hold between them.
const (
	maxBroken = 100_000
	maxListed = 200_000
)

// reuse empties a list and its index.
func reuse[Item any](list []Item, index map[string]int) ([]Item, map[string]int) {
	list = emptied(list)
	if list == nil {
		return nil, map[string]int{}
	}
	clear(index)
	return list, index
}

// read puts a frame in the place of what p held, given the frame before.
func (p *picture) read(r *sqf.Reader, last *picture) {
	old := *p
	*p = picture{}
	p.Teams, p.teams = reuse(old.Teams, old.teams)
	p.Vehicles, p.vehicles = reuse(old.Vehicles, old.vehicles)
	p.Players, p.players = reuse(old.Players, old.players)
	p.T = readTime(r.Need("t"))
	r.Whole()
	r.Need("teams").Each(func() { p.readTeam(r, last) })
	r.Need("players").Each(func() { p.readPlayer(r) })
	if r.Next("owners") {
		p.Owners = map[string]game.Side{}
		r.Each(func() {
			r.Enter()
			town := r.Need("town").Text()
			p.Owners[town] = readSide(r.Need("side"))
			r.Leave()
		})
		r.Whole()
	}
	if r.Next("flips") {
		r.Each(func() { p.readFlip(r) })
	}
	if r.Next("refused") {
		r.Each(func() { p.readRefusal(r) })
	}
	p.Over = r.Next("over") && r.Bool()
	if r.Next("probes") {
		r.Each(func() { p.readProbe(r) })
	}
	p.Paused = r.Next("paused") && r.Bool()
}

// sound reports whether all that was read since the last call was, and else notes the loss.
func (p *picture) sound(r *sqf.Reader) bool {
	err := r.Broken()
	if err != nil {
		p.broken = append(p.broken, err)
		if len(p.broken) > maxBroken {
			r.Fail("the frame goes on past the limit of %d broken values", maxBroken)
		}
	}
	return err == nil
}

func (p *picture) readTeam(r *sqf.Reader, last *picture) {
	r.Enter()
	t := game.Team{
		ID: r.Need("id").Text(), Name: r.Need("name").Text(), Side: readSide(r.Need("side")), Machine: r.Need("machine").Text(),
		Mode: game.Mode(readWord(r.Need("mode"))), Seen: game.Some(readTime(r.Need("seen"))),
	}
	readFlags(r.Need("flags"), &t.Leader.Combat, &t.Leader.Water, &t.Airborne, &t.Pinned, &t.PlayerLed, &t.Waiting, &t.Frozen, &t.GaveUp)
	sound := p.sound(r)

	r.Need("leader").Enter()
	t.Leader.Class, t.Leader.Pos, t.Leader.Vehicle = r.Need("class").Text(), readVec(r.Need("pos")), r.Need("vehicle").Text()
	t.Leader.Ground = game.Some(r.Need("ground").Number())
	r.Leave()
	placed := p.sound(r)

	t.Vehicles = p.readVehicles(r.Need("vehicles"))
	readTask(r, &t)
	r.Leave()
	if p.sound(r) && sound && p.seatLeader(&t, placed) {
		p.addTeam(t)
	} else {
		p.carryOver(r, t.ID, last)
	}
}

func readTask(r *sqf.Reader, t *game.Team) {
	if r.Next("goal") {
		t.Goal = readOptVec(r, false)
	}
	if r.Next("target") {
		t.Target = r.Text()
	}
	if r.Next("dismounted") {
		t.Dismounted = r.Count()
	}
	if r.Next("cappasses") {
		t.CapPasses = r.Count()
	}
}

// seatLeader takes the leader's vehicle off the list of the others, and reports
// whether the team has a position. If his own is lost another of its vehicles
// stands in, or the team would be treated as one on foot.
func (p *picture) seatLeader(t *game.Team, placed bool) bool {
	i := slices.Index(t.Vehicles, t.Leader.Vehicle)
	if !placed || i < 0 && t.Leader.Vehicle != "" {
		if len(t.Vehicles) == 0 {
			return false
		}
		i = max(i, 0)
		t.Leader.Vehicle, t.Leader.Pos, t.Leader.Ground = t.Vehicles[i], p.Vehicles[p.vehicles[t.Vehicles[i]]].Pos, game.Opt[float64]{}
	}
	if i >= 0 {
		t.Vehicles = slices.Delete(t.Vehicles, i, i+1)
	}
	return true
}

// carryOver repeats a team's last sound sample, with that sample's time. Left
// out, the team would count as gone and lose its target and its strikes.
func (p *picture) carryOver(r *sqf.Reader, id string, last *picture) {
	_, twice := p.teams[id]
	if i, ok := last.teams[id]; ok && !twice {
		t := last.Teams[i]
		p.count(r, len(t.Vehicles))
		for _, vehicle := range append([]string{t.Leader.Vehicle}, t.Vehicles...) {
			if j, ok := last.vehicles[vehicle]; ok {
				add(&p.Vehicles, p.vehicles, vehicle, last.Vehicles[j])
			}
		}
		p.addTeam(t)
	}
}

func (p *picture) count(r *sqf.Reader, vehicles int) {
	p.listed += vehicles
	if p.listed > maxListed {
		r.Fail("the frame goes on past the limit of %d rows of vehicles", maxListed)
	}
}

func (p *picture) addTeam(t game.Team) { add(&p.Teams, p.teams, t.ID, t) }

// add puts an item in a list, unless one with its ID is there.
func add[Item any](list *[]Item, index map[string]int, id string, item Item) {
	if _, twice := index[id]; !twice {
		index[id] = len(*list)
		*list = append(*list, item)
	}
}

// readVehicles adds the sound ones to the frame, and returns their IDs.
func (p *picture) readVehicles(r *sqf.Reader) (ids []string) {
	r.Each(func() {
		v := readVehicle(r)
		if p.sound(r) {
			add(&p.Vehicles, p.vehicles, v.ID, v)
			ids = append(ids, v.ID)
			p.count(r, 1)
		}
	})
	return ids
}

func readVehicle(r *sqf.Reader) game.Vehicle {
	r.Enter()
	defer r.Leave()
	v := game.Vehicle{
		ID: r.Need("id").Text(), Class: r.Need("class").Text(), Kind: game.VehicleKind(readWord(r.Need("kind"))),
		Pos: readVec(r.Need("pos")), Vel: readVec(r.Need("vel")), Dir: r.Need("dir").Number(), Up: game.Some(r.Need("up").Number()),
	}
	if r.Next("normal") {
		v.Normal = readVec(r)
	}
	if r.Next("crew") {
		v.Crew = game.Some(r.Count())
	}
	if r.Next("flags") {
		readFlags(r, &v.Dead, &v.Immobile, &v.NoDriver, &v.Water)
	}
	if r.Next("name") {
		v.Name = r.Text()
	}
	if r.Next("machine") {
		v.Machine = r.Text()
	}
	if r.Next("size") {
		r.Enter()
		v.Size = game.Size{Length: r.Need("length").Number(), Width: r.Need("width").Number()}
		r.Leave()
	}
	if r.Next("damage") {
		v.Damage = r.Number()
	}
	return v
}

func (p *picture) readPlayer(r *sqf.Reader) {
	r.Enter()
	player := game.Player{ID: r.Need("id").Text(), Pos: readVec(r.Need("pos")), Dead: r.Need("dead").Bool()}
	sound := p.sound(r)
	player.Vehicles = p.readVehicles(r.Need("vehicles"))
	if r.Next("language") {
		player.Language = r.Text()
	}
	if r.Next("machine") {
		player.Machine = r.Text()
	}
	r.Leave()
	if p.sound(r) && sound {
		add(&p.Players, p.players, player.ID, player)
	}
}

// readFlip lets the request's own sample of the vehicle beat an older one.
func (p *picture) readFlip(r *sqf.Reader) {
	r.Enter()
	player, v := r.Need("player").Text(), readVehicle(r.Need("vehicle"))
	r.Leave()
	if _, present := p.players[player]; p.sound(r) && present {
		add(&p.Vehicles, p.vehicles, v.ID, v)
		p.Vehicles[p.vehicles[v.ID]] = v
		p.Flips = append(p.Flips, game.Flip{Player: player, Vehicle: v.ID})
	}
}

// readCommandID reads an id, which is text since the game would print a large number with only six digits.
func readCommandID(r *sqf.Reader) int {
	id, err := strconv.ParseInt(r.Text(), 10, 32)
	if err != nil || id < -math.MaxInt32 { // which a recording cannot hold
		r.Fail("must be the id of a command")
	}
	return int(id)
}

func (p *picture) readRefusal(r *sqf.Reader) {
	r.Enter()
	refusal := game.Refusal{ID: readCommandID(r.Need("id")), Reason: r.Need("reason").Text()}
	r.Leave()
	if p.sound(r) {
		p.Refused = append(p.Refused, refusal)
	}
}

// readProbe leaves out the whole answer if a hit is broken, since a ray with no hit counts as clear.
func (p *picture) readProbe(r *sqf.Reader) {
	r.Enter()
	probe := game.Probe{ID: readCommandID(r.Need("id"))}
	r.Need("hits").Each(func() {
		r.Enter()
		hit := game.Hit{Ray: r.Need("ray").Count(), At: r.Need("at").Number(), What: game.HitKind(readWord(r.Need("what")))}
		r.Leave()
		probe.Hits = append(probe.Hits, hit)
		if len(probe.Hits) > 2*game.MaxRays {
			r.Fail("the array goes on past the limit of %d items", 2*game.MaxRays)
		}
	})
	r.Leave()
	if p.sound(r) {
		p.Probes = append(p.Probes, probe)
	}
}
