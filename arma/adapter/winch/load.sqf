// [the adapter's folder, whether it is a mission's own copy]: loads this machine's scripts.

private ["_root", "_ownCopy", "_files"];
_root = _this select 0;
_ownCopy = _this select 1;

// A mission with its own copy sets its hooks as it likes, and its settings may wait for something.
parsingNamespace setVariable ["winch_ownCopy", _ownCopy];
if (!(call compile preprocessFileLineNumbers (_root + "clear.sqf"))) exitWith {};
call compile preprocessFileLineNumbers (_root + "defaults.sqf");
if (_ownCopy) then {call compile preprocessFileLineNumbers (_root + "settings.sqf")};

_files = isServer call compile preprocessFileLineNumbers (_root + "files.sqf");
// isNil runs its code in one go, so no broadcast can come between a function's definition and its sealing.
isNil {
	winch_root = _root;
	{call compile preprocessFileLineNumbers (_root + _x)} forEach _files;
};
