// Keeps the link with the sidecar, and runs the server's part of each tick.

// The seconds between frames, less a little since ticks do not divide a second.
#define FRAME_PERIOD 0.9
// The most seconds between two samples of a moving group, which is what a standing one has.
#define MAX_PACE 5
// The most seconds between two turns of the survey.
#define SURVEY_PERIOD 15

// When the link was found down, and whether the log has been told.
winch_downSince = 0;
winch_downTold = false;
winch_nextTry = 0;
winch_frameSentAt = -NEVER;
winch_surveyedAt = 0;

// [index, value]: changes one item of winch_link on every machine.
winch_fnc_publishLink = {
	winch_link set _this;
	publicVariable "winch_link";
};

// Is given the seconds that a round of the server's loop takes. Clients need not sample more often than that.
winch_fnc_setPace = {
	private ["_old", "_pace"];
	_old = winch_link select LINK_PACE;
	// It comes down by steps, since fewer samples are what has made the rounds shorter.
	_pace = (round _this) max (_old - 1) max 1 min MAX_PACE;
	if (_pace != _old) then {[LINK_PACE, _pace] call winch_fnc_publishLink};
};

winch_fnc_sendWorld = {
	private ["_towns", "_settings", "_value"];
	winch_townsChanged = false;
	winch_ownersChanged = false;
	winch_complaints = 0;
	// Any text that a person wrote goes as numbers, since Arma 2's str does not double quotes.
	_towns = [];
	winch_townNames = [];
	{
		_towns set [_forEachIndex, [toArray (_x select TOWN_NAME), _x select TOWN_POS, str (_x select TOWN_OWNER)]];
		winch_townNames set [_forEachIndex, _x select TOWN_NAME];
	} forEach winch_towns;
	_settings = [];
	{
		_value = _x select SECOND;
		_settings set [_forEachIndex, [toArray (_x select FIRST), if (typeName _value == "STRING") then {toArray _value} else {_value}]];
	} forEach winch_settings;
	["w", str [
		"world", toArray worldName, _towns, _settings, ["RECOVERY_PLAYER_R", "FLIP_TILT", "FLIP_REACH", "OBSERVE", "POLICY"],
		toArray (call winch_fnc_mapVersion), winch_can
	]] call winch_fnc_call;
};

// Takes the sidecar's answer to the world.
winch_fnc_linkUp = {
	winch_link set [LINK_PLAYER_RADIUS, _this select ANSWER_PLAYER_RADIUS];
	winch_link set [LINK_FLIP_TILT, _this select ANSWER_FLIP_TILT];
	winch_link set [LINK_FLIP_REACH, _this select ANSWER_FLIP_REACH];
	winch_link set [LINK_OBSERVE, _this select ANSWER_OBSERVE];
	[LINK_UP, true] call winch_fnc_publishLink;
	if (winch_announce) then {call winch_fnc_announce};
	winch_downTold = false;
	winch_surveying = false;
	if (_this select ANSWER_WANTS_ROADS) then {call winch_fnc_startSurvey};
	format [
		"linked to the sidecar, with policy %1%2", _this select ANSWER_POLICY, if (_this select ANSWER_OBSERVE) then {"; observing only"} else {""}
	] call winch_fnc_say;
};

winch_fnc_linkDown = {
	if (!(winch_link select LINK_UP)) exitWith {};
	[LINK_UP, false] call winch_fnc_publishLink;
	winch_downSince = time;
	winch_inbox = [];
	winch_outbox = [];
	winch_flips = [];
	winch_refused = [];
	winch_answeredProbes = [];
};

winch_fnc_connect = {
	if (time < winch_nextTry) exitWith {};
	["o", str winch_port] call winch_fnc_call;
	// The game may log each call to an extension that is not there.
	if (winch_state == STATE_NO_EXTENSION) then {winch_nextTry = time + 60};
	if (winch_state > STATE_NO_SIDECAR || {winch_downTold} || {winch_state == STATE_NO_SIDECAR && {time - winch_downSince < 5}}) exitWith {};
	winch_downTold = true;
	(if (winch_state == STATE_NO_EXTENSION) then {
		"the extension is not in @winch or beside the server's program, so nothing is recovered until it is"
	} else {
		"no sidecar answers, so nothing is recovered until one runs; ""winch doctor"" tells why"
	}) call winch_fnc_say;
};

winch_fnc_readAnswers = {
	private ["_answers", "_answer"];
	while {["p", ""] call winch_fnc_call} do {};
	_answers = parsingNamespace getVariable "winch_answers";
	parsingNamespace setVariable ["winch_answers", []];
	{
		_answer = call compile _x;
		switch (_answer select ANSWER_TYPE) do {
			case "frame": {_answer call winch_fnc_takeAnswer};
			case "world": {_answer call winch_fnc_linkUp};
			case "roads": {winch_surveyHeard = true};
			case "error": {("the sidecar refused " + (_answer select ANSWER_ERROR)) call winch_fnc_complain};
		};
	} forEach _answers;
};

winch_fnc_serve = {
	if (winch_state == STATE_LINKED) then {call winch_fnc_readAnswers};
	if (winch_state < STATE_LINKED || {winch_townsChanged}) then {
		call winch_fnc_linkDown;
		if (winch_state < STATE_LINKED) then {call winch_fnc_connect};
		if (winch_state > STATE_NO_SIDECAR) then {call winch_fnc_sendWorld};
	};
	call winch_fnc_sweep;
	if (!(winch_link select LINK_UP)) exitWith {};
	call winch_fnc_readInbox;
	// On a busy server every tick has a frame, and the survey gets only an occasional turn.
	if (time - winch_frameSentAt < FRAME_PERIOD || {time - winch_surveyedAt > SURVEY_PERIOD}) then {
		winch_surveyedAt = time;
		call winch_fnc_survey;
	};
	if (time - winch_frameSentAt < FRAME_PERIOD) exitWith {};
	winch_frameSentAt = time;
	call winch_fnc_sendFrame;
	sleep 0.01; // until the game's next frame, by when the answer is there
	call winch_fnc_readAnswers;
};
