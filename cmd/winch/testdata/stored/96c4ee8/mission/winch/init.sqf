// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 3dea057e
// Starts winch on this machine, whatever its role, and defines the functions of api.sqf.
// All but machine\arma3.sqf keeps to the commands and forms of Arma 2 OA 1.64.

if (!isNil "winch_fnc_run") exitWith {};

// The defaults, so that a settings.sqf from an older release stays whole.
winch_port = 7416;
winch_settings = [];
winch_watchFoot = false;
winch_announce = true;
winch_flipLabel = "Flip Vehicle";

// [linked, RECOVERY_PLAYER_R, FLIP_TILT, FLIP_REACH, OBSERVE]. The server
// publishes it, so a late joiner has it before this file runs.
if (isNil "winch_link") then {winch_link = [false, 100, 0.35, 10, false]};

private "_files";
_files = ["settings", "api", "machine\intent", "machine\sample", "machine\guard", "machine\errand", "machine\obey", "machine\player"];
if ((productVersion select 2) >= 212) then {_files = _files + ["machine\arma3"]};
if (isServer) then {
	_files = _files + ["server\extension", "server\names", "server\frame", "server\route", "server\roads", "server\link"];
};
// Missions wait for winch_fnc_run, so it comes last.
{call compile preprocessFileLineNumbers format ["winch\%1.sqf", _x]} forEach (_files + ["machine\run"]);

// An error ends a script, and a long match must not lose winch to one.
[] spawn {
	private "_run";
	while {true} do {
		_run = [] spawn winch_fnc_run;
		while {!scriptDone _run} do {sleep 30};
		"the adapter stopped on an error, and starts again" call winch_fnc_say;
	};
};
