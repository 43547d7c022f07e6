// Keeps the newest row of each team, as the machines report them.
//
// A report is taken at once, in its event handler, and each row only replaces the group's last. The
// work of turning a row into text is done when a frame is due, so a busy server never has a backlog.

// A team's sample.
#define SAMPLE_ROW 0
#define SAMPLE_MACHINE 1
#define SAMPLE_SEEN 2
#define SAMPLE_TEXT 3

// A team that has not been heard of for this many seconds is left out.
#define MAX_SAMPLE_AGE 60
// Handing over the rows in parts keeps each string short, and so the joining cheap.
#define ROWS_IN_PART 16

winch_groups = [];

// A time in parts, since a number is printed with six digits.
winch_fnc_parts = {[_this - _this % 1000, _this % 1000]};

// [report, whether it came from a client]
winch_fnc_takeReport = {
	private ["_report", "_fromClient", "_unit", "_machine", "_ahead", "_group", "_seen", "_last"];
	_report = _this select 0;
	_fromClient = _this select 1;

	_unit = _report select REPORT_PLAYER;
	if (_fromClient && {isNull _unit || {local _unit}}) exitWith {}; // the client has left
	_machine = if (_fromClient) then {_unit call winch_fnc_machineOf} else {"server"};
	// Time spent on the way counts against the client, so that a command is never taken for earlier than it is.
	_ahead = if (_fromClient) then {(_report select REPORT_TIME) - time} else {0};
	missionNamespace setVariable ["winch_machine_" + _machine, [_unit, _ahead, toArray (_report select REPORT_LANGUAGE), _report select REPORT_CAMERA]];
	if (!(_report select REPORT_HAS_SCREEN) && {_unit call winch_fnc_isPerson}) then {_unit setVariable ["winch_headless", true, true]};
	{
		_group = _x select TEAM_ID;
		_seen = if (count _x == 1) then {-NEVER} else {(_x select TEAM_SEEN) - _ahead};
		_last = _group getVariable "winch_sample";
		// A machine that has lost the group may be heard after the one that got it.
		if (!isNull _group && {isNil "_last" || {count _x == 1} || {_seen >= (_last select SAMPLE_SEEN)}}) then {
			_group setVariable ["winch_sample", [_x, _machine, _seen, ""]];
			if (!(_group in winch_groups)) then {winch_groups set [count winch_groups, _group]};
		};
	} forEach (_report select REPORT_ROWS);
};

// The text of a sample's row, with the ids in the places of the objects. It is "" if a vehicle was deleted on the way.
winch_fnc_rowText = {
	private ["_row", "_whole", "_leader"];
	_row = _this select SAMPLE_ROW;
	_whole = true;
	{
		if (isNull (_x select VEHICLE_ID)) exitWith {_whole = false};
		_x set [VEHICLE_ID, (_x select VEHICLE_ID) call winch_fnc_idOf];
	} forEach (_row select TEAM_VEHICLES);
	if (!_whole) exitWith {""};
	_leader = _row select TEAM_LEADER;
	_leader set [LEADER_VEHICLE, if (_leader select LEADER_VEHICLE) then {_row select TEAM_VEHICLES select FIRST select VEHICLE_ID} else {""}];
	_row set [TEAM_ID, (_row select TEAM_ID) call winch_fnc_idOf];
	_row set [TEAM_MACHINE, _this select SAMPLE_MACHINE];
	_row set [TEAM_SEEN, (_this select SAMPLE_SEEN) call winch_fnc_parts];
	_row set [TEAM_TARGET, if ((_row select TEAM_TARGET) in winch_townNames) then {toArray (_row select TEAM_TARGET)} else {""}];
	str _row
};

// The rows of all teams as text, in parts that are to be joined as they are.
winch_fnc_teamParts = {
	private ["_parts", "_part", "_rows", "_oldest", "_gone", "_sample"];
	_parts = [];
	_part = "";
	_rows = 0;
	_oldest = time - MAX_SAMPLE_AGE;
	_gone = [];
	{
		winch_workingOn = _x;
		_sample = _x getVariable "winch_sample";
		if (alive leader _x && {(_sample select SAMPLE_SEEN) > _oldest}) then {
			if ((_sample select SAMPLE_TEXT) == "") then {_sample set [SAMPLE_TEXT, _sample call winch_fnc_rowText]};
			if ((_sample select SAMPLE_TEXT) == "") exitWith {_gone set [count _gone, _x]};
			_part = if (_rows > 0) then {_part + "," + (_sample select SAMPLE_TEXT)} else {_sample select SAMPLE_TEXT};
			_rows = _rows + 1;
			if (_rows % ROWS_IN_PART > 0) exitWith {};
			_parts set [count _parts, _part];
			_part = "";
		} else {
			_gone set [count _gone, _x];
		};
	} forEach (winch_groups - winch_faultyGroups);
	winch_workingOn = grpNull;
	// A group that is reported meanwhile may be lost from the list here, until its next report.
	if (count _gone > 0) then {winch_groups = winch_groups - _gone};
	_parts + [_part]
};
