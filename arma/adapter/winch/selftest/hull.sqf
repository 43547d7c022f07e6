// The commands that look round the hull or move it. Winch steers from here on, so that no verdict hangs on the driver's plans.

private ["_damage", "_wall", "_hits", "_route", "_dirs", "_rest"];

[_group, "towns"] call winch_fnc_task;
for "_i" from count waypoints _group - 1 to 0 step -1 do {deleteWaypoint [_group, _i]};
// With no fuel the driver would count as standing, so he is only held to a crawl.
_car limitSpeed 0.01;
_rest = {[20, {abs speed _car < STANDING_SPEED && {(getPos _car select Z) < 0.3}}] call _within};

[["place", _car, [_start, [_start, _far] call winch_fnc_bearing]], 2, {_car distance _start < 15 && {_car call winch_fnc_isUpright}}, "the car is there, upright"] call _try;
call _rest;
[["stop", _car, []], 1, {abs speed _car < STANDING_SPEED}, "the car stands", true] call _try;

// An empty car lies across its nose.
_wall = call _newCar;
_wall setDir (getDir _car + 90);
_wall setPos ([10, 0] call _ahead);
sleep 2;
_hits = [];
_spot = [0, 0] call _ahead;
_route = [20, 0] call _ahead;
_spot set [Z, 0.8];
_route set [Z, 0.8];
[_car call winch_fnc_siteOf, [_spot, _route], 0, _hits] call winch_fnc_castRay;
["probe", if ({"vehicle" in _x} count _hits == 1) then {""} else {format ["a ray toward a car 10 m ahead gave %1", _hits]}] call _verdict;

// It is pushed from as near that car as it can stand.
_wall setPos ([((_car call winch_fnc_sizeOf select SIZE_LENGTH) + (_wall call winch_fnc_sizeOf select SIZE_WIDTH)) / 2 + 0.15, 0] call _ahead);
sleep 1;
_damage = _car call winch_fnc_worstDamage;
_spot = getPos _car;
[["reverse", _car, [6]], 3, {_car distance _spot > 1}, "the car rolls backwards", true] call _try;
call _rest;
deleteVehicle _wall;
[["hop", _car, [4]], 1, {(getPos _car select Z) > 0.3}, "the car leaves the ground", true] call _try;
call _rest;
["no damage from pushes", if (_car call winch_fnc_worstDamage > _damage + 0.01) then {"they did harm, so winch will stop at the first"} else {""}] call _verdict;

_route = [];
_dirs = [];
for "_metres" from 0 to 10 do {
	_route set [_metres, [_metres, 0] call _ahead];
	_dirs set [_metres, getDir _car];
};
_spot = getPos _car;
// With no link a tow stops at once.
if (winch_link select LINK_UP) then {
	[["tow", _car, [_route, _dirs, 4]], 20, {!(_car call winch_fnc_isBeingTowed) && {_car distance _spot > 9} && {_car call winch_fnc_isUpright}}, "the car is 10 m on, upright"] call _try;
} else {
	["tow", "SKIP, there is no link"] call _note;
};
call _rest;

// The fall is not what is tested. It is righted in the same go, since a crew soon bails out.
_spot = [0, 0] call _ahead;
_car allowDamage false;
isNil {
	_car setPos [_spot select X, _spot select Y, 2];
	_car setVectorUp [0, 0, -1];
};
_spot set [Z, 0.5];
[["right", _car, [_spot, [0, 0, 1], [0, 0, -0.5]]], 0, {sleep 2; alive _car && {_car call winch_fnc_isUpright} && {_car distance _spot < 10}}, "the car stays upright and whole"] call _try;
_car allowDamage true;
