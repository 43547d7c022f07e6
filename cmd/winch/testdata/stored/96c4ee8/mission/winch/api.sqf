// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 837fa588
// What a mission may call. Those about a group work on any machine, and take a unit for its group.

// [group, on (true)]: winch does not watch the group at all.
winch_fnc_exclude = {[_this, "excluded"] call winch_fnc_flag};

// [group, on (true)]: the group stands on purpose. It is never moved, but is righted if it flips.
winch_fnc_hold = {[_this, "held"] call winch_fnc_flag};

// [group, on (true)]: the group is freed, but never released from its task.
winch_fnc_pin = {[_this, "pinned"] call winch_fnc_flag};

// [group, on (true)]: the group is watched on foot too.
winch_fnc_watch = {[_this, "foot"] call winch_fnc_flag};

// [group, "towns", the town you wish for (any)]: winch picks its towns and replaces its waypoints.
// [group, "defense" or "move" or "rally", position]: you steer, and winch may release it to "towns".
// [group, "waypoint"]: you steer, and winch only frees it. Every group starts so.
winch_fnc_task = {
	private ["_mode", "_detail", "_task"];
	_mode = toLower (_this select 1);
	_detail = if (count _this > 2) then {_this select 2} else {""};
	_task = [];
	if (_mode == "waypoint") then {_task = [_mode, [], ""]};
	if (_mode == "towns" && {typeName _detail == "STRING"}) then {_task = [_mode, [], _detail]};
	if (_mode in ["defense", "move", "rally"] && {_detail call winch_fnc_isPosition}) then {_task = [_mode, _detail, ""]};
	if (count _task == 0) exitWith {format ["winch_fnc_task: %1 is not a task", _this] call winch_fnc_say};
	(_this call winch_fnc_groupIn) setVariable ["winch_task", _task, true];
};

// [[name, position, side], ...], on the server: the towns for mode "towns".
// Winch starts afresh each time, so call it once.
winch_fnc_setTowns = {
	if (!isServer) exitWith {};
	winch_towns = +_this;
	winch_townsChanged = true;
};

// [name, side], on the server: a town has changed hands.
winch_fnc_townTaken = {
	private "_known";
	if (!isServer) exitWith {};
	_known = false;
	{
		if ((_x select 0) == (_this select 0) && {str (_this select 1) in winch_sides}) then {
			_known = true;
			_x set [2, _this select 1];
			winch_ownersChanged = true;
		};
	} forEach winch_towns;
	if (!_known) then {format ["winch_fnc_townTaken: %1 is not a known town and a side", _this] call winch_fnc_say};
};

// [position (the map's centre), vehicle's class (a car)], on the server: tries each command on a vehicle of its own.
winch_fnc_selfTest = {(if (isNil "_this") then {[]} else {_this}) execVM "winch\selftest.sqf"};

// The rest is the adapter's own.

winch_sides = ["WEST", "EAST", "GUER", "CIV"];

winch_fnc_say = {diag_log ("winch: " + _this)};

winch_fnc_isPosition = {
	typeName _this == "ARRAY" && {count _this in [2, 3]} && {{typeName _x != "SCALAR"} count _this == 0}
};

// [group or object, name, default]. Arma 2 has that form of getVariable only for objects that exist.
winch_fnc_get = {
	private "_value";
	_value = (_this select 0) getVariable (_this select 1);
	if (isNil "_value") then {_this select 2} else {_value}
};

winch_fnc_groupIn = {if (typeName (_this select 0) == "GROUP") then {_this select 0} else {group (_this select 0)}};

winch_fnc_flagsOf = {[_this, "winch_flags", []] call winch_fnc_get};

winch_fnc_taskOf = {[_this, "winch_task", ["waypoint", [], ""]] call winch_fnc_get};

winch_fnc_flag = {
	private ["_arguments", "_group", "_flags"];
	_arguments = _this select 0;
	if (typeName _arguments != "ARRAY") then {_arguments = [_arguments]};
	_group = _arguments call winch_fnc_groupIn;
	_flags = (_group call winch_fnc_flagsOf) - [_this select 1];
	if (count _arguments < 2 || {_arguments select 1}) then {_flags = _flags + [_this select 1]};
	_group setVariable ["winch_flags", _flags, true];
};
