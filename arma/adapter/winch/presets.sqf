// The presets of known missions, as data; docs/missions.md gives the reasons. Each has:
//   its name;
//   the path of a class in description.ext by which it is known;
//   settings, which yield to those of settings.sqf;
//   variables of settings.sqf, with the values that they get;
//   variables of the mission, with the values that they have while winch acts.
[
	[
		"WASP Warfare",
		["Params", "WFBE_C_AI_DELEGATION"],
		[["WASPSCALE_PERIOD", 0]],
		[["winch_announce", false], ["winch_flipLabel", ""]],
		[
			["WFBE_C_AICOM_HIGHCLIMB_PULSE", 0],
			["WFBE_C_AICOM_RECOVERY_REVERSE_SPEED", 0],
			["WFBE_C_SIDE_PATROL_UNSTUCK", 0],
			["WFBE_C_AICOM_MHQ_NUDGE_SECS", 1000000]
		]
	],
	["Antistasi", ["A3A"], [["RECOVERY_PLAYER_R", 500]], [], []],
	["KP Liberation", ["CfgFunctions", "KPLIB"], [], [["winch_flipLabel", ""]], []]
]
