// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 11e18096
// Each machine's one loop, and a client's end of the network.
//
// Each kind of message has a variable of its own, since an event handler can
// come between a scheduled script's setting one and its sending it.

#define TICK 0.25

// [variable, message]
winch_fnc_toServer = {
	if (isServer) exitWith {_this call winch_fnc_receive};
	missionNamespace setVariable _this;
	publicVariableServer (_this select 0);
};

if (!isServer) then {
	"winch_command" addPublicVariableEventHandler {
		private "_why";
		_why = (_this select 1) call winch_fnc_obey;
		if (_why != "") then {["winch_refusal", [_this select 1 select 0, _why]] call winch_fnc_toServer};
	};
	"winch_lines" addPublicVariableEventHandler {{diag_log _x} forEach (_this select 1)};
};

// The line by which "winch report" tells one mission from the next.
winch_fnc_announce = {
	winch_announce = false;
	diag_log format [
		"MISSINIT: missionName=%1, worldName=%2, isMultiplayer=%3, isServer=%4, isDedicated=%5",
		missionName, worldName, isMultiplayer, isServer, isDedicated
	];
	if (isServer) then {
		{diag_log format ["TOWNPOS|v1|%1|%2|%3|%4", worldName, _x select 0, round (_x select 1 select 0), round (_x select 1 select 1)]} forEach winch_towns;
	};
};

// It sleeps a whole tick after its work, so on a busy machine it samples less often and does not crowd out the mission.
winch_fnc_run = {
	private ["_tick", "_rows", "_reported"];
	call winch_fnc_resetWheel;
	_tick = 0;
	_reported = -10;
	while {true} do {
		sleep TICK;
		_tick = (_tick + 1) % 4;
		if (winch_link select 0) then {
			if (winch_announce) then {call winch_fnc_announce};
			_rows = call winch_fnc_sample;
			// Even an empty report tells the server of this machine's clock and role.
			if (count _rows > 0 || {time - _reported > 5}) then {
				_reported = time;
				["winch_report", [player, time, _rows, hasInterface, call winch_fnc_language]] call winch_fnc_toServer;
			};
		};
		if (isServer) then {(_tick == 0) call winch_fnc_serve};
		if (_tick == 0 && {hasInterface}) then {call winch_fnc_offerFlip};
	};
};
