// Errands take a driver through some points and then back to his own task. They
// are orders to the man, so the group's waypoints are never touched.
//
// While one runs, its vehicle, or leader on foot, has the variable
// winch_errand: [its number, the group's goal, whether that was no waypoint's].

winch_errands = 0;

// [vehicle or leader, points, seconds of grace for each]
winch_fnc_sendErrand = {
	private ["_mover", "_group"];
	_mover = _this select 0;
	_group = group driver _mover;
	winch_errands = winch_errands + 1;
	_mover setVariable ["winch_errand", [
		winch_errands, [_group, _mover] call winch_fnc_goalOf, waypointType [_group, currentWaypoint _group] == ""
	]];
	driver _mover doMove (_this select 1 select 0);
	(_this + [winch_errands]) spawn winch_fnc_runErrand;
};

// [mover, number]: whether that errand is still his.
winch_fnc_onErrand = {([_this select 0, "winch_errand", [-1]] call winch_fnc_get select 0) == (_this select 1)};

winch_fnc_runErrand = {
	private ["_mover", "_errand", "_going", "_reach", "_until"];
	_mover = _this select 0;
	_errand = [_mover, _this select 3];
	_going = {_errand call winch_fnc_onErrand && {local _mover} && {alive driver _mover} && {!(_mover call winch_fnc_isStanding)}};
	{
		if (!call _going) exitWith {};
		if (_forEachIndex > 0) then {driver _mover doMove _x};
		_reach = 10 min ((_mover distance _x) / 3 max 3);
		_until = time + (_this select 2) + (_mover distance _x) / 3;
		while {time < _until && {_mover distance _x > _reach} && {call _going}} do {sleep 0.5};
		if (time >= _until) exitWith {};
	} forEach (_this select 1);
	if (_errand call winch_fnc_onErrand) then {_mover call winch_fnc_endErrand};
};

// Ends a mover's errand, if he has one. He goes on, unless the mission has stopped him meanwhile.
winch_fnc_endErrand = {
	private ["_errand", "_driver"];
	_errand = _this getVariable "winch_errand";
	if (isNil "_errand") exitWith {};
	_this setVariable ["winch_errand", nil];
	_driver = driver _this;
	if (!alive _driver || {_this call winch_fnc_isStanding} || {_this call winch_fnc_isTaken}) exitWith {};
	if ((_errand select 2) && {count (_errand select 1) > 0}) then {_driver doMove (_errand select 1)} else {_driver doFollow leader _driver};
};
