// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 51e77e6a
// Keeps the link with the sidecar, and runs the server's part of each tick.

// When the link was found down, and whether the log has been told.
winch_downSince = 0;
winch_downTold = false;
winch_nextTry = 0;

winch_fnc_sendWorld = {
	private ["_towns", "_settings"];
	winch_townsChanged = false;
	winch_ownersChanged = false;
	winch_complaints = 0;
	// Any text that a person wrote goes as numbers, since Arma 2's str does not double quotes.
	_towns = [];
	winch_townNames = [];
	{
		_towns set [_forEachIndex, [toArray (_x select 0), _x select 1, str (_x select 2)]];
		winch_townNames set [_forEachIndex, _x select 0];
	} forEach winch_towns;
	_settings = [];
	{
		_settings set [_forEachIndex, [toArray (_x select 0), if (typeName (_x select 1) == "STRING") then {toArray (_x select 1)} else {_x select 1}]];
	} forEach winch_settings;
	["w", str [
		"world", toArray worldName, _towns, _settings, ["RECOVERY_PLAYER_R", "FLIP_TILT", "FLIP_REACH", "OBSERVE", "POLICY"], toArray (call winch_fnc_edition)
	]] call winch_fnc_call;
};

// The sidecar's answer to the world: ["world", whether it wants roads, the settings asked for...].
winch_fnc_linkUp = {
	winch_link = [true, _this select 2, _this select 3, _this select 4, _this select 5];
	publicVariable "winch_link";
	if (winch_announce) then {call winch_fnc_announce};
	winch_downTold = false;
	winch_surveying = false;
	if (_this select 1) then {call winch_fnc_startSurvey};
	format ["linked to the sidecar, with policy %1%2", _this select 6, if (_this select 5) then {"; observing only"} else {""}] call winch_fnc_say;
};

winch_fnc_linkDown = {
	if (!(winch_link select 0)) exitWith {};
	winch_link set [0, false];
	publicVariable "winch_link";
	winch_downSince = time;
	winch_flips = [];
	winch_refused = [];
};

winch_fnc_connect = {
	if (time < winch_nextTry) exitWith {};
	["o", str winch_port] call winch_fnc_call;
	// The game may log each call to an extension that is not there.
	if (winch_state < 0) then {winch_nextTry = time + 60};
	if (winch_state > 0 || {winch_downTold} || {winch_state == 0 && {time - winch_downSince < 5}}) exitWith {};
	winch_downTold = true;
	(if (winch_state < 0) then {
		"the extension is not beside the server's program, so nothing is recovered until it is"
	} else {
		format ["no sidecar answers on port %1, so nothing is recovered until ""winch serve"" runs", winch_port]
	}) call winch_fnc_say;
};

winch_fnc_readAnswers = {
	private ["_answers", "_answer"];
	while {["p", ""] call winch_fnc_call} do {};
	_answers = winch_answers;
	winch_answers = [];
	{
		_answer = call compile _x;
		switch (_answer select 0) do {
			case "frame": {_answer call winch_fnc_takeAnswer};
			case "world": {_answer call winch_fnc_linkUp};
			case "roads": {winch_surveyHeard = true};
			case "error": {("the sidecar refused " + (_answer select 1)) call winch_fnc_complain};
		};
	} forEach _answers;
};

// Is given whether a frame is due.
winch_fnc_serve = {
	if (winch_state == 2) then {call winch_fnc_readAnswers};
	if (winch_state < 2 || {winch_townsChanged}) then {
		call winch_fnc_linkDown;
		if (winch_state < 2) then {call winch_fnc_connect};
		if (winch_state > 0) then {call winch_fnc_sendWorld};
	};
	call winch_fnc_readInbox;
	call winch_fnc_sweep;
	if (!(winch_link select 0)) exitWith {};
	if (!_this) exitWith {call winch_fnc_survey};
	call winch_fnc_sendFrame;
	sleep 0.01; // until the game's next frame, by when the answer is there
	call winch_fnc_readAnswers;
};
