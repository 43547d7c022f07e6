// Is given code that reads a file, and returns the text that starts winch on a client, which has none of these files.
// The text is the mod's own scripts and nothing else: no variable goes into it.

private ["_read", "_root", "_text"];
_read = _this;
_root = "\winch_server\winch\";

// It loads as load.sqf does. The game's #line marks need lines of their own.
_text = "";
{
	_text = _text + "call {" + toString [10] + ((_root + _x) call _read) + toString [10] + "};";
} forEach (["defaults.sqf"] + (false call compile preprocessFileLineNumbers (_root + "files.sqf")));
"if (!isServer) then {isNil {if (call {" + toString [10] + ((_root + "clear.sqf") call _read) + toString [10] + "}) then {" + _text + "}}}"
