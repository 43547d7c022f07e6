// Is given whether it is for the server, and returns the scripts that a machine loads after its settings, in order.

#include "indices.hpp"

private "_files";
_files = ["machine.sqf"];
if ((productVersion select VERSION_NUMBER) >= 212) then {_files = _files + ["arma3.sqf"]};
if (_this) then {_files = _files + ["server.sqf"]};
_files + ["preset.sqf", "start.sqf", "seal.sqf"]
