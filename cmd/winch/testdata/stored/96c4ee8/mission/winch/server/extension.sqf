// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 0c2535a8
// The calls to the extension. Only the server's one loop makes them, so they need no lock.

winch_serial = 0;
// -1: no extension. 0: no sidecar. 1: it waits for a world. 2: linked.
winch_state = 0;
winch_piece = "";
// The text of each whole answer that has not been looked at.
winch_answers = [];
winch_complaints = 0;

// Logs the 1st, 2nd, 4th complaint and so on, since a fault may come with every frame.
winch_fnc_complain = {
	winch_complaints = winch_complaints + 1;
	if (winch_complaints in [1, 2, 4, 8, 16, 64, 256, 1024, 4096]) then {_this call winch_fnc_say};
};

// [verb, text]: whether a piece of an answer came. The extension passes on only literal data, which is safe to compile.
winch_fnc_call = {
	private ["_reply", "_state"];
	// format would cut the text at 8 KB.
	_reply = "winch" callExtension (format ["%1 %2 ", _this select 0, winch_serial] + (_this select 1));
	winch_serial = winch_serial % 99999 + 1;
	_reply = if (_reply == "") then {[-1, ""]} else {call compile _reply};
	_state = _reply select 0;
	if (_state == 5) exitWith {("the extension says: " + (_reply select 1)) call winch_fnc_complain; false};
	winch_state = _state min 2;
	if (_state < 2) exitWith {winch_piece = ""; winch_answers = []; false};
	winch_piece = winch_piece + (_reply select 1);
	if (_state == 4) then {
		winch_answers set [count winch_answers, winch_piece];
		winch_piece = "";
	};
	_state > 2
};
