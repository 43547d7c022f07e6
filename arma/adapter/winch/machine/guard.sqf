// The last checks before a command runs, on the game as it is now. Each check returns why not, or "".

// The seconds that it may take for something to reach the sidecar and for its answer to come back.
#define NEWS 3

// The group of a command's subject.
winch_fnc_groupFor = {if (typeName _this == "GROUP") then {_this} else {_this call winch_fnc_groupOf}};

// May winch give this group, or this vehicle's, any order at all?
winch_fnc_checkWatched = {
	private "_group";
	_group = _this call winch_fnc_groupFor;
	if (isNull ([_group, _group call winch_fnc_vehiclesOf] call winch_fnc_leadOf)) exitWith {"not watched"};
	if ("held" in (_group call winch_fnc_flagsOf)) then {"held"} else {""}
};

// Does this group, or this vehicle, mean to be on the move?
winch_fnc_checkMoving = {
	private ["_why", "_group", "_vehicles", "_lead", "_subject", "_mode", "_course", "_stragglers"];
	_why = _this call winch_fnc_checkWatched;
	if (_why != "") exitWith {_why};
	_group = _this call winch_fnc_groupFor;
	_vehicles = _group call winch_fnc_vehiclesOf;
	_lead = [_group, _vehicles] call winch_fnc_leadOf;
	_subject = if (typeName _this == "GROUP") then {_lead} else {_this};
	if (!(_subject in (_vehicles + [_lead]))) exitWith {"not watched"};
	_course = [_group, _lead] call winch_fnc_updateCourse;
	_stragglers = [_lead, _vehicles] call winch_fnc_stragglers;
	if (_subject in _stragglers) exitWith {""};
	if (_subject call winch_fnc_isStanding) exitWith {"standing"};
	// A follower under a move order shows no place in the formation.
	if (_subject != _lead && {count (_subject call winch_fnc_moveOf) > 0}) exitWith {""};
	_mode = _group call winch_fnc_modeOf;
	if (_mode == "towns" || {typeName _this == "GROUP" && {count _stragglers > 0}}) exitWith {""};
	if (_course call winch_fnc_isPosted || {_lead call winch_fnc_isStanding}) exitWith {"standing"};
	if (_mode == "waypoint" && {count ([_group, _lead, _course] call winch_fnc_goalOf) == 0}) then {"standing"} else {""}
};

// May this vehicle be moved by force? The sidecar decides how long a wait or a fight may last, but may not have heard of the latest.
winch_fnc_checkNews = {
	if (_this call winch_fnc_wasJustBoarded) exitWith {"boarding"};
	if (time - (_this getVariable ["winch_shotAt", -NEVER]) < NEWS) then {"fight"} else {""}
};

// The units that may be living players'. Arma 3 has more, such as Zeus, and arma3.sqf replaces this.
winch_fnc_playerUnits = {playableUnits + switchableUnits};

winch_fnc_isPerson = {isPlayer _this && {!(_this getVariable ["winch_headless", false])}};

// Whether a player, alive or dead, is near any of these positions.
winch_fnc_isSeen = {
	private ["_seen", "_playerPos"];
	_seen = false;
	{
		if (isPlayer _x && {_x call winch_fnc_isPerson}) then {
			_playerPos = getPosASL vehicle _x;
			if ({[_playerPos, _x] call winch_fnc_mapDistance < (winch_link select LINK_PLAYER_RADIUS)} count _this > 0) then {_seen = true};
		};
	} forEach ((call winch_fnc_playerUnits) + allDead);
	_seen
};

// [object, position]: dry and free ground at that position or just beside it, or [].
winch_fnc_freeGround = {
	private ["_object", "_pos", "_spot", "_radius"];
	_object = _this select 0;
	_pos = _this select 1;

	_spot = _pos findEmptyPosition [0, 6, typeOf _object];
	if (count _spot == 0 || {surfaceIsWater _spot}) exitWith {[]};
	// findEmptyPosition does not see what moves, and nearEntities would leave out wrecks.
	_radius = 5 max ((_object call winch_fnc_sizeOf select SIZE_LENGTH) / 2 + 3);
	if (count (nearestObjects [_spot, ["CAManBase", "LandVehicle", "Air"], _radius] - [_object] - crew _object) > 0) then {[]} else {_spot}
};

// [vehicle, position, heading, metres ahead, metres behind]: whether a living man on foot is in the way
// of the hull there, or within those distances of its ends.
winch_fnc_isManInWay = {
	private ["_vehicle", "_pos", "_dir", "_ahead", "_behind", "_size", "_front", "_back", "_east", "_north", "_along"];
	_vehicle = _this select 0;
	_pos = _this select 1;
	_dir = _this select 2;
	_ahead = _this select 3;
	_behind = _this select 4;

	_size = _vehicle call winch_fnc_sizeOf;
	_front = (_size select SIZE_LENGTH) / 2 + _ahead;
	_back = (_size select SIZE_LENGTH) / 2 + _behind;
	{
		_east = (getPosASL _x select X) - (_pos select X);
		_north = (getPosASL _x select Y) - (_pos select Y);
		_along = _east * sin _dir + _north * cos _dir;
		_along < _front && {_along > -_back} && {abs (_east * cos _dir - _north * sin _dir) < (_size select SIZE_WIDTH) / 2 + 0.75}
	} count (_vehicle nearEntities [["CAManBase"], (_front max _back) + 5]) > 0
};
