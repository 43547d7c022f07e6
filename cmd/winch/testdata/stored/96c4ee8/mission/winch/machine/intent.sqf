// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 57dc7d0e
// Whose a vehicle is, and whether it means to move. All of it needs the group to be local.

// machine\arma3.sqf replaces these. Arma 2 cannot read attachTo, disableAI, forceSpeed or the kind of a road.
winch_fnc_isTowed = {false};
winch_fnc_isDisabled = {false};
winch_fnc_roadKind = {"road"};

winch_fnc_isLand = {_this isKindOf "LandVehicle" && {!(_this isKindOf "StaticWeapon")}};

// surfaceIsWater is true on a bridge as well, and one that floats and moves is swimming.
winch_fnc_isWet = {
	surfaceIsWater getPosASL _this
	&& {(getPosASL _this select 2) < 1}
	&& {abs speed _this < 2 || {getNumber (configFile >> "CfgVehicles" >> typeOf _this >> "canFloat") == 0}}
};

// A vehicle is its driver's group's, or else that of whoever would take the wheel. It may be nobody's.
winch_fnc_groupOf = {
	private "_group";
	_group = grpNull;
	{if (alive _x) exitWith {_group = group _x}} forEach ([driver _this, assignedDriver _this] + crew _this);
	_group
};

// Whether a vehicle or a man is in a person's hands, or is being carried.
winch_fnc_isTaken = {
	{isPlayer _x || {!isNil {_x getVariable "bis_fnc_moduleRemoteControl_owner"}}} count crew _this > 0
	|| {_this call winch_fnc_isTowed}
};

// Whether it has been told to stand, or cannot do otherwise. A driver who has
// not started his engine is not trying, which is all that shows of disableAI in Arma 2.
winch_fnc_isStanding = {
	private "_driver";
	_driver = driver _this;
	if (!simulationEnabled _this) exitWith {true};
	// One that is overturned cannot move either, but that can be mended.
	if (_driver != _this && {fuel _this == 0 || {!canMove _this && {(vectorUp _this select 2) > 0.5}}}) exitWith {true};
	if (!alive _driver) exitWith {
		_driver = leader (_this call winch_fnc_groupOf);
		alive _driver && {vehicle _driver == _driver} && {_driver call winch_fnc_isStanding}
	};
	stopped _driver
	|| {currentCommand _this == "STOP"}
	|| {_this call winch_fnc_isDisabled}
	|| {_driver != _this && {!isEngineOn _this} && {(vectorUp _this select 2) > 0.5} && {!(_this call winch_fnc_isWet)}}
};

// Whether a group's present waypoint is one at which it is to stay.
winch_fnc_isPosted = {waypointType [_this, currentWaypoint _this] in ["HOLD", "SENTRY", "GUARD", "DISMISS", "SUPPORT", "LOITER"]};

// Where a living driver is going on his own account, and not in formation, or [].
winch_fnc_ownDestination = {
	private "_plan";
	_plan = expectedDestination driver _this;
	if ((_plan select 1) in ["LEADER PLANNED", "LEADER DIRECT", "VEHICLE PLANNED"]) then {_plan select 0} else {[]}
};

// [group, a vehicle that has no destination of its own]: whether it ought to be on the move all the same.
winch_fnc_isWanted = {
	private ["_leader", "_plan"];
	_leader = leader (_this select 0);
	// A crew that walks on has left its vehicle on purpose.
	if (!alive driver (_this select 1)) exitWith {vehicle _leader != _leader || {abs speed _leader < 2}};
	_plan = expectedDestination driver (_this select 1);
	(_plan select 1) == "FORMATION PLANNED" && {(_this select 1) distance (_plan select 0) > 30} && {!(vehicle _leader call winch_fnc_isStanding)}
};

// [group, its leading vehicle or its leader on foot]: where it is going by its own waypoints or orders, or [].
winch_fnc_goalOf = {
	private ["_mover", "_waypoint", "_pending", "_errand", "_goal"];
	_mover = _this select 1;
	_waypoint = [_this select 0, currentWaypoint (_this select 0)];
	_pending = waypointType _waypoint != "";
	_errand = _mover getVariable "winch_errand";
	_goal = [];
	if (isNil "_errand") then {
		// A destination outlives the last waypoint.
		if (alive driver _mover && {_pending || {currentCommand _mover == "MOVE"}}) then {_goal = _mover call winch_fnc_ownDestination};
		if (count _goal == 0 && {_pending} && {_this call winch_fnc_isWanted}) then {_goal = waypointPosition _waypoint};
	} else {
		// On an errand the driver's destination is winch's own doing.
		_goal = _errand select 1;
		if (count _goal == 0 && {_pending}) then {_goal = waypointPosition _waypoint};
	};
	if (count _goal > 0 && {_mover distance _goal > (20 max waypointCompletionRadius _waypoint)}) then {_goal} else {[]}
};

// Whether a man on foot is a passenger whom the mission may have set down, to go on beside his vehicle.
winch_fnc_isSetDown = {
	alive driver assignedVehicle _this
	&& {((assignedVehicleRole _this + [""]) select 0) == "Cargo"}
	&& {(group _this call winch_fnc_taskOf select 0) == "waypoint"}
};

// [group, its vehicles at the last muster]: [its vehicles, the leader's first; how many are on foot beside one].
winch_fnc_muster = {
	private ["_group", "_near", "_afoot", "_vehicles", "_vehicle", "_owner"];
	_group = _this select 0;
	_near = [];
	_afoot = [];
	{
		_vehicle = vehicle _x;
		if (_vehicle == _x) then {
			_vehicle = assignedVehicle _x;
			if (alive _x && {alive _vehicle} && {_x distance _vehicle < 200}) then {
				if (!(_x call winch_fnc_isSetDown)) then {_afoot set [count _afoot, _vehicle]};
			} else {
				_vehicle = objNull;
			};
		};
		if (!(_vehicle in _near)) then {_near set [count _near, _vehicle]};
	} forEach ([leader _group] + (units _group - [leader _group]));

	// A crew gives up a flipped vehicle, which must still be righted.
	{
		if ((vectorUp _x select 2) < 0.5 && {leader _group distance _x < 200}) then {_near set [count _near, _x]};
	} forEach ((_this select 1) - _near);

	_vehicles = [];
	{
		if (alive _x && {_x call winch_fnc_isLand} && {!(_x call winch_fnc_isTaken)}) then {
			_owner = _x call winch_fnc_groupOf;
			if (isNull _owner || {_owner == _group}) then {_vehicles set [count _vehicles, _x]};
		};
	} forEach _near;
	[_vehicles, {_x in _vehicles && {canMove _x} && {fuel _x > 0}} count _afoot]
};

// [group, its flags, its vehicles]: what leads it, which is objNull if the group is not watched.
winch_fnc_moverOf = {
	private ["_leader", "_flags"];
	_leader = leader (_this select 0);
	_flags = _this select 1;
	if (!alive _leader || {isPlayer _leader} || {"excluded" in _flags} || {!(str side (_this select 0) in winch_sides)}) exitWith {objNull};
	if (count (_this select 2) > 0) exitWith {_this select 2 select 0};
	if (vehicle _leader != _leader || {_leader call winch_fnc_isTaken}) exitWith {objNull};
	if (winch_watchFoot || {"foot" in _flags} || {((_this select 0) call winch_fnc_taskOf select 0) != "waypoint"}) then {_leader} else {objNull}
};
