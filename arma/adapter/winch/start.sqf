// Starts this machine's one loop, and starts it again when a script error has ended it.

#include "indices.hpp"

// The seconds that the loop sleeps after each round of work.
#define TICK 0.25
// The loop's speed is judged over this many seconds, and logged from a lag of LOGGED_LAG seconds on.
#define LAG_PERIOD 10
#define LOGGED_LAG 2
// The seconds until the lag is logged again, and until a group that caused an error is tried again.
#define RETRY_PERIOD 600

winch_lagLoggedAt = -RETRY_PERIOD;

// Is given the mean seconds that a round of the loop has taken of late.
winch_fnc_noteLag = {
	if (isServer) then {_this call winch_fnc_setPace};
	if (_this < LOGGED_LAG || {!(winch_link select LINK_UP)} || {time - winch_lagLoggedAt < RETRY_PERIOD}) exitWith {};
	winch_lagLoggedAt = time;
	format [
		"%1 is %2 s behind, since its scripts share too little time; stuck vehicles are found later",
		if (isServer) then {"the server"} else {"this machine"}, round _this
	] call winch_fnc_say;
};

winch_fnc_supervise = {
	private ["_run", "_forgivenAt"];
	_forgivenAt = time;
	while {true} do {
		winch_workingOn = grpNull;
		_run = [] spawn winch_fnc_run;
		while {!scriptDone _run} do {
			sleep TICK;
			if (time - _forgivenAt > RETRY_PERIOD) then {
				_forgivenAt = time;
				winch_faultyGroups = [];
			};
		};
		if (isNull winch_workingOn) then {
			"the adapter stopped on an error, and starts again" call winch_fnc_say;
			sleep 30;
		} else {
			format ["a script error came up in group %1, which is left alone for up to ten minutes", winch_workingOn] call winch_fnc_say;
			winch_faultyGroups set [count winch_faultyGroups, winch_workingOn];
		};
	};
};

// The loop sleeps a whole tick after its work, so on a busy machine it samples less often and does not crowd out the mission.
// Missions wait for this function, so it is defined last.
winch_fnc_run = {
	private ["_last", "_ticks", "_rounds", "_judgedAt"];
	_last = time;
	_rounds = 0;
	_judgedAt = time;
	while {true} do {
		sleep TICK;
		_ticks = floor ((time - _last) / TICK) max 1;
		_last = time;
		if (winch_link select LINK_UP) then {_ticks call winch_fnc_report};
		if (isServer) then {call winch_fnc_serve};
		if (hasInterface) then {call winch_fnc_offerFlip};
		_rounds = _rounds + 1;
		if (time - _judgedAt > LAG_PERIOD) then {
			((time - _judgedAt) / _rounds) call winch_fnc_noteLag;
			_rounds = 0;
			_judgedAt = time;
		};
	};
};

[] spawn winch_fnc_supervise;
