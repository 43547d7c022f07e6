// Keeps a client's broadcast from replacing winch's code on this machine.

#include "indices.hpp"
#include "sealed.hpp"

private ["_functions", "_makeFinal"];
_functions =
#include "functions.sqf"
;

if ((productVersion select VERSION_NUMBER) >= 212) then {
	_makeFinal = compile "compileFinal toString _this"; // which Arma 2 could not parse
	{if (!isNil _x) then {missionNamespace setVariable [_x, (missionNamespace getVariable _x) call _makeFinal]}} forEach _functions;
	_functions = [];
};

// The handler runs as the value arrives, before any script can use it.
{
	parsingNamespace setVariable [_x, missionNamespace getVariable _x];
	_x addPublicVariableEventHandler {missionNamespace setVariable [_this select FIRST, parsingNamespace getVariable (_this select FIRST)]};
} forEach (_functions + PLACES);

// A hook may be undefined, so it cannot be made final; and a final one that arrived could not be undone.
{
	_x addPublicVariableEventHandler {
		if (!(parsingNamespace getVariable "winch_hooksOff")) then {"a hook was broadcast, so this machine runs none from now on" call winch_fnc_say};
		parsingNamespace setVariable ["winch_hooksOff", true];
	};
} forEach HOOKS;
