// The server's end of the network: what comes from the machines, and the way of commands and log lines to them.

#define MAX_INBOX 2000
#define MAX_FLIPS 20
// A command follows its object to another machine at most so many times.
#define MAX_HOPS 3

// Event handlers only add to the inbox, and the server's loop does the work.
winch_inbox = [];
// The commands of the last answers that are yet to be sent on. An error leaves them here for the next round.
winch_outbox = [];
winch_nextToSend = 0;

// [variable, message, whether it came from a client]
winch_fnc_receive = {
	private ["_variable", "_message", "_fromClient"];
	_variable = toLower (_this select 0);
	_message = _this select 1;
	_fromClient = _this select 2;

	if (!(winch_link select LINK_UP)) exitWith {};
	if (_variable == "winch_report") exitWith {[_message, _fromClient] call winch_fnc_takeReport};
	if (count winch_inbox < MAX_INBOX) then {winch_inbox set [count winch_inbox, [_variable, _message]]};
};

{
	_x addPublicVariableEventHandler {[_this select FIRST, _this select SECOND, true] call winch_fnc_receive};
} forEach ["winch_report", "winch_refusal", "winch_hits", "winch_flip"];

winch_fnc_readInbox = {
	private ["_inbox", "_message"];
	_inbox = winch_inbox;
	winch_inbox = [];
	{
		_message = _x select SECOND;
		switch (_x select FIRST) do {
			case "winch_refusal": {_message call winch_fnc_takeRefusal};
			case "winch_hits": {winch_answeredProbes set [count winch_answeredProbes, [toArray (_message select FIRST), _message select SECOND]]};
			case "winch_flip": {if (count winch_flips < MAX_FLIPS) then {winch_flips set [count winch_flips, _message]}};
		};
	} forEach _inbox;
};

// [command, why]. A command whose object has moved to another machine on the way follows it.
winch_fnc_takeRefusal = {
	private ["_command", "_why"];
	_command = _this select 0;
	_why = _this select 1;

	if (_why == "not local" && {(_command select COMMAND_HOPS) < MAX_HOPS}) exitWith {
		_command set [COMMAND_HOPS, (_command select COMMAND_HOPS) + 1];
		_command call winch_fnc_route;
	};
	// The log says that a recovery fired, and these reasons would spoil every one.
	if (_why in ["late", "its machine has not reported"]) then {
		format ["%1 was dropped: %2. If that goes on, see COMMAND_VALID_SECS and the server's load", _command select COMMAND_DO, _why] call winch_fnc_complain;
	};
	winch_refused set [count winch_refused, [toArray (_command select COMMAND_ID), toArray _why]];
};

// Has a command run where its object is local now.
winch_fnc_route = {
	private ["_anchor", "_why", "_machine"];
	_anchor = _this call winch_fnc_anchorOf;
	_why = "";
	if (isNull _anchor || {local _anchor}) then {
		_why = [_this, _this select COMMAND_UNTIL] call winch_fnc_obey;
	} else {
		_machine = _anchor call winch_fnc_machineOf call winch_fnc_machine;
		if (count _machine == 0) exitWith {_why = "its machine has not reported"};
		winch_command = [_this, (_this select COMMAND_UNTIL) + (_machine select MACHINE_CLOCK_AHEAD)];
		owner _anchor publicVariableClient "winch_command";
	};
	if (_why != "") then {[_this, _why] call winch_fnc_takeRefusal};
};

// The player of the machine of this name, or objNull if it has left.
winch_fnc_playerAt = {
	private "_machine";
	_machine = _this call winch_fnc_machine;
	if (count _machine > 0 && {isPlayer (_machine select MACHINE_PLAYER)}) then {_machine select MACHINE_PLAYER} else {objNull}
};

winch_fnc_emptyOutbox = {
	private ["_sent", "_id", "_subject", "_until"];
	while {winch_nextToSend < count winch_outbox} do {
		_sent = winch_outbox select winch_nextToSend;
		winch_nextToSend = winch_nextToSend + 1;
		_id = _sent select SENT_SUBJECT_ID;
		_subject = if ((_sent select SENT_SUBJECT_KIND) == "player") then {_id call winch_fnc_playerAt} else {_id call winch_fnc_thing};
		_until = if ((_sent select SENT_UNTIL) > 0) then {_sent select SENT_UNTIL} else {NEVER};
		winch_workingOn = _subject call winch_fnc_groupFor;
		[_sent select SENT_ID, _sent select SENT_DO, _until, _subject, _sent select SENT_ARGUMENTS, 0] call winch_fnc_route;
	};
	winch_workingOn = grpNull;
	winch_outbox = [];
	winch_nextToSend = 0;
};

// Takes the sidecar's answer to a frame. The commands go first, since they have deadlines.
winch_fnc_takeAnswer = {
	private "_unit";
	winch_outbox = winch_outbox + (_this select ANSWER_COMMANDS);
	call winch_fnc_emptyOutbox;
	{
		// The lines of a client that has left go to the server's log.
		_unit = (_x select LOG_MACHINE) call winch_fnc_playerAt;
		if (isNull _unit || {local _unit}) then {
			diag_log (_x select LOG_LINE);
		} else {
			winch_lines = [_x select LOG_LINE];
			owner _unit publicVariableClient "winch_lines";
		};
	} forEach (_this select ANSWER_LOG);
};
