// Written by winch install, which replaces it. Your part is settings.sqf. Checksum e8157939
// The server's end of the network: what comes from the machines, and the way of commands and log lines to them.

// Event handlers only add to it, and the server's loop does the work.
winch_inbox = [];

// [variable, message, whether it came from a client]
winch_fnc_receive = {
	if (count winch_inbox < 2000) then {winch_inbox set [count winch_inbox, [_this select 0, _this select 1, time, count _this == 2]]};
};

{
	_x addPublicVariableEventHandler {[_this select 0, _this select 1, true] call winch_fnc_receive};
} forEach ["winch_report", "winch_refusal", "winch_flip"];

winch_fnc_readInbox = {
	private ["_inbox", "_message"];
	_inbox = winch_inbox;
	winch_inbox = [];
	if (!(winch_link select 0)) exitWith {};
	{
		_message = _x select 1;
		switch (toLower (_x select 0)) do {
			case "winch_report": {[_message, _x select 2, _x select 3] call winch_fnc_takeReport};
			case "winch_refusal": {_message call winch_fnc_takeRefusal};
			case "winch_flip": {if (count winch_flips < 20) then {winch_flips set [count winch_flips, _message]}};
		};
	} forEach _inbox;
};

// [command, why]. One whose object has moved to another machine on the way follows it.
winch_fnc_takeRefusal = {
	private "_command";
	_command = _this select 0;
	if ((_this select 1) == "not local" && {(_command select 5) < 3}) exitWith {
		_command set [5, (_command select 5) + 1];
		_command call winch_fnc_route;
	};
	// The log says that a recovery fired, and these reasons would spoil every one.
	if ((_this select 1) in ["late", "its machine has not reported"]) then {
		format ["%1 was dropped: %2. If that goes on, see COMMAND_VALID_SECS and the server's load", _command select 1, _this select 1] call winch_fnc_complain;
	};
	winch_refused set [count winch_refused, [toArray (_command select 0), toArray (_this select 1)]];
};

// Has a command run where its object is local now.
winch_fnc_route = {
	private ["_anchor", "_why", "_said"];
	_anchor = _this call winch_fnc_anchorOf;
	_why = "";
	if (isNull _anchor || {local _anchor}) then {
		_why = [_this, _this select 2] call winch_fnc_obey;
	} else {
		_said = _anchor call winch_fnc_machineOf call winch_fnc_machine;
		if (count _said == 0) exitWith {_why = "its machine has not reported"};
		winch_command = [_this, (_this select 2) + (_said select 1)];
		owner _anchor publicVariableClient "winch_command";
	};
	if (_why != "") then {[_this, _why] call winch_fnc_takeRefusal};
};

// The player of a machine, or objNull if it has left.
winch_fnc_playerAt = {
	private "_said";
	_said = _this call winch_fnc_machine;
	if (count _said > 0 && {isPlayer (_said select 0)}) then {_said select 0} else {objNull}
};

// The sidecar's answer to a frame: ["frame", t, commands, log].
winch_fnc_takeAnswer = {
	private ["_unit", "_subject"];
	{
		// The lines of a client that has left go to the server's log.
		_unit = (_x select 0) call winch_fnc_playerAt;
		if (isNull _unit || {local _unit}) then {
			diag_log (_x select 1);
		} else {
			winch_lines = [_x select 1];
			owner _unit publicVariableClient "winch_lines";
		};
	} forEach (_this select 3);
	{
		_subject = if ((_x select 4) == "player") then {(_x select 5) call winch_fnc_playerAt} else {(_x select 5) call winch_fnc_thing};
		[_x select 0, _x select 1, if ((_x select 3) > 0) then {_x select 3} else {1e9}, _subject, _x select 6, 0] call winch_fnc_route;
	} forEach (_this select 2);
};
