// The calls to the extension. Only the server's one loop makes them, so they need no lock.

winch_serial = 0;
winch_state = STATE_NO_SIDECAR;
winch_complaints = 0;

// The pieces so far of an answer, and each whole answer that has not been looked at. They are
// to be compiled, so they are kept where a client's publicVariable cannot reach.
winch_fnc_forgetAnswers = {
	parsingNamespace setVariable ["winch_piece", ""];
	parsingNamespace setVariable ["winch_answers", []];
};
call winch_fnc_forgetAnswers;

// Logs the 1st, 2nd, 4th complaint and so on, since a fault may come with every frame.
winch_fnc_complain = {
	winch_complaints = winch_complaints + 1;
	if (winch_complaints in [1, 2, 4, 8, 16, 64, 256, 1024, 4096]) then {_this call winch_fnc_say};
};

// [verb, text]: whether a piece of an answer came. The extension passes on only literal data, which is safe to compile.
winch_fnc_call = {
	private ["_verb", "_text", "_reply", "_state", "_answer"];
	_verb = _this select 0;
	_text = _this select 1;

	// format would cut the text at 8 KB.
	_reply = "winch" callExtension (format ["%1 %2 ", _verb, winch_serial] + _text);
	winch_serial = winch_serial % 99999 + 1;
	_reply = if (_reply == "") then {[STATE_NO_EXTENSION, ""]} else {call compile _reply};
	_state = _reply select REPLY_STATE;
	if (_state == STATE_ERROR) exitWith {
		("the extension says: " + (_reply select REPLY_TEXT)) call winch_fnc_complain;
		false
	};
	winch_state = _state min STATE_LINKED;
	if (_state < STATE_LINKED) exitWith {
		call winch_fnc_forgetAnswers;
		false
	};
	if (_state < STATE_PIECE) exitWith {false};
	_answer = (parsingNamespace getVariable "winch_piece") + (_reply select REPLY_TEXT);
	if (_state == STATE_LAST_PIECE) then {
		parsingNamespace setVariable ["winch_answers", (parsingNamespace getVariable "winch_answers") + [_answer]];
		_answer = "";
	};
	parsingNamespace setVariable ["winch_piece", _answer];
	true
};
