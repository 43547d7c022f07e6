// Written by winch install, which replaces it. Your part is settings.sqf. Checksum eee102e8
// Puts the machines' reports together into frames. A team's row is kept as text until the next one comes.

// A team's record.
#define GROUP 0
#define TEXT 1
#define SEEN 2

winch_towns = [];
winch_townNames = [];
winch_townsChanged = false;
winch_ownersChanged = false;
winch_groups = [];
winch_records = [];
winch_players = [];
winch_flips = [];
winch_refused = [];

// A time in parts, since a number is printed with six digits.
winch_fnc_parts = {[_this - _this % 1000, _this % 1000]};

// Puts the id, class and kind in a vehicle's row, and returns the row.
winch_fnc_stamp = {
	private "_tag";
	_tag = (_this select 0) call winch_fnc_tagOf;
	_this set [0, _tag select 0];
	_this set [1, _tag select 1];
	_this set [2, _tag select 2];
	_this
};

// [team's row, machine, how far its clock is ahead]
winch_fnc_takeRow = {
	private ["_row", "_group", "_i", "_seen", "_leader"];
	_row = _this select 0;
	_group = _row select 0;
	_i = winch_groups find _group;
	if (count _row == 1) exitWith {if (_i >= 0) then {(winch_records select _i) set [SEEN, -1e6]}};
	_seen = (_row select 5) - (_this select 2);
	// What was deleted on the way has no name, and a machine that lost the group may be heard after the one that got it.
	if (isNull _group || {{isNull (_x select 0)} count (_row select 8) > 0} || {_i >= 0 && {_seen < (winch_records select _i select SEEN)}}) exitWith {};

	_row set [0, _group call winch_fnc_tagOf select 0];
	_row set [3, _this select 1];
	_row set [5, _seen call winch_fnc_parts];
	_row set [10, if ((_row select 10) in winch_townNames) then {toArray (_row select 10)} else {""}];
	_leader = _row select 7;
	_leader set [2, if (count (_row select 8) > 0 && {(_leader select 2) == (_row select 8 select 0 select 0)}) then {(_leader select 2) call winch_fnc_tagOf select 0} else {""}];
	{_x call winch_fnc_stamp} forEach (_row select 8);
	if (_i < 0) then {
		_i = count winch_groups;
		winch_groups set [_i, _group];
	};
	winch_records set [_i, [_group, str _row, _seen]];
};

// [[its player, its time, rows, has a screen, language], the server's time when it came, whether it is the server's own]
winch_fnc_takeReport = {
	private ["_report", "_unit", "_machine", "_ahead"];
	_report = _this select 0;
	_unit = _report select 0;
	if (!(_this select 2) && {isNull _unit || {local _unit}}) exitWith {}; // the client has left
	_machine = if (_this select 2) then {"server"} else {_unit call winch_fnc_machineOf};
	// Time spent on the way counts against the client, so that a command is never taken for earlier than it is.
	_ahead = if (_this select 2) then {0} else {(_report select 1) - (_this select 1)};
	missionNamespace setVariable ["winch_machine_" + _machine, [_unit, _ahead, toArray (_report select 4)]];
	if (!(_report select 3) && {_unit call winch_fnc_isPerson}) then {_unit setVariable ["winch_headless", true, true]};
	{[_x, _machine, _ahead] call winch_fnc_takeRow} forEach (_report select 2);
};

// The row of a vehicle that a player has, sampled here.
winch_fnc_playersVehicle = {
	([_this, false] call winch_fnc_vehicleRow call winch_fnc_stamp)
	+ [toArray getText (configFile >> "CfgVehicles" >> typeOf _this >> "displayName"), _this call winch_fnc_machineOf]
};

// The rows of a player's and his group's vehicles. They are only looked at every three seconds.
winch_fnc_playersVehicles = {
	private ["_kept", "_vehicles", "_rows"];
	_kept = _this getVariable "winch_vehicles";
	if (!isNil "_kept" && {time < (_kept select 0)}) exitWith {_kept select 1};
	_vehicles = [];
	{if (vehicle _x != _x && {!(vehicle _x in _vehicles)}) then {_vehicles set [count _vehicles, vehicle _x]}} forEach units group _this;
	_rows = [];
	{_rows set [_forEachIndex, _x call winch_fnc_playersVehicle]} forEach _vehicles;
	_this setVariable ["winch_vehicles", [time + 2 + random 1, _rows]]; // at random, so that all do not fall due together
	_rows
};

winch_fnc_playerRows = {
	private ["_rows", "_units", "_machine", "_said"];
	_units = playableUnits + switchableUnits;
	// The dead are in neither list, and still count.
	_units = _units + (winch_players - _units);
	winch_players = [];
	_rows = [];
	{
		if (isPlayer _x && {_x call winch_fnc_isPerson}) then {
			winch_players set [count winch_players, _x];
			_machine = _x call winch_fnc_machineOf;
			_said = _machine call winch_fnc_machine;
			_rows set [count _rows, [_machine, getPos vehicle _x, !alive _x, _x call winch_fnc_playersVehicles, if (count _said > 0) then {_said select 2} else {""}, _machine]];
		};
	} forEach _units;
	_rows
};

// The owners, flips and refusals that the sidecar has not had.
winch_fnc_news = {
	private ["_owners", "_flips", "_refused"];
	_owners = [];
	if (winch_ownersChanged) then {
		winch_ownersChanged = false;
		{if ((_x select 0) in winch_townNames) then {_owners set [count _owners, [toArray (_x select 0), str (_x select 2)]]}} forEach winch_towns;
	};
	_flips = [];
	{
		if (alive (_x select 1)) then {_flips set [count _flips, [(_x select 0) call winch_fnc_machineOf, (_x select 1) call winch_fnc_playersVehicle]]};
	} forEach winch_flips;
	_refused = winch_refused;
	winch_flips = [];
	winch_refused = [];
	[_owners, _flips, _refused]
};

winch_fnc_sendFrame = {
	private ["_text", "_records", "_oldest", "_news"];
	_text = format ["[""frame"",%1,[", time call winch_fnc_parts];
	_records = winch_records;
	_oldest = time - 60;
	winch_groups = [];
	winch_records = [];
	{
		if ((_x select SEEN) > _oldest && {alive leader (_x select GROUP)}) then {
			if (count winch_groups > 0) then {_text = _text + ","};
			_text = _text + (_x select TEXT);
			winch_groups set [count winch_groups, _x select GROUP];
			winch_records set [count winch_records, _x];
			// Handing over in parts keeps each string short, and so the joining cheap.
			if (count winch_groups % 16 == 0) then {
				["a", _text] call winch_fnc_call;
				_text = "";
			};
		};
	} forEach _records;
	_news = call winch_fnc_news;
	[
		// A newer frame may take the place of this one only if nothing would be lost with it.
		if ({count _x > 0} count _news > 0) then {"k"} else {"f"},
		_text + "]," + str (call winch_fnc_playerRows) + "," + str (_news select 0) + "," + str (_news select 1) + "," + str (_news select 2) + "]"
	] call winch_fnc_call;
};
