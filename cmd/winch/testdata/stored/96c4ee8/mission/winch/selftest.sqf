// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 8502a7f3
// Tries each command on a vehicle of its own, and writes a verdict on each to the RPT.
// It takes a few minutes, and needs the sidecar only for the verdict on the link.

private [
	"_failures", "_verdict", "_within", "_try", "_kit", "_start", "_far", "_beside", "_group", "_car", "_man",
	"_waypoint", "_spot", "_speed", "_dead", "_players", "_aim", "_stands", "_box"
];

if (!isServer) exitWith {"the self-test runs on the server" call winch_fnc_say};

// [name, "" or why it failed]
_failures = [];
_verdict = {
	if ((_this select 1) != "") then {_failures set [count _failures, _this select 0]};
	format ["self-test: %1: %2", _this select 0, if ((_this select 1) == "") then {"PASS"} else {"FAIL, " + (_this select 1)}] call winch_fnc_say;
};

// [seconds, condition]: whether it came true in that time.
_within = {
	private ["_until", "_held"];
	_until = time + (_this select 0);
	_held = call (_this select 1);
	while {!_held && {time < _until}} do {
		sleep 0.2;
		_held = call (_this select 1);
	};
	_held
};

// [do, subject, arguments, seconds, what must come true, what it is in words]
_try = {
	private "_refusal";
	_refusal = [["0", _this select 0, 1e9, _this select 1, _this select 2, 0], 1e9] call winch_fnc_obey;
	[_this select 0, if (_refusal != "") then {"refused: " + _refusal} else {
		if ([_this select 3, _this select 4] call _within) then {""} else {"it is not so that " + (_this select 5)}
	}] call _verdict;
};

[10, {winch_link select 0}] call _within;
["extension", if (winch_state < 0) then {"it was not found"} else {""}] call _verdict;
["sidecar", if (winch_link select 0) then {""} else {"there is no link"}] call _verdict;

_kit = [];
{if (isClass (configFile >> "CfgVehicles" >> (_x select 0))) exitWith {_kit = _x}} forEach [
	["B_MRAP_01_F", "B_Soldier_F"], ["HMMWV_DES_EP1", "US_Soldier_EP1"], ["HMMWV", "USMC_Soldier"]
];
if (count _this > 1 && {count _kit > 0}) then {_kit set [0, _this select 1]};
_start = if (count _this > 0) then {_this select 0} else {getArray (configFile >> "CfgWorlds" >> worldName >> "centerPosition")};
_far = [];
_beside = [];
{
	if (count _beside > 0) exitWith {};
	_spot = getPos _x;
	if (!surfaceIsWater _spot && {!([_spot] call winch_fnc_isSeen)}) then {
		{if (_spot distance getPos _x > 600 && {!surfaceIsWater getPos _x}) exitWith {_far = getPos _x}} forEach (_spot nearRoads 800);
		if (count _far > 0) then {_beside = _spot};
	};
} forEach ((_start nearRoads 100) + (_start nearRoads 3000));
if (count _kit == 0 || {count _beside == 0}) exitWith {["vehicle", "there is no car of the base game, or no road away from players; give a position"] call _verdict};
_start = _beside;

createCenter west;
_group = createGroup west;
[[_group], "tested"] call winch_fnc_flag;
_car = createVehicle [_kit select 0, _start, [], 0, "NONE"];
for "_seat" from 1 to 3 do {
	_man = _group createUnit [_kit select 1, _start, [], 0, "NONE"];
	_man setCaptive true;
	if (_seat == 1 && {_car emptyPositions "Commander" > 0}) then {_man assignAsCommander _car; _man moveInCommander _car};
	if (_seat == 2) then {_man assignAsDriver _car; _man moveInDriver _car};
	if (_seat == 3 && {_car emptyPositions "Gunner" > 0}) then {_man assignAsGunner _car; _man moveInGunner _car};
	if (vehicle _man == _man) then {_man assignAsCargo _car; _man moveInCargo _car};
};
_group setBehaviour "CARELESS";

// The point so many metres ahead of the car.
_aim = {[(getPos _car select 0) + _this * sin getDir _car, (getPos _car select 1) + _this * cos getDir _car, 0]};
_speed = {(velocity _car select 0) * sin getDir _car + (velocity _car select 1) * cos getDir _car};

// Is given what the car is doing, in which it must not be shoved.
_stands = {["no goal " + _this, if ((_car call winch_fnc_checkMoving) == "") then {"it could be shoved; use winch_fnc_hold for that"} else {""}] call _verdict};

sleep 2;
"without a waypoint" call _stands;

// Empty cars wall it in before it has started, which is the hardest case to tell from standing.
_box = [];
{
	_box set [_forEachIndex, createVehicle [_kit select 0, _start, [], 0, "NONE"]];
	(_box select _forEachIndex) setDir (getDir _car + (_x select 2));
	(_box select _forEachIndex) setPos (_car modelToWorld [_x select 0, _x select 1, -1]);
} forEach [[0, 6, 90], [0, -6, 90], [4, 0, 0], [-4, 0, 0]];
_waypoint = _group addWaypoint [_far, 0];
_waypoint setWaypointType "MOVE";
_group setCurrentWaypoint _waypoint;
sleep 15;
["goal while walled in", _car call winch_fnc_checkMoving] call _verdict;
{deleteVehicle _x} forEach _box;
[20, {(_car call winch_fnc_checkMoving) == "" && {call _speed > 2}}] call _within;
["goal while driving", _car call winch_fnc_checkMoving] call _verdict;

