// Tries each command, and each thing that winch assumes of the game's drivers, on a vehicle of its own.
// It writes a verdict on each to the RPT. It takes a few minutes, and needs the sidecar only for the verdict on the link.
//
// The included files are one script, and share the variables below.

#include "indices.hpp"

private [
	"_where", "_class", "_failures", "_delays", "_verdict", "_note", "_within", "_check", "_try", "_kit", "_start", "_far",
	"_group", "_car", "_addMan", "_ahead", "_speed", "_course", "_newCar", "_spot", "_man", "_waypoint"
];
_where = if (count _this > 0) then {_this select 0} else {getArray (configFile >> "CfgWorlds" >> worldName >> "centerPosition")};
_class = if (count _this > 1) then {_this select 1} else {""};

if (!isServer) exitWith {"the self-test runs on the server" call winch_fnc_say};

#include "selftest\verdicts.sqf"

[30, {winch_link select LINK_UP}] call _within;
["extension", if (winch_state == STATE_NO_EXTENSION) then {"it was not found"} else {""}] call _verdict;
["sidecar", if (winch_link select LINK_UP) then {""} else {"there is no link"}] call _verdict;

#include "selftest\vehicle.sqf"
if (isNull _car) exitWith {["vehicle", "there is no car of the base game, or no road away from players; give a position"] call _verdict};

#include "selftest\driver.sqf"
#include "selftest\hull.sqf"
#include "selftest\crew.sqf"

sleep 2;
{deleteVehicle _x} forEach (crew _car + units _group + [_car]);
deleteGroup _group;
(if (count _failures == 0) then {"self-test: done, with no failure"} else {format ["self-test: done, with failures: %1", _failures]}) call winch_fnc_say;
