// The rows of the players and their vehicles, which the server samples itself.

winch_players = [];

// The row of a vehicle that a player has.
winch_fnc_playersVehicle = {
	private "_row";
	_row = [_this, false] call winch_fnc_vehicleRow;
	_row set [VEHICLE_ID, _this call winch_fnc_idOf];
	_row set [VEHICLE_NAME, toArray getText (configFile >> "CfgVehicles" >> typeOf _this >> "displayName")];
	_row set [VEHICLE_MACHINE, _this call winch_fnc_machineOf];
	_row
};

// The rows of a player's and his group's vehicles. They are only looked at every three seconds.
winch_fnc_playersVehicles = {
	private ["_vehicles", "_rows"];
	if (time < (_this getVariable ["winch_vehiclesDue", 0])) exitWith {_this getVariable "winch_vehicles"};
	_vehicles = [];
	{if (vehicle _x != _x && {!(vehicle _x in _vehicles)}) then {_vehicles set [count _vehicles, vehicle _x]}} forEach units group _this;
	_rows = [];
	{if (!(_x call winch_fnc_isExcluded)) then {_rows set [count _rows, _x call winch_fnc_playersVehicle]}} forEach _vehicles;
	_this setVariable ["winch_vehicles", _rows];
	// The time is partly random, so that all players do not fall due together.
	_this setVariable ["winch_vehiclesDue", time + 2 + random 1];
	_rows
};

winch_fnc_playerRows = {
	private ["_rows", "_units", "_name", "_machine"];
	_units = call winch_fnc_playerUnits;
	// The dead may not be in that list, and still count.
	_units = _units + (winch_players - _units);
	winch_players = [];
	_rows = [];
	{
		if (isPlayer _x && {_x call winch_fnc_isPerson}) then {
			winch_players set [count winch_players, _x];
			_name = _x call winch_fnc_machineOf;
			_machine = _name call winch_fnc_machine;
			if (count _machine == 0) then {_machine = [_x, 0, "", []]};
			_rows set [count _rows, [_name, getPos vehicle _x, !alive _x, _x call winch_fnc_playersVehicles, _machine select MACHINE_LANGUAGE, _name]];
			// Zeus's camera sees what a player there would.
			if ((_machine select MACHINE_CAMERA) call winch_fnc_isPosition) then {
				_rows set [count _rows, [_name + ".camera", _machine select MACHINE_CAMERA, false, []]];
			};
		};
	} forEach _units;
	_rows
};
