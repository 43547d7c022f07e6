// Written by winch install, which replaces it. Your part is settings.sqf. Checksum b8f82d54
// The server's names for groups, vehicles and machines. The game reuses its own.

winch_named = 0;
winch_ids = [];
winch_things = [];

// A group's or vehicle's [id, class, kind]. A group has only the id.
winch_fnc_tagOf = {
	private ["_tag", "_kind"];
	_tag = _this getVariable "winch_tag";
	if (!isNil "_tag") exitWith {_tag};
	winch_named = winch_named + 1;
	// In two parts, since a number is printed with six digits.
	_tag = [format ["%1.%2", floor (winch_named / 1000), winch_named % 1000]];
	if (typeName _this == "OBJECT") then {
		_kind = "other";
		{if (_this isKindOf _x) exitWith {_kind = toLower _x}} forEach ["Motorcycle", "Car", "Tank", "Air", "Ship"];
		_tag = _tag + [typeOf _this, _kind];
	};
	winch_ids set [count winch_ids, _tag select 0];
	winch_things set [count winch_things, _this];
	_this setVariable ["winch_tag", _tag];
	_tag
};

// The group or vehicle with an id, or objNull.
winch_fnc_thing = {
	private "_i";
	_i = winch_ids find _this;
	if (_i < 0) then {objNull} else {winch_things select _i}
};

// Looks at the next name, and forgets it if its thing has been deleted.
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

// What a machine last said of itself: [its player, how far its clock is ahead, its language], or [] if it never has.
winch_fnc_machine = {[missionNamespace, "winch_machine_" + _this, []] call winch_fnc_get};
