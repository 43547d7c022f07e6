// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 787d12c6
// Errands take a driver through some points and then back to his own task. They
// are orders to the man, so the group's waypoints are never touched.
//
// While one runs, its vehicle, or leader on foot, has the variable winch_errand:
// [its number, where the mission's own doMove had sent him or [], the destinations that are no news].

winch_errands = 0;

// The destination that the mission has given a driver apart from the waypoints, or [].
winch_fnc_orderedTo = {
	private ["_group", "_waypoint", "_goal"];
	_group = group driver _this;
	_waypoint = [_group, currentWaypoint _group];
	_goal = [_group, _this] call winch_fnc_goalOf;
	if (count _goal == 0 || {waypointType _waypoint == ""}) exitWith {_goal};
	if (waypointType _waypoint == "MOVE" && {_goal distance waypointPosition _waypoint > 50}) then {_goal} else {[]}
};

// Whether a driver on an errand has since been sent elsewhere by the mission.
winch_fnc_isCalledAway = {
	private ["_to", "_group"];
	_to = _this call winch_fnc_ownDestination;
	_group = group driver _this;
	count _to > 0 && {
		{_x distance _to < 25} count (([_this, "winch_errand", [0, [], []]] call winch_fnc_get select 2) + [waypointPosition [_group, currentWaypoint _group]]) == 0
	}
};

// [vehicle or leader, points, seconds of grace for each]
winch_fnc_sendErrand = {
	private ["_mover", "_known", "_ordered"];
	_mover = _this select 0;
	if (_mover call winch_fnc_isCalledAway) then {_mover setVariable ["winch_errand", nil]};
	// The game may take a moment to show the new destination.
	_known = +(_this select 1);
	_ordered = _mover call winch_fnc_orderedTo;
	{if (count _x > 0) then {_known set [count _known, _x]}} forEach [_mover call winch_fnc_ownDestination, _ordered];
	winch_errands = winch_errands + 1;
	_mover setVariable ["winch_errand", [winch_errands, _ordered, _known]];
	driver _mover doMove (_this select 1 select 0);
	(_this + [winch_errands]) spawn winch_fnc_runErrand;
};

winch_fnc_runErrand = {
	private ["_mover", "_number", "_mine", "_going", "_reach", "_until"];
	_mover = _this select 0;
	_number = _this select 3;
	_mine = {([_mover, "winch_errand", [-1]] call winch_fnc_get select 0) == _number};
	_going = {call _mine && {local _mover} && {alive driver _mover} && {(_mover call winch_fnc_checkMoving) == ""} && {!(_mover call winch_fnc_isCalledAway)}};
	{
		if (!call _going) exitWith {};
		if (_forEachIndex > 0) then {driver _mover doMove _x};
		_reach = 10 min ((_mover distance _x) / 3 max 3);
		_until = time + (_this select 2) + (_mover distance _x) / 3;
		while {time < _until && {_mover distance _x > _reach} && {call _going}} do {sleep 0.5};
		if (time >= _until) exitWith {};
	} forEach (_this select 1);
	if (call _mine) then {_mover call winch_fnc_endErrand};
};

// Ends a mover's errand, if he has one. He goes on, unless the mission has stopped or sent him meanwhile.
winch_fnc_endErrand = {
	private ["_errand", "_driver", "_free"];
	_errand = _this getVariable "winch_errand";
	if (isNil "_errand") exitWith {};
	_driver = driver _this;
	_free = alive _driver && {!(_this call winch_fnc_isStanding)} && {!(_this call winch_fnc_isTaken)} && {!(_this call winch_fnc_isCalledAway)};
	_this setVariable ["winch_errand", nil];
	if (!_free) exitWith {};
	if (count (_errand select 1) > 0) then {_driver doMove (_errand select 1)} else {_driver doFollow leader _driver};
};
