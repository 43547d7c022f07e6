// [the adapter's folder, whether it has a mission's settings.sqf]: loads this machine's scripts.

private ["_root", "_hasSettings", "_files"];
_root = _this select 0;
_hasSettings = _this select 1;

_files = [isServer, _hasSettings] call compile preprocessFileLineNumbers (_root + "files.sqf");
// isNil runs its code in one go, so no broadcast can come between a function's definition and its sealing.
isNil {
	if (!(call compile preprocessFileLineNumbers (_root + "clear.sqf"))) exitWith {};
	winch_root = _root;
	{call compile preprocessFileLineNumbers (_root + _x)} forEach _files;
};
