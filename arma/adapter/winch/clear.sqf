// Forgets whatever was broadcast under winch's names before it started, and returns whether that worked.
// In Arma 3 it does not work for final code.

#include "sealed.hpp"

private "_taken";
_taken = [];
{
	if (!isNil _x) then {missionNamespace setVariable [_x, nil]};
	if (!isNil _x) then {_taken set [count _taken, _x]};
} forEach (HOOKS + PLACES +
#include "functions.sqf"
);
parsingNamespace setVariable ["winch_hooksOff", false];
if (count _taken > 0) then {diag_log format ["winch: not started, since another script has made %1 final", _taken]};
count _taken == 0
