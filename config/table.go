package config

// A setting is one row of the table.
type setting struct {
	name string
	// field points into the Settings that the table was made for. Its type is
	// the setting's: *float64, *int, *bool or *string.
	field         any
	standard      any
	unit          string
	lowest, limit float64
	meaning       string
}

const (
	day      = 86400 // the longest time that a setting may give
	mapWidth = 1e5   // and the longest distance
)

// takistan holds the defaults that differ in that profile.
var takistan = map[string]any{
	"RECOVERY_SLOPE_Z": 0.80, "RECOVERY_FOOT_ROAD_R": 300, "SLOPE_Z": 0.80, "LANE_OFFSET": 60,
}

// choices holds, for a setting that takes one of a few words, those words.
var choices = map[string][]string{"POLICY": {"reference", "adaptive"}}

func (s *Settings) table() []setting {
	return []setting{
		{"POLICY", &s.Policy, "reference", "", 0, 0, "The rules to recover by"},
		{"OBSERVE", &s.Observe, false, "", 0, 0, "Decide and log, but send no command"},

		{"STUCK_SECS", &s.StuckSecs, 210, "s", 1, day, "Age of a team's breadcrumb or mark after which its progress is judged"},
		{"STUCK_MOVED", &s.StuckMoved, 200, "m", 0, mapWidth, "A team that has moved less than this is making no progress"},
		{"STUCK_FAR", &s.StuckFar, 300, "m", 0, mapWidth, "A team counts as stuck only farther than this from its target"},
		{"STUCK_ABANDON", &s.StuckAbandon, 4, "strikes", 0, 1000, "A team with more strikes than this gives up its target"},
		{"LADDER_DECAY", &s.LadderDecay, true, "", 0, 0, "Progress takes off one strike; when off, all of them"},
		{"ASSAULT_ARRIVE_RADIUS", &s.ArriveRadius, 250, "m", 0, mapWidth, "A team this near its target has arrived"},
		{"ASSAULT_TIMEOUT", &s.AssaultTimeout, 420, "s", 1, day, "Age of the breadcrumb after which an open dispatch is stranded"},
		{"STALL_ADVANCE_SECS", &s.StallAdvanceSecs, 420, "s", 0, day, "Time without progress after which a parked team gives up its town; 0 is never"},
		{"ORBIT_CLOSED", &s.OrbitClosed, 100, "m", 0, mapWidth, "What a team in combat must gain on its target in each town pass"},
		{"ORBIT_PASSES", &s.OrbitPasses, 3, "passes", 1, 1000, "Town passes in a row without that gain that earn a strike"},

		{"BLACKLIST_COOLDOWN", &s.BlacklistCooldown, 600, "s", 0, day, "How long a town is barred for a team that gave it up"},
		{"SIDE_BLACKLIST", &s.SideBlacklist, true, "", 0, 0, "Bar a town for a whole side when several of its teams gave it up"},
		{"SIDE_ABANDON", &s.SideAbandon, 3, "teams", 1, 1000, "How many different teams that takes"},
		{"SIDE_BLACKLIST_COOLDOWN", &s.SideBlacklistCooldown, 900, "s", 0, day, "How long a town is barred for a side"},
		{"FAILED_JOURNEYS_RECYCLE", &s.FailedJourneysRecycle, 6, "journeys", 0, 1000, "Failed journeys since its last arrival at which a team is flagged for recycling; 0 is never"},

		{"ASSAULT_REACH_FOOT", &s.ReachFoot, 2500, "m", 0, mapWidth, "How far a team without a ground vehicle looks for a town of its own"},
		{"ASSAULT_REACH_MOUNTED", &s.ReachMounted, 9000, "m", 0, mapWidth, "How far a team in a ground vehicle looks for a town of its own"},
		{"ROUTE_MIN_LEG", &s.RouteMinLeg, 700, "m", 0, mapWidth, "A leg no longer than this gets no route"},
		{"ROUTE_SPACING", &s.RouteSpacing, 600, "m", 1, mapWidth, "Length of leg for each point of a route"},
		{"ROUTE_MIN_POINTS", &s.RouteMinPoints, 8, "points", 0, 200, "Fewest points tried along a leg; it beats ROUTE_MAX_POINTS"},
		{"ROUTE_MAX_POINTS", &s.RouteMaxPoints, 24, "points", 0, 200, "Most points tried along a leg"},
		{"ROUTE_START_R", &s.RouteStartRadius, 300, "m", 0, mapWidth, "How far from the leader a route's first road node may be"},
		{"ROUTE_ROAD_R", &s.RouteRadius, 250, "m", 0, mapWidth, "How far from each point of the leg its road node may be"},
		{"LANE_OFFSET", &s.LaneOffset, 120, "m", 0, mapWidth, "How far the outermost lane bows out from the straight line"},
		{"LANE_MIN", &s.LaneMin, 0.05, "", 0, 1, "A lane nearer the middle than this counts as 1 when it is flipped"},

		{"RECOVERY_V2", &s.RecoveryV2, true, "", 0, 0, "Use the driver swap, reverse pulses, lane flip, water guard and wider search on foot"},
		{"RECOVERY_REVERSE_SPEED", &s.ReverseSpeed, 6, "m/s", 0, 100, "Speed of a reverse pulse"},
		{"RECOVERY_PULSE_GAP", &s.PulseGap, 1.5, "s", 0, 600, "Time between the two reverse pulses"},
		{"RECOVERY_BACK_OFF", &s.BackOff, 14, "m", 0, 1000, "How far behind the hull its driver is sent"},
		{"RECOVERY_SETTLE_SECS", &s.SettleSecs, 4, "s", 0, 600, "Time he is given before a road snap"},
		{"RECOVERY_SNAP_TIER", &s.SnapTier, 3, "tier", 1, 1000, "Lowest tier at which a team on dry ground is put on a road"},
		{"RECOVERY_ROAD_R", &s.RoadRadius, 150, "m", 0, mapWidth, "How far a road snap looks for a dry node"},
		{"RECOVERY_FOOT_ROAD_R", &s.FootRoadRadius, 200, "m", 0, mapWidth, "How far it looks for a leader in water or on steep ground"},
		{"RECOVERY_SLOPE_Z", &s.RecoverySlopeZ, 0.85, "", 0, 1, "Ground whose normal has a lower z than this is steep for that search"},
		{"RECOVERY_PLAYER_R", &s.PlayerRadius, 100, "m", 0, mapWidth, "Nothing is teleported from nearer than this to a player"},
		{"RECOVERY_HOP_SPEED", &s.HopSpeed, 4, "m/s", 0, 100, "Upward speed of the hop that a hull gets instead"},
		{"SLOPE_Z", &s.SlopeZ, 0.86, "", 0, 1, "Ground whose normal has a lower z than this calls for careful gear"},
		{"GRADE_DWELL", &s.GradeDwell, 6, "s", 0, day, "How long a change of slope must last to count"},
		{"COMMAND_VALID_SECS", &s.CommandValid, 5, "s", 0.1, 600, "How long the host may take to carry out a command that moves something"},

		{"AUTOFLIP", &s.AutoFlip, true, "", 0, 0, "Right the flipped vehicles of AI teams"},
		{"FLIP_TILT", &s.FlipTilt, 0.35, "", -1, 1, "A vehicle whose up vector has a lower z than this is flipped"},
		{"FLIP_SPEED", &s.FlipSpeed, 2, "m/s", 0, 100, "It is righted only while slower than this"},
		{"FLIP_HEIGHT", &s.FlipHeight, 3, "m", 0, 1000, "It is righted only while nearer the ground than this"},
		{"FLIP_SECS", &s.FlipSecs, 10, "s", 0, day, "How long it must lie so"},
		{"FLIP_COOLDOWN", &s.FlipCooldown, 45, "s", 0, day, "How long a vehicle is left alone after it was righted"},
		{"FLIP_LIFT", &s.FlipLift, 0.5, "m", 0, 100, "Height at which a righted vehicle is set"},
		{"FLIP_DROP", &s.FlipDrop, 0.5, "m/s", 0, 100, "Downward speed that it is given"},
		{"FLIP_REACH", &s.FlipReach, 10, "m", 0, 1000, "How near a player must be to flip a vehicle by hand"},
		{"FLIP_DEBUG", &s.FlipDebug, false, "", 0, 0, "Log when the players' watcher starts to track a vehicle and when it rights one"},
		{noticeName, &s.notice, defaultNotice, "", 0, 0, "What a player is told, with %1 for the vehicle; FLIP_NOTICE_GERMAN and the like word it for one language"},

		{"WEDGE_PERIOD", &s.WedgePeriod, 60, "s", 0, day, "Time between passes of the wedge watch"},
		{"TOWN_PERIOD", &s.TownPeriod, 120, "s", 0, day, "Time between town passes"},
		{"EXECUTOR_PERIOD", &s.ExecutorPeriod, 8, "s", 0, day, "Time between passes of the executor"},
		{"FLIP_PERIOD", &s.FlipPeriod, 5, "s", 0, day, "Time between looks at the vehicles of AI teams"},
		{"PLAYER_FLIP_PERIOD", &s.PlayerFlipPeriod, 3, "s", 0, day, "Time between looks at the vehicles of players"},
		{"WASPSCALE_PERIOD", &s.TotalsPeriod, 300, "s", 0, day, "Time between WASPSCALE lines; 0 is never"},

		{"HALT_SECS", &s.HaltSecs, 5, "s", 0, 30, "Adaptive: the longest halt of a healthy vehicle"},
		{"CRAWL_SPEED", &s.CrawlSpeed, 0.5, "m/s", 0.05, 10, "Adaptive: the lowest steady speed of a healthy vehicle"},
		{"START_SECS", &s.StartSecs, 15, "s", 0, 600, "Adaptive: how long a vehicle may take to set off"},
		{"WAIT_SECS", &s.WaitSecs, 180, "s", 0, day, "Adaptive: how long a team may be waiting before it counts as stuck; in a queue, five times this"},
		{"GOAL_R", &s.GoalRadius, 25, "m", 0, mapWidth, "Adaptive: a team this near its waypoint is there"},
		{"QUEUE_R", &s.QueueRadius, 75, "m", 0, 500, "Adaptive: a vehicle this near behind one that is held up is queueing"},
		{"ROUND_WIDTH", &s.RoundWidth, 18, "m", 1, 200, "Adaptive: how far to one side the first way round an obstacle leads"},
		{"LANDING_R", &s.LandingRadius, 300, "m", 0, 1000, "Adaptive: how far a teleport looks for a road"},
		{"PLAYER_CLEAR_R", &s.PlayerClearance, 6, "m", 0, 1000, "Adaptive: nothing is righted or pushed nearer than this to a player"},
		{"HOPELESS_SECS", &s.HopelessSecs, 300, "s", 0, day, "Adaptive: how long a leader that nothing frees keeps to his journey"},
		{"SIDE_ABANDON_SECS", &s.SideAbandonSecs, 1800, "s", 0, day, "Adaptive: how long an abandon counts toward a side's bar"},
		{"PLACE_MEMORY", &s.PlaceMemory, true, "", 0, 0, "Adaptive: remember the places that trap vehicles, and route others round them"},
		{"PLACE_SECS", &s.PlaceSecs, 3600, "s", 1, 30 * day, "Adaptive: how long a place is remembered for each vehicle that it trapped, up to four"},
		{"PLACE_DETOUR", &s.PlaceDetour, 1500, "m", 0, mapWidth, "Adaptive: how much longer a road may be that avoids an obstacle"},
	}
}
