// Winch's settings for this mission. This file is yours: winch install never writes over it. It must not sleep or wait.

// Those that "winch config" lists, as [name, value]. They beat the sidecar's --config, and yield to its other flags.
winch_settings = [
	["POLICY", "adaptive"]
];

// The port on which "winch serve" listens, on the server's own machine.
winch_port = 7416;

// Whether to watch every group on foot too. winch_fnc_watch picks single ones.
winch_watchFoot = false;

// Whether to log the mission's start for "winch report". WASP logs its own.
winch_announce = true;

// Whether to use the preset of a known mission: WASP Warfare, Antistasi or KP Liberation.
winch_preset = true;

// The title of the action by which a player rights a vehicle, or "" for no action.
winch_flipLabel = "Flip Vehicle";

// Hooks, called with [group] on the machine where the group is local. Define them here, and never broadcast one.
// Winch has given up on the group's present task:
// winch_onRelease = {};
// It has failed so often that you may want to replace it:
// winch_onRecycle = {};
