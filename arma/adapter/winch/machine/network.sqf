// A machine's end of the network.
//
// Each kind of message has a variable of its own, since an event handler can come between a
// scheduled script's setting one and its sending it.

// Arma 2 can tell neither. arma3.sqf replaces these.
winch_fnc_language = {""};
winch_fnc_cameraPos = {[]};

winch_reportedAt = -NEVER;

// [variable, message]. isNil runs its code in one go, so no other script can set the variable before it is sent.
winch_fnc_toServer = {
	if (isServer) exitWith {(_this + [false]) call winch_fnc_receive};
	isNil {
		missionNamespace setVariable _this;
		publicVariableServer (_this select FIRST);
	};
};

if (!isServer) then {
	"winch_command" addPublicVariableEventHandler {
		private ["_message", "_why"];
		_message = _this select 1;

		_why = _message call winch_fnc_obey;
		if (_why != "") then {[_message select FIRST, _why] call winch_fnc_refuse};
	};
	"winch_lines" addPublicVariableEventHandler {{diag_log _x} forEach (_this select SECOND)};
};

// The line by which "winch report" tells one mission from the next.
winch_fnc_announce = {
	winch_announce = false;
	diag_log format [
		"MISSINIT: missionName=%1, worldName=%2, isMultiplayer=%3, isServer=%4, isDedicated=%5",
		missionName, worldName, isMultiplayer, isServer, isDedicated
	];
	if (!isServer) exitWith {};
	{
		diag_log format ["TOWNPOS|v1|%1|%2|%3|%4", worldName, _x select TOWN_NAME, round (_x select TOWN_POS select X), round (_x select TOWN_POS select Y)];
	} forEach winch_towns;
};

// Is given the ticks that have passed, and sends the server the rows of the groups that were due.
winch_fnc_report = {
	private ["_rows", "_camera", "_period"];
	if (winch_announce) then {call winch_fnc_announce};
	_rows = _this call winch_fnc_sample;
	_camera = call winch_fnc_cameraPos;
	// Even an empty report tells the server of this machine's clock and role, and of Zeus's camera.
	_period = if (count _camera > 0) then {1} else {5};
	if (count _rows == 0 && {time - winch_reportedAt < _period}) exitWith {};
	winch_reportedAt = time;
	["winch_report", [player, time, _rows, hasInterface, call winch_fnc_language, _camera]] call winch_fnc_toServer;
};
