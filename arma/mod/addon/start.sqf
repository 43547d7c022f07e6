// Starts winch on the server as a mission begins, and gives the clients their scripts.

#include "winch\indices.hpp"

// CfgFunctions, CBA and the mission may each run this.
if (!isServer || {!isNil "winch_modStarted"}) exitWith {};
winch_modStarted = true;

private ["_game", "_ownCopy"];
_game = if ((productVersion select VERSION_PRODUCT) == "Arma3") then {"arma3"} else {"arma2"};
if (_game == "arma3" && {(productVersion select VERSION_NUMBER) < 212}) exitWith {diag_log "winch: not started, since the mod needs Arma 3 2.12 or later"};

// It goes by the file, which every release has, since the mission's start line may run much later.
_ownCopy = call compile (if (_game == "arma3") then {"fileExists ""winch\api.sqf"""} else {"loadFile ""winch\api.sqf"" != """""});
if (_ownCopy) exitWith {diag_log "winch: this mission has its own copy of winch, so the mod leaves it to that"};

// isNil runs its code in one go, so no broadcast can come between the clearing of winch's names and their sealing.
isNil {["\winch_server\winch\", false] call compile preprocessFileLineNumbers "\winch_server\winch\load.sqf"};
if (isNil "winch_fnc_run" || {!isMultiplayer}) exitWith {};
call compile preprocessFileLineNumbers ("\winch_server\" + _game + ".sqf");
