// Applies the preset of a known mission.

#include "indices.hpp"

#define PRESET_NAME 0
#define PRESET_CLASS 1
#define PRESET_SETTINGS 2
#define PRESET_VARIABLES 3
#define PRESET_HANDOVER 4
// The seconds between looks at whether winch acts.
#define HANDOVER_PERIOD 1

// Is given [[variable, value], ...]. The mission's own recovery is off only while winch acts in its place.
winch_fnc_handOver = {
	private ["_own", "_name"];
	_own = [];
	while {true} do {
		winch_acting = (winch_link select LINK_UP) && {!(winch_link select LINK_OBSERVE)} && {!(winch_link select LINK_PAUSED)};
		if (winch_acting) then {
			{
				_name = _x select FIRST;
				// The mission may not have set it yet.
				if (!isNil _name && {{(_x select FIRST) == _name} count _own == 0}) then {
					_own set [count _own, [_name, missionNamespace getVariable _name]];
					missionNamespace setVariable _x;
				};
			} forEach _this;
		} else {
			{missionNamespace setVariable _x} forEach _own;
			_own = [];
		};
		sleep HANDOVER_PERIOD;
	};
};

private ["_presets", "_preset", "_class", "_given"];
_presets =
#include "presets.sqf"
;
_preset = [];
{
	_class = missionConfigFile;
	{_class = _class >> _x} forEach (_x select PRESET_CLASS);
	if (isClass _class) exitWith {_preset = _x};
} forEach _presets;
if (!winch_preset || {count _preset == 0}) exitWith {};

_given = [];
{_given set [count _given, toUpper (_x select FIRST)]} forEach winch_settings;
{
	if (!((_x select FIRST) in _given) && {!(("WFBE_C_AICOM_" + (_x select FIRST)) in _given)}) then {winch_settings = winch_settings + [_x]};
} forEach (_preset select PRESET_SETTINGS);
{missionNamespace setVariable _x} forEach (_preset select PRESET_VARIABLES);
if (count (_preset select PRESET_HANDOVER) > 0) then {(_preset select PRESET_HANDOVER) spawn winch_fnc_handOver};
if (isServer) then {("using the preset for " + (_preset select PRESET_NAME)) call winch_fnc_say};
