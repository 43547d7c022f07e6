// How the self-test waits and judges.

_failures = [];
// The times since the last command at which the scheduler kept the script waiting too long to see a fleeting effect.
_delays = [];

// [name, text]
_note = {format ["self-test: %1: %2", _this select FIRST, _this select SECOND] call winch_fnc_say};

// [name, "" or why it failed]
_verdict = {
	private ["_name", "_why"];
	_name = _this select 0;
	_why = _this select 1;

	if (_why != "") then {_failures set [count _failures, _name]};
	[_name, if (_why == "") then {"PASS"} else {"FAIL, " + _why}] call _note;
};

// [seconds, condition]: whether it came true in that time. Winch's scripts are as slow as this
// one, so the time that it is kept waiting beyond a half second does not count.
_within = {
	private ["_left", "_condition", "_held", "_lookedAt"];
	_left = _this select 0;
	_condition = _this select 1;

	_held = call _condition;
	while {!_held && {_left > 0}} do {
		_lookedAt = time;
		sleep 0.1;
		_held = call _condition;
		if (time - _lookedAt > 0.3) then {_delays set [count _delays, time]};
		_left = _left - ((time - _lookedAt) min 0.5);
	};
	_held
};

// [name, seconds, what must come true, that in words]
_check = {
	private ["_name", "_seconds", "_condition", "_words"];
	_name = _this select 0;
	_seconds = _this select 1;
	_condition = _this select 2;
	_words = _this select 3;

	[_name, if ([_seconds, _condition] call _within) then {""} else {"it is not so that " + _words}] call _verdict;
};

// [[do, subject, arguments], seconds, what must come true, that in words, whether a slow script can miss it]
_try = {
	private ["_order", "_seconds", "_condition", "_words", "_fleeting", "_name", "_refusal"];
	_order = _this select 0;
	_seconds = _this select 1;
	_condition = _this select 2;
	_words = _this select 3;
	_fleeting = count _this > 4 && {_this select 4};

	_name = _order select FIRST;
	// No command of the sidecar's has the id 0.
	_refusal = [["0", _name, NEVER] + (_order - [_name]) + [0], NEVER] call winch_fnc_obey;
	if (_refusal != "") exitWith {[_name, "refused: " + _refusal] call _verdict};
	if (!_fleeting) exitWith {[_name, _seconds, _condition, _words] call _check};
	_delays resize 0;
	if ([_seconds, _condition] call _within) exitWith {[_name, ""] call _verdict};
	if (count _delays > 0) exitWith {[_name, "SKIP, the server's scripts run too slowly to see it"] call _note};
	[_name, "it is not so that " + _words] call _verdict;
};
