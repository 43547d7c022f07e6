// The server's names for groups, vehicles and machines. The game reuses its own.

winch_named = 0;
winch_ids = [];
winch_things = [];

// The id of a group or a vehicle.
winch_fnc_idOf = {
	private "_id";
	_id = _this getVariable "winch_id";
	if (!isNil "_id") exitWith {_id};
	winch_named = winch_named + 1;
	// It has two parts, since a number is printed with six digits.
	_id = format ["%1.%2", floor (winch_named / 1000), winch_named % 1000];
	winch_ids set [count winch_ids, _id];
	winch_things set [count winch_things, _this];
	_this setVariable ["winch_id", _id];
	_id
};

// The group or vehicle with an id, or objNull.
winch_fnc_thing = {
	private "_i";
	_i = winch_ids find _this;
	if (_i < 0) then {objNull} else {winch_things select _i}
};

// Looks at the next id, and forgets it if its thing has been deleted.
winch_swept = 0;
winch_fnc_sweep = {
	private "_last";
	_last = count winch_ids - 1;
	if (winch_swept > _last) exitWith {winch_swept = 0};
	if (!isNull (winch_things select winch_swept)) exitWith {winch_swept = winch_swept + 1};
	winch_ids set [winch_swept, winch_ids select _last];
	winch_things set [winch_swept, winch_things select _last];
	winch_ids resize _last;
	winch_things resize _last;
};

// The name of the machine where an object is local. It is also the id of that machine's player.
winch_fnc_machineOf = {if (local _this) then {"server"} else {format ["client%1", owner _this]}};

// What the machine of this name last said of itself, or [] if it never has.
winch_fnc_machine = {missionNamespace getVariable ["winch_machine_" + _this, []]};