doStop driver _car;
sleep 5;
"after doStop" call _stands;
driver _car doFollow leader _group;
[20, {call _speed > 2}] call _within;
driver _car disableAI "MOVE";
sleep 5;
"after disableAI" call _stands;
driver _car enableAI "MOVE";
[20, {call _speed > 5}] call _within;

// These two are judged by where the car is a moment later, since its velocity reads back whatever was set.
_spot = getPos _car;
["stop", _car, [], 0, {sleep 0.4; _car distance _spot < 1.5}, "the car stands"] call _try;
_spot = 10 call _aim;
["reverse", _car, [6], 2, {_car distance _spot > 11.5}, "the car rolls backwards"] call _try;
sleep 2;
["hop", _car, [4], 1, {(getPos _car select 2) > 0.3}, "the car leaves the ground"] call _try;
sleep 2;
_spot = -25 call _aim;
["back_off", _car, [_spot], 30, {_car distance _spot < 12}, "the driver goes there"] call _try;
[30, {isNil {_car getVariable "winch_errand"}}] call _within;
_spot = 40 call _aim;
["detour", _group, [[_spot]], 40, {_car distance _spot < 15}, "the driver goes there"] call _try;
[40, {isNil {_car getVariable "winch_errand"}}] call _within;
sleep 2;
["waypoint after an errand", if ([20, {
	private "_goal";
	_goal = [_group, _car] call winch_fnc_goalOf;
	count _goal > 0 && {_goal distance _far < 50}
}] call _within) then {""} else {"the driver does not go on"}] call _verdict;

["place", _car, [_start, 90], 0, {sleep 0.2; _car distance _start < 10 && {(vectorUp _car select 2) > 0.8}}, "the car is there, upright"] call _try;
sleep 2;
_spot = 0 call _aim;
_spot set [2, 2];
_car allowDamage false; // the fall is not what is tested
_car setPos _spot;
_car setVectorUp [0, 0, -1];
sleep 1; // any longer, and the crew may bail out
_car allowDamage true;
_spot = 0 call _aim;
_spot set [2, 0.5];
["right", _car, [_spot, [0, 0, 1], [0, 0, -0.5]], 0, {sleep 2; alive _car && {(vectorUp _car select 2) > 0.8} && {_car distance _spot < 10}}, "the car stays upright and whole"] call _try;

// From here on winch steers, so that no verdict hangs on the driver's plans.
[_group, "towns"] call winch_fnc_task;
["order", _group, [_far, [_start]], 20, {count waypoints _group == 2 && {call _speed > 2}}, "the car follows two waypoints"] call _try;
["gear", _group, ["LIMITED"], 2, {speedMode _group == "LIMITED"}, "the speed mode is LIMITED"] call _try;
_dead = driver _car;
_dead setDamage 1;
[10, {abs (call _speed) < 1}] call _within;
["swap_driver", _car, [], 15, {alive driver _car}, "a crewman drives"] call _try;
[10, {isEngineOn _car}] call _within;
_man = objNull;
{if (alive _x && {_x != driver _car}) then {_man = _x}} forEach crew _car;
[_man] orderGetIn false;
moveOut _man;
[5, {vehicle _man == _man}] call _within;
doStop _man;
[5, {currentCommand _man == "STOP"}] call _within;
["regroup", _group, [], 5, {currentCommand _man != "STOP"}, "the man on foot follows"] call _try;
_car setVelocity [0, 0, 0];
_car setPos (_man modelToWorld [6, 0, 0]);
["remount", _group, [], 60, {_car setVelocity [0, 0, 0]; vehicle _man == _car}, "the man is back aboard"] call _try;

_waypoint = [_group, count waypoints _group - 1];
[_group, "waypoint"] call winch_fnc_task;
_waypoint setWaypointType "HOLD";
_group setCurrentWaypoint _waypoint;
"on HOLD" call _stands;
_waypoint setWaypointType "MOVE";
_waypoint setWaypointCompletionRadius 5000;
[20, {currentWaypoint _group >= count waypoints _group}] call _within;
sleep 5;
"after the last waypoint" call _stands;

_players = +winch_players;
if (count _players > 0) then {
	["0", "notify", 1e9, _players select 0, ["This is winch's self-test."], 0] call winch_fnc_route;
	"self-test: notify: SENT, see that a player's chat shows it" call winch_fnc_say;
} else {
	"self-test: notify: SKIP, no player is on, or no link" call winch_fnc_say;
};
[_group, "defense", _start] call winch_fnc_task;
["release", _group, [], 0, {(_group call winch_fnc_taskOf select 0) == "towns"}, "it is in mode towns"] call _try;
if (isNil "winch_onRecycle") then {
	"self-test: recycle: SKIP, winch_onRecycle is not set" call winch_fnc_say;
} else {
	["recycle", [["0", "recycle", 1e9, _group, [], 0], 1e9] call winch_fnc_obey] call _verdict;
};

sleep 2;
{deleteVehicle _x} forEach (units _group + [_dead, _car]);
deleteGroup _group;
(if (count _failures == 0) then {"self-test: done, with no failure"} else {format ["self-test: done, with failures: %1", _failures]}) call winch_fnc_say;
