// Small functions that the other files share.

winch_sides = ["WEST", "EAST", "GUER", "CIV"];

// The loop notes here which group it is working on, so that an error can be laid at that group's door.
winch_workingOn = grpNull;
winch_faultyGroups = [];

winch_fnc_say = {diag_log ("winch: " + _this)};

// [group or object, name, default]: the value of its variable. Arma 2 has that form of getVariable only for objects that exist.
winch_fnc_get = {
	private ["_owner", "_name", "_default", "_value"];
	_owner = _this select 0;
	_name = _this select 1;
	_default = _this select 2;

	_value = _owner getVariable _name;
	if (isNil "_value") then {_default} else {_value}
};

// Whether the mission has opted a group, a man or a vehicle out.
winch_fnc_isExcluded = {!isNil {_this getVariable "winch_exclude"} && {str (_this getVariable "winch_exclude") == "true"}};

winch_fnc_isPosition = {
	typeName _this == "ARRAY" && {count _this in [2, 3]} && {{typeName _x != "SCALAR"} count _this == 0}
};

// [position, position]: the metres between them on the map.
winch_fnc_mapDistance = {
	private ["_from", "_to"];
	_from = _this select 0;
	_to = _this select 1;

	sqrt (((_to select X) - (_from select X)) ^ 2 + ((_to select Y) - (_from select Y)) ^ 2)
};

// [position, position]: the heading from the first to the second.
winch_fnc_bearing = {
	private ["_from", "_to"];
	_from = _this select 0;
	_to = _this select 1;

	((_to select X) - (_from select X)) atan2 ((_to select Y) - (_from select Y))
};

// [heading, heading]: the turn from the first to the second, from -180 to 180 degrees.
winch_fnc_turn = {
	private ["_from", "_to"];
	_from = _this select 0;
	_to = _this select 1;

	(_to - _from + 900) % 360 - 180
};

// [position, heading, metres ahead, metres to the right]: that point, at the same height.
winch_fnc_offset = {
	private ["_pos", "_dir", "_ahead", "_right"];
	_pos = _this select 0;
	_dir = _this select 1;
	_ahead = _this select 2;
	_right = _this select 3;

	[(_pos select X) + _ahead * sin _dir + _right * cos _dir, (_pos select Y) + _ahead * cos _dir - _right * sin _dir, _pos select Z]
};

// [position, position, share]: the point at that share of the way.
winch_fnc_between = {
	private ["_from", "_to", "_share"];
	_from = _this select 0;
	_to = _this select 1;
	_share = _this select 2;

	[
		(_from select X) + ((_to select X) - (_from select X)) * _share,
		(_from select Y) + ((_to select Y) - (_from select Y)) * _share,
		(_from select Z) + ((_to select Z) - (_from select Z)) * _share
	]
};
