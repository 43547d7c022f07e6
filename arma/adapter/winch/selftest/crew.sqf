// The commands about the crew and the task.

private ["_old", "_players"];

_old = driver _car;
_old setUnconscious true;
[10, {abs speed _car < STANDING_SPEED && {!(_car call winch_fnc_hasDriver)}}] call _within;
[["swap_driver", _car, []], 15, {_car call winch_fnc_hasDriver && {driver _car != _old} && {str locked _car in ["true", "2"]}}, "a crewman drives the locked car for an unconscious one"] call _try;
deleteVehicle _old;

_man = call _addMan;
_man assignAsCargo _car;
[_man] orderGetIn false;
_man setPos ([0, 25] call _ahead);
doStop _man;
[5, {currentCommand _man == "STOP"}] call _within;
[["regroup", _group, []], 5, {currentCommand _man != "STOP"}, "the man on foot follows"] call _try;
_car lock false;
_car limitSpeed 30;
[["remount", _group, []], 10, {vehicle _man == _car || {[_group, [_car], _group call winch_fnc_freshCourse] call winch_fnc_isWaiting}}, "the car waits for the man"] call _try;
["boarding", 60, {vehicle _man == _car}, "the man is back aboard"] call _check;

[["order", _group, [_far, [_start]]], 30, {count waypoints _group == 2 && {call _speed > 2}}, "the car follows two waypoints"] call _try;
[["gear", _group, ["LIMITED"]], 2, {speedMode _group == "LIMITED"}, "the speed mode is LIMITED"] call _try;
[_group, "defense", _start] call winch_fnc_task;
[["release", _group, []], 0, {(_group call winch_fnc_modeOf) == "towns"}, "it is in mode towns"] call _try;
if (isNil "winch_onRecycle") then {["recycle", "SKIP, winch_onRecycle is not set"] call _note} else {[["recycle", _group, []], 0, {true}, ""] call _try};

_players = +winch_players;
if (count _players > 0) then {
	["0", "notify", NEVER, _players select FIRST, ["This is winch's self-test."], 0] call winch_fnc_route;
	["notify", "SENT, see that a player's chat shows it"] call _note;
} else {
	["notify", "SKIP, no player is on, or no link"] call _note;
};
