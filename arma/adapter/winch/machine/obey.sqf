// Carries out the protocol's commands. Nothing that arrives is compiled or called: it only picks a case below.
//
// The function of a command is given [command, subject, arguments...], and returns why it
// refuses, or "". If the effect takes time to show, the refusal may follow later.

// The object whose machine must run a command. A vehicle with no driver may be local elsewhere than its crew.
winch_fnc_anchorOf = {
	private "_subject";
	_subject = _this select COMMAND_SUBJECT;
	if (typeName _subject == "GROUP" || {(_this select COMMAND_DO) == "swap_driver"}) then {leader (_subject call winch_fnc_groupFor)} else {_subject}
};

// [command, why]: tells the sidecar that a command was not carried out, or had no effect.
winch_fnc_refuse = {["winch_refusal", _this] call winch_fnc_toServer};

// Is given whether a command has had its effect, and returns what the command's function should.
winch_fnc_effect = {if (_this) then {""} else {"no effect"}};

// [command, seconds, condition, its argument]: refuses the command unless the condition comes true in that time.
// It must be spawned. If the scheduler lets it look too seldom, it may have missed the effect, and says nothing.
winch_fnc_awaitEffect = {
	private ["_command", "_seconds", "_condition", "_argument", "_until", "_lookedAt", "_unknown"];
	_command = _this select 0;
	_seconds = _this select 1;
	_condition = _this select 2;
	_argument = _this select 3;

	_until = time + _seconds;
	_lookedAt = time;
	_unknown = false;
	while {!(_argument call _condition)} do {
		_unknown = _unknown || {time - _lookedAt > _seconds / 3} || {!local (_command call winch_fnc_anchorOf)};
		_lookedAt = time;
		if (_unknown) exitWith {};
		if (time > _until) exitWith {[_command, "no effect"] call winch_fnc_refuse};
		sleep 0.1;
	};
};

// Why a command may not run on its subject as things are, or "".
winch_fnc_checkCommand = {
	private ["_do", "_subject", "_why"];
	_do = _this select COMMAND_DO;
	_subject = _this select COMMAND_SUBJECT;

	// A tow can always be stopped.
	if (_do == "stop" && {_subject call winch_fnc_isBeingTowed}) exitWith {""};
	if (winch_link select LINK_PAUSED && {!(_do in ["probe", "notify"])}) exitWith {"paused"};
	if (_do in ["order", "gear"] && {(_subject call winch_fnc_modeOf) == "waypoint"}) exitWith {"the mission steers"};
	if (_do in ["stop", "reverse", "hop", "place", "tow"] && {{alive _x} count crew (_this call winch_fnc_anchorOf) == 0}) exitWith {"empty"};
	_why = if (_do in ["reverse", "hop", "place", "tow"]) then {_this call winch_fnc_anchorOf call winch_fnc_checkNews} else {""};
	if (_why != "") exitWith {_why};
	if (_do in ["order", "release", "recycle", "gear", "regroup"]) exitWith {_subject call winch_fnc_checkWatched};
	if (_do in ["detour", "remount", "swap_driver", "stop", "reverse", "back_off", "hop", "place", "replan", "tow"]) exitWith {_subject call winch_fnc_checkMoving};
	""
};

// [command, this machine's time after which it is late]: "" if it was carried out, or else why not.
winch_fnc_obey = {
	private ["_command", "_deadline", "_anchor", "_why", "_function"];
	_command = _this select 0;
	_deadline = _this select 1;

	_anchor = _command call winch_fnc_anchorOf;
	if (isNull _anchor) exitWith {"gone"};
	if (!local _anchor) exitWith {"not local"};
	_why = _command call winch_fnc_checkCommand;
	if (time > _deadline) then {_why = "late"};
	if (_why != "") exitWith {_why};

	_function = switch (_command select COMMAND_DO) do {
		case "order": {winch_fnc_doOrder};
		case "release": {winch_fnc_doRelease};
		case "recycle": {winch_fnc_doRecycle};
		case "gear": {winch_fnc_doGear};
		case "replan": {winch_fnc_doReplan};
		case "detour": {winch_fnc_doDetour};
		case "back_off": {winch_fnc_doBackOff};
		case "remount": {winch_fnc_doRemount};
		case "regroup": {winch_fnc_doRegroup};
		case "swap_driver": {winch_fnc_doSwapDriver};
		case "stop": {winch_fnc_doStop};
		case "reverse": {winch_fnc_doReverse};
		case "hop": {winch_fnc_doHop};
		case "place": {winch_fnc_doPlace};
		case "right": {winch_fnc_doRight};
		case "probe": {winch_fnc_doProbe};
		case "tow": {winch_fnc_doTow};
		case "notify": {winch_fnc_doNotify};
		default {{"unknown command"}};
	};
	([_command, _command select COMMAND_SUBJECT] + (_command select COMMAND_ARGUMENTS)) call _function
};
