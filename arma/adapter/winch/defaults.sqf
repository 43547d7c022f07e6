// The defaults, so that a settings.sqf from an older release stays whole.

winch_port = 7416;
winch_settings = [];
winch_watchFoot = false;
winch_announce = true;
winch_preset = true;
winch_flipLabel = "Flip Vehicle";

// The commands of the protocol that a host has to ask for.
winch_can = ["replan", "probe", "tow"];

// The server publishes the link, so a late joiner has it before this file runs.
if (isNil "winch_link") then {winch_link = [false, 100, 0.35, 10, false, false, 1]};
