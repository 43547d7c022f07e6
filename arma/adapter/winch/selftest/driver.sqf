// What winch can tell of a driver, and the commands that he carries out.

private ["_stands", "_drives", "_restart", "_box", "_first", "_second", "_index", "_why", "_move"];

// Is given what the car is doing, in which it must not be shoved.
_stands = {["no goal " + _this, 10, {(_car call winch_fnc_checkMoving) != ""}, "winch leaves it alone; use winch_fnc_hold for that"] call _check};
_drives = {[40, {call _speed > 2}] call _within};
// Puts the car back, since on a slow server it would reach its waypoint before the test is over.
_restart = {
	isNil {
		_car setDir ([_start, _far] call winch_fnc_bearing);
		_car setPos _start;
		_car setVelocity [0, 0, 0];
	};
	_group setCurrentWaypoint _waypoint;
	_group call winch_fnc_newCourse;
};

sleep 2;
"without a waypoint" call _stands;
["commander", 5, {effectiveCommander _car != driver _car}, "another man than the driver commands; give the class of an armed car"] call _check;

// Empty cars wall it in before it has started. Whether he presses on or gives up, he must keep his goal.
_box = [];
{
	_spot = call _newCar;
	_spot setDir (getDir _car + (if ((_x select FIRST) == 0) then {0} else {90}));
	_spot setPos (_x call _ahead);
	_box set [_forEachIndex, _spot];
} forEach [[8, 0], [-8, 0], [0, 5], [0, -5]];
_waypoint = _group addWaypoint [_far, 0];
_waypoint setWaypointType "MOVE";
_group setCurrentWaypoint _waypoint;
_index = currentWaypoint _group;
[20, {call _course; false}] call _within;
["goal while walled in", _car call winch_fnc_checkMoving] call _verdict;
{deleteVehicle _x} forEach _box;
[["replan", _group, []], 40, {currentWaypoint _group == _index && {call _speed > 2}}, "the driver sets off for his waypoint"] call _try;

// Nothing makes every game's driver give up, so he is held on the spot and his waypoint is dropped for him.
(_group addWaypoint [_far, 0]) setWaypointType "MOVE";
call _restart;
[6, {_car setPos _start; _car setVelocity [0, 0, 0]; call _course; false}] call _within;
isNil {
	_car setPos _start;
	_group setCurrentWaypoint [_group, _index + 1];
	call _course;
};
["giving up", 10, {_car setPos _start; (call _course) call winch_fnc_hasGivenUp}, "winch sees that he has dropped his waypoint"] call _check;
_car call winch_fnc_replan;
["waypoint after giving up", 10, {currentWaypoint _group == _index}, "he has it back"] call _check;
deleteWaypoint [_group, _index + 1];
["goal while driving", 10, {(_car call winch_fnc_checkMoving) == "" && {!((call _course) call winch_fnc_hasGivenUp)}}, "he has a goal and a plan"] call _check;

call _restart;
doStop driver _car;
"after doStop" call _stands;
driver _car doFollow leader _group;
call _drives;

// Arma 2 can tell neither of these, and Arma 3 may not.
call _restart;
driver _car disableAI "MOVE";
["disableAI", if (_car call winch_fnc_isStanding) then {"PASS"} else {"NOTE, this game cannot tell it; use winch_fnc_hold as well"}] call _note;
driver _car enableAI "MOVE";
_car limitSpeed 0.01;
["limitSpeed", if (_car call winch_fnc_isSpeedLimited) then {"PASS"} else {"NOTE, this game cannot tell it; use winch_fnc_hold for a long halt"}] call _note;
_car limitSpeed 30;

// The scripts of a move order say themselves whether they reached a point, so a slow look misses nothing.
{
	call _restart;
	call _drives;
	_first = [40, 0] call _ahead;
	_second = [60, 20] call _ahead;
	_spot = if (_x == "detour") then {[_x, _group, [[_first, _second]]]} else {[_x, _car, [[-25, 0] call _ahead]]};
	_why = [["0", _x, NEVER] + (_spot - [_x]) + [0], NEVER] call winch_fnc_obey;
	_move = _car call winch_fnc_moveOf;
	if (count _move == 0) then {[_x, "refused: " + _why] call _verdict} else {
		[_x, 150, {(_move select MOVE_POINTS_REACHED) == (if (_x == "detour") then {2} else {1})}, "the driver comes to every point"] call _check;
	};
	[40, {count (_car call winch_fnc_moveOf) == 0}] call _within;
	[6, {false}] call _within;
	["waypoint after " + _x, 20, {currentWaypoint _group == _index && {call _speed > 2}}, "the driver goes on to the same waypoint"] call _check;
} forEach ["detour", "back_off"];

call _restart;
_waypoint setWaypointType "HOLD";
["goal on the way to HOLD", 10, {(_car call winch_fnc_checkMoving) == ""}, "he is helped until he is there"] call _check;
_waypoint setWaypointCompletionRadius 5000;
"at HOLD" call _stands;
_waypoint setWaypointType "MOVE";
_waypoint setWaypointTimeout [60, 60, 60];
_group setCurrentWaypoint _waypoint;
_car limitSpeed 0.01;
["waiting for a timeout", 20, {[_group, [_car], _group call winch_fnc_freshCourse] call winch_fnc_isWaiting}, "winch sees why he stands"] call _check;
_car limitSpeed 30;
_waypoint setWaypointTimeout [0, 0, 0];
_group setCurrentWaypoint _waypoint;
[20, {call _course; currentWaypoint _group > _index}] call _within;
"after the last waypoint" call _stands;
_waypoint setWaypointCompletionRadius 0;
call _restart;
