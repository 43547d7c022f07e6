// [for the server, with a mission's settings.sqf]: the scripts that a machine loads, in order.

#include "indices.hpp"

private ["_forServer", "_withSettings", "_files"];
_forServer = _this select 0;
_withSettings = _this select 1;

_files = ["defaults.sqf"];
if (_withSettings) then {_files = _files + ["settings.sqf"]};
_files = _files + ["machine.sqf"];
if ((productVersion select VERSION_NUMBER) >= 212) then {_files = _files + ["arma3.sqf"]};
if (_forServer) then {_files = _files + ["server.sqf"]};
_files + ["preset.sqf", "start.sqf", "seal.sqf"]
