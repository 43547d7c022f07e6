// Starts winch on this machine, whatever its role, and defines the functions of api.sqf.
// All but arma3.sqf keeps to the commands and forms of Arma 2 OA 1.64.

if (!isNil "winch_fnc_run") exitWith {};

["winch\", true] call compile preprocessFileLineNumbers "winch\load.sqf";
