// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 749845e0
// The last checks before a command runs, on the game as it is now. Each returns why not, or "".

// The group of a command's subject.
winch_fnc_groupFor = {if (typeName _this == "GROUP") then {_this} else {_this call winch_fnc_groupOf}};

// May winch give this group, or this vehicle's, any order at all?
winch_fnc_checkWatched = {
	private ["_group", "_flags"];
	_group = _this call winch_fnc_groupFor;
	_flags = _group call winch_fnc_flagsOf;
	if (isNull ([_group, _flags, [_group, []] call winch_fnc_muster select 0] call winch_fnc_moverOf)) exitWith {"not watched"};
	if ("held" in _flags) then {"held"} else {""}
};

// May it be shoved?
winch_fnc_checkMoving = {
	private ["_why", "_group", "_vehicles", "_mover", "_subject", "_mode"];
	_why = _this call winch_fnc_checkWatched;
	if (_why != "") exitWith {_why};
	_group = _this call winch_fnc_groupFor;
	_vehicles = [_group, []] call winch_fnc_muster select 0;
	_mover = [_group, _group call winch_fnc_flagsOf, _vehicles] call winch_fnc_moverOf;
	_subject = if (typeName _this == "GROUP") then {_mover} else {_this};
	if (!(_subject in (_vehicles + [_mover]))) exitWith {"not watched"};
	if (_subject call winch_fnc_isStanding) exitWith {"standing"};
	_mode = _group call winch_fnc_taskOf select 0;
	if (_mode == "towns") exitWith {""};
	if (_group call winch_fnc_isPosted || {_mover call winch_fnc_isStanding}) exitWith {"standing"};
	if (_mode == "waypoint" && {count ([_group, _mover] call winch_fnc_goalOf) == 0}) then {"standing"} else {""}
};

winch_fnc_isPerson = {isPlayer _this && {!([_this, "winch_headless", false] call winch_fnc_get)}};

// Whether a player, alive or dead, is near any of these positions.
winch_fnc_isSeen = {
	private ["_seen", "_at"];
	_seen = false;
	{
		if (isPlayer _x && {_x call winch_fnc_isPerson}) then {
			_at = getPosASL vehicle _x;
			_at set [2, 0];
			{if (_at distance [_x select 0, _x select 1, 0] < (winch_link select 1)) then {_seen = true}} forEach _this;
		};
	} forEach (playableUnits + switchableUnits + allDead);
	_seen
};

// [object, position]: dry and free ground at that position or just beside it, or [].
winch_fnc_freeGround = {
	private "_spot";
	_spot = (_this select 1) findEmptyPosition [0, 6, typeOf (_this select 0)];
	if (count _spot == 0 || {surfaceIsWater _spot}) exitWith {[]};
	// findEmptyPosition does not see what moves.
	if (count ((_spot nearEntities [["Man", "LandVehicle", "Air"], 5]) - [_this select 0]) > 0) then {[]} else {_spot}
};
