// Starts winch on this machine, whatever its role, and defines the functions of api.sqf.
// All but arma3.sqf keeps to the commands and forms of Arma 2 OA 1.64.

#include "indices.hpp"

if (!isNil "winch_fnc_run") exitWith {};

winch_root = "winch\";

private "_files";
_files = ["defaults", "settings", "machine"];
if ((productVersion select VERSION_NUMBER) >= 212) then {_files = _files + ["arma3"]};
if (isServer) then {_files = _files + ["server"]};
{call compile preprocessFileLineNumbers (winch_root + _x + ".sqf")} forEach (_files + ["start"]);
