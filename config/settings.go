// Package config defines every setting once: its name, default, unit, range
// and meaning. Flags, files, the world message and the manual's table all come
// from that definition.
package config

import "strings"

// Settings are the values in force for one mission. Get them from [Resolve];
// [Describe] says what each means.
type Settings struct {
	Policy  string
	Observe bool

	StuckSecs, StuckMoved, StuckFar float64
	StuckAbandon                    int
	LadderDecay                     bool
	ArriveRadius, AssaultTimeout    float64
	StallAdvanceSecs                float64
	OrbitClosed                     float64
	OrbitPasses                     int

	BlacklistCooldown     float64
	SideBlacklist         bool
	SideAbandon           int
	SideBlacklistCooldown float64
	FailedJourneysRecycle int

	ReachFoot, ReachMounted       float64
	RouteMinLeg, RouteSpacing     float64
	RouteMinPoints                int
	RouteMaxPoints                int
	RouteStartRadius, RouteRadius float64
	LaneOffset, LaneMin           float64

	RecoveryV2                       bool
	ReverseSpeed, PulseGap           float64
	BackOff, SettleSecs              float64
	SnapTier                         int
	RoadRadius, FootRoadRadius       float64
	RecoverySlopeZ                   float64
	PlayerRadius, HopSpeed           float64
	SlopeZ, GradeDwell, CommandValid float64

	AutoFlip                        bool
	FlipTilt, FlipSpeed, FlipHeight float64
	FlipSecs, FlipCooldown          float64
	FlipLift, FlipDrop, FlipReach   float64
	FlipDebug                       bool

	WedgePeriod, TownPeriod, ExecutorPeriod    float64
	FlipPeriod, PlayerFlipPeriod, TotalsPeriod float64

	HaltSecs, CrawlSpeed, StartSecs            float64
	WaitSecs, GoalRadius, QueueRadius          float64
	RoundWidth, LandingRadius, PlayerClearance float64
	HopelessSecs, SideAbandonSecs              float64
	PlaceMemory                                bool
	PlaceSecs, PlaceDetour                     float64

	AllowTeleport, AllowPush, AllowTow  bool
	AllowDriverSwap, AllowRemount       bool
	SightRadius, FightRadius, FightSecs float64

	excluded exclusions
	notice   string
	notices  map[string]string // by language, in capitals
}

const defaultNotice = "Auto-flip: %1 was righted."

// Notice returns what a player is told, in the player's language, when the
// vehicle of the given display name has been righted.
func (s *Settings) Notice(language, vehicle string) string {
	for _, template := range []string{s.notices[strings.ToUpper(language)], s.notice} {
		if template != "" {
			return strings.ReplaceAll(template, "%1", vehicle)
		}
	}
	return strings.ReplaceAll(defaultNotice, "%1", vehicle)
}

// Profile is a set of defaults that suits a kind of terrain.
type Profile string

// The profiles.
const (
	Chernarus Profile = "chernarus"
	Takistan  Profile = "takistan"
)

// ProfileOf returns the profile for a world: Takistan for that map, in any
// letter case, and Chernarus for all others.
func ProfileOf(world string) Profile {
	if strings.EqualFold(world, string(Takistan)) {
		return Takistan
	}
	return Chernarus
}
