package config

// A setting is one row of the table.
type setting struct {
	name   string
	policy string
	// field points into the Settings that the table was made for. Its type is
	// the setting's: *float64, *int, *bool, *string or a list.
	field         any
	standard      any
	unit          string
	lowest, limit float64
	meaning       string
}

// A group is the settings under one heading of the manual.
type group struct {
	title string
	rows  []setting
}

const flipGroup = "Flipped vehicles"

// The policies that use a setting.
const both, reference, adaptive = "", "reference", "adaptive"

const (
	day      = 86400 // the longest time that a setting may give
	mapWidth = 1e5   // and the longest distance
)

// takistan holds the defaults that differ in that profile.
var takistan = map[string]any{
	"RECOVERY_SLOPE_Z": 0.80, "RECOVERY_FOOT_ROAD_R": 300, "SLOPE_Z": 0.80, "LANE_OFFSET": 60,
}

// choices holds, for a setting that takes one of a few words, those words.
var choices = map[string][]string{"POLICY": {reference, adaptive}}

func (s *Settings) table() (rows []setting) {
	for _, g := range s.groups() {
		rows = append(rows, g.rows...)
	}
	return rows
}

func (s *Settings) groups() []group {
	return []group{
		{"General", []setting{
			{"POLICY", both, &s.Policy, reference, "", 0, 0, "The rules to recover by"},
			{"OBSERVE", both, &s.Observe, false, "", 0, 0, "Decide and log, but send no command"},
			{"COMMAND_VALID_SECS", both, &s.CommandValid, 5, "s", 0.1, 600, "How long the host may take to carry out a command that moves something"},
			{"WASPSCALE_PERIOD", both, &s.TotalsPeriod, 300, "s", 0, day, "Time between WASPSCALE lines; 0 is never"},
		}},
		{"Fair play", []setting{
			{"ALLOW_TELEPORT", both, &s.AllowTeleport, true, "", 0, 0, "Teleport a stuck vehicle or leader"},
			{"ALLOW_PUSH", both, &s.AllowPush, true, "", 0, 0, "Push, hop or stop a stuck vehicle"},
			{"ALLOW_TOW", adaptive, &s.AllowTow, true, "", 0, 0, "Tow a stuck vehicle, where the host can"},
			{"ALLOW_DRIVER_SWAP", both, &s.AllowDriverSwap, true, "", 0, 0, "Move a crewman to an empty driver's seat"},
			{"ALLOW_REMOUNT", both, &s.AllowRemount, true, "", 0, 0, "Order men who were left on foot back aboard"},
			{"AUTOFLIP", both, &s.AutoFlip, true, "", 0, 0, "Right the flipped vehicles of AI teams"},
			{"EXCLUDE_CLASSES", both, &s.excluded.classes, "", "", 0, 0, "Classes of vehicle, or of leader on foot, that get no remedy"},
			{"EXCLUDE_SIDES", both, &s.excluded.sides, "", "", 0, 0, "Sides whose teams get no remedy"},
			{"EXCLUDE_AREAS", both, &s.excluded.areas, "", "", 0, 0, "Circles on the map in which nothing gets a remedy"},
			{"RECOVERY_PLAYER_R", both, &s.PlayerRadius, 100, "m", 0, mapWidth, "Nothing is teleported from nearer than this to a player"},
			{"SIGHT_R", adaptive, &s.SightRadius, 500, "m", 0, 5000, "Where the host can probe, nothing is teleported in clear view of a player this near"},
			{"FIGHT_R", adaptive, &s.FightRadius, 500, "m", 0, mapWidth, "A team in combat is never moved, righted or given a driver with a player this near"},
			{"PLAYER_CLEAR_R", adaptive, &s.PlayerClearance, 6, "m", 0, 1000, "Nothing is righted or pushed nearer than this to a player"},
		}},
		{"Finding stuck teams", []setting{
			{"HALT_SECS", adaptive, &s.HaltSecs, 5, "s", 0, 30, "The longest halt of a healthy vehicle"},
			{"CRAWL_SPEED", adaptive, &s.CrawlSpeed, 0.5, "m/s", 0.05, 10, "The lowest steady speed of a healthy vehicle"},
			{"START_SECS", adaptive, &s.StartSecs, 15, "s", 0, 600, "How long a vehicle may take to set off"},
			{"WAIT_SECS", adaptive, &s.WaitSecs, 180, "s", 0, day, "How long a team may wait, board or yield before it counts as stuck; in a queue, five times this"},
			{"FIGHT_SECS", adaptive, &s.FightSecs, 300, "s", 0, day, "How long a team may stand in combat, with no player near, before it counts as stuck"},
			{"GOAL_R", adaptive, &s.GoalRadius, 25, "m", 0, mapWidth, "A team this near its waypoint is there"},
			{"QUEUE_R", adaptive, &s.QueueRadius, 75, "m", 0, 500, "A vehicle this near behind one that is held up is queueing"},
			{"STUCK_SECS", both, &s.StuckSecs, 210, "s", 1, day, "Age of a team's last noted position after which its progress is judged"},
			{"STUCK_MOVED", reference, &s.StuckMoved, 200, "m", 0, mapWidth, "A team that has moved less than this is making no progress"},
			{"STUCK_FAR", reference, &s.StuckFar, 300, "m", 0, mapWidth, "A team counts as stuck only farther than this from its target"},
			{"LADDER_DECAY", reference, &s.LadderDecay, true, "", 0, 0, "Progress takes off one strike; when off, all of them"},
			{"ORBIT_CLOSED", reference, &s.OrbitClosed, 100, "m", 0, mapWidth, "What a team in combat must gain on its target in each town pass"},
			{"ORBIT_PASSES", reference, &s.OrbitPasses, 3, "passes", 1, 1000, "Town passes in a row without that gain that earn a strike"},
		}},
		{"Remedies", []setting{
			{"RECOVERY_REVERSE_SPEED", both, &s.ReverseSpeed, 6, "m/s", 0, 100, "Speed of a reverse pulse"},
			{"RECOVERY_HOP_SPEED", both, &s.HopSpeed, 4, "m/s", 0, 100, "Upward speed of a hop"},
			{"RECOVERY_BACK_OFF", both, &s.BackOff, 14, "m", 0, 1000, "How far behind the hull its driver is sent"},
			{"RECOVERY_SLOPE_Z", both, &s.RecoverySlopeZ, 0.85, "", 0, 1, "Ground whose normal has a lower z than this is steep when a landing is sought"},
			{"ROUND_WIDTH", adaptive, &s.RoundWidth, 18, "m", 1, 200, "How far to one side the first way round an obstacle leads"},
			{"LANDING_R", adaptive, &s.LandingRadius, 300, "m", 0, 1000, "How far a teleport looks for a road"},
			{"RECOVERY_V2", reference, &s.RecoveryV2, true, "", 0, 0, "Use the driver swap, reverse pulses, lane flip, water guard and wider search on foot"},
			{"RECOVERY_PULSE_GAP", reference, &s.PulseGap, 1.5, "s", 0, 600, "Time between the two reverse pulses"},
			{"RECOVERY_SETTLE_SECS", reference, &s.SettleSecs, 4, "s", 0, 600, "Time that a driver has to back off before a road snap"},
			{"RECOVERY_SNAP_TIER", reference, &s.SnapTier, 3, "tier", 1, 1000, "Lowest tier at which a team on dry ground is put on a road"},
			{"RECOVERY_ROAD_R", reference, &s.RoadRadius, 150, "m", 0, mapWidth, "How far a road snap looks for a dry node"},
			{"RECOVERY_FOOT_ROAD_R", reference, &s.FootRoadRadius, 200, "m", 0, mapWidth, "How far a road snap looks for a leader in water or on steep ground"},
		}},
		{"Giving up", []setting{
			{"HOPELESS_SECS", adaptive, &s.HopelessSecs, 300, "s", 0, day, "How long a leader that nothing frees keeps to his journey"},
			{"STUCK_ABANDON", both, &s.StuckAbandon, 4, "strikes", 0, 1000, "A team with more strikes than this gives up its target"},
			{"STALL_ADVANCE_SECS", both, &s.StallAdvanceSecs, 420, "s", 0, day, "Time without progress after which a parked team gives up its town; 0 is never"},
			{"ASSAULT_TIMEOUT", reference, &s.AssaultTimeout, 420, "s", 1, day, "Time without progress after which a dispatched team is stranded"},
			{"BLACKLIST_COOLDOWN", both, &s.BlacklistCooldown, 600, "s", 0, day, "How long a town is blacklisted for a team that gave it up"},
			{"SIDE_BLACKLIST", both, &s.SideBlacklist, true, "", 0, 0, "Blacklist a town for a whole side when several of its teams gave it up"},
			{"SIDE_ABANDON", both, &s.SideAbandon, 3, "teams", 1, 1000, "How many different teams must give a town up to blacklist it for their side"},
			{"SIDE_ABANDON_SECS", adaptive, &s.SideAbandonSecs, 1800, "s", 0, day, "How long an abandon counts toward a side's blacklist"},
			{"SIDE_BLACKLIST_COOLDOWN", both, &s.SideBlacklistCooldown, 900, "s", 0, day, "How long a town is blacklisted for a side"},
			{"FAILED_JOURNEYS_RECYCLE", both, &s.FailedJourneysRecycle, 6, "journeys", 0, 1000, "Failed journeys since its last arrival at which a team is flagged for recycling; 0 is never"},
		}},
		{"Targets and routes", []setting{
			{"ASSAULT_ARRIVE_RADIUS", both, &s.ArriveRadius, 250, "m", 0, mapWidth, "A team this near its target has arrived"},
			{"ASSAULT_REACH_FOOT", both, &s.ReachFoot, 2500, "m", 0, mapWidth, "How far a team without a ground vehicle looks for a town of its own"},
			{"ASSAULT_REACH_MOUNTED", both, &s.ReachMounted, 9000, "m", 0, mapWidth, "How far a team in a ground vehicle looks for a town of its own"},
			{"ROUTE_MIN_LEG", both, &s.RouteMinLeg, 700, "m", 0, mapWidth, "A leg no longer than this gets no route"},
			{"ROUTE_SPACING", reference, &s.RouteSpacing, 600, "m", 1, mapWidth, "Length of leg for each point of a route"},
			{"ROUTE_MIN_POINTS", reference, &s.RouteMinPoints, 8, "points", 0, 200, "Fewest points tried along a leg; it beats ROUTE_MAX_POINTS"},
			{"ROUTE_MAX_POINTS", both, &s.RouteMaxPoints, 24, "points", 0, 200, "Most points tried along a leg"},
			{"ROUTE_START_R", both, &s.RouteStartRadius, 300, "m", 0, mapWidth, "How far from the leader a route's first road node may be"},
			{"ROUTE_ROAD_R", both, &s.RouteRadius, 250, "m", 0, mapWidth, "How far from each point of the leg its road node may be"},
			{"LANE_OFFSET", reference, &s.LaneOffset, 120, "m", 0, mapWidth, "How far the outermost lane bows out from the straight line"},
			{"LANE_MIN", reference, &s.LaneMin, 0.05, "", 0, 1, "A lane nearer the middle than this counts as 1 when it is flipped"},
			{"SLOPE_Z", both, &s.SlopeZ, 0.86, "", 0, 1, "Ground whose normal has a lower z than this calls for the limited speed mode"},
			{"GRADE_DWELL", both, &s.GradeDwell, 6, "s", 0, day, "How long a change of slope must last to count"},
			{"PLACE_MEMORY", adaptive, &s.PlaceMemory, true, "", 0, 0, "Remember the places that trap vehicles, and route others round them"},
			{"PLACE_SECS", adaptive, &s.PlaceSecs, 3600, "s", 1, 30 * day, "How long a place is remembered for each vehicle that it trapped, up to four"},
			{"PLACE_DETOUR", adaptive, &s.PlaceDetour, 1500, "m", 0, mapWidth, "How much longer a road may be that avoids an obstacle"},
		}},
		{flipGroup, []setting{
			{"FLIP_TILT", both, &s.FlipTilt, 0.35, "", -1, 1, "A vehicle whose up vector has a lower z than this is flipped"},
			{"FLIP_SPEED", both, &s.FlipSpeed, 2, "m/s", 0, 100, "A vehicle is righted only while slower than this"},
			{"FLIP_HEIGHT", both, &s.FlipHeight, 3, "m", 0, 1000, "A vehicle is righted only while nearer the ground than this"},
			{"FLIP_SECS", both, &s.FlipSecs, 10, "s", 0, day, "How long a vehicle must lie flipped; the adaptive policy rights an AI's after 3 s"},
			{"FLIP_COOLDOWN", both, &s.FlipCooldown, 45, "s", 0, day, "How long a vehicle is left alone after it was righted"},
			{"FLIP_LIFT", both, &s.FlipLift, 0.5, "m", 0, 100, "Height at which a righted vehicle is set"},
			{"FLIP_DROP", both, &s.FlipDrop, 0.5, "m/s", 0, 100, "Downward speed that a righted vehicle is given"},
			{"FLIP_REACH", both, &s.FlipReach, 10, "m", 0, 1000, "How near a player must be to flip a vehicle by hand"},
			{"FLIP_DEBUG", both, &s.FlipDebug, false, "", 0, 0, "Log when the players' watcher starts to track a vehicle and when it rights one"},
			{noticeName, both, &s.notice, defaultNotice, "", 0, 0, "What a player is told, with %1 for the vehicle; FLIP_NOTICE_GERMAN and the like word it for one language"},
		}},
		{"Periods", []setting{
			{"WEDGE_PERIOD", reference, &s.WedgePeriod, 60, "s", 0, day, "Time between passes of the wedge watch"},
			{"TOWN_PERIOD", both, &s.TownPeriod, 120, "s", 0, day, "Time between town passes"},
			{"EXECUTOR_PERIOD", both, &s.ExecutorPeriod, 8, "s", 0, day, "Time between passes of the executor"},
			{"FLIP_PERIOD", reference, &s.FlipPeriod, 5, "s", 0, day, "Time between looks at the vehicles of AI teams"},
			{"PLAYER_FLIP_PERIOD", both, &s.PlayerFlipPeriod, 3, "s", 0, day, "Time between looks at the vehicles of players"},
		}},
	}
}
