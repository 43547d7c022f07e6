// The commands about a group's men: remount, regroup and swap_driver.

winch_fnc_menOnFoot = {
	private "_men";
	_men = [];
	{if (vehicle _x == _x && {_x call winch_fnc_isConscious}) then {_men set [count _men, _x]}} forEach units _this;
	_men
};

winch_fnc_doRemount = {
	private ["_command", "_group", "_vehicles", "_men"];
	_command = _this select 0;
	_group = _this select 1;

	_vehicles = _group call winch_fnc_vehiclesOf;
	_men = [];
	{
		if (assignedVehicle _x in _vehicles && {!(_x call winch_fnc_isSetDown)}) then {_men set [count _men, _x]};
	} forEach (_group call winch_fnc_menOnFoot);
	if (count _men == 0) exitWith {"nobody on foot"};
	_men orderGetIn true;
	[_command, 15, {{vehicle _x != _x || {currentCommand _x == "GET IN"}} count _this > 0}, _men] spawn winch_fnc_awaitEffect;
	""
};

winch_fnc_doRegroup = {
	private ["_command", "_group", "_men"];
	_command = _this select 0;
	_group = _this select 1;

	_men = _group call winch_fnc_menOnFoot;
	{_x doFollow leader _group} forEach _men;
	[_command, 6, {{currentCommand _x == "STOP"} count _this == 0}, _men] spawn winch_fnc_awaitEffect;
	""
};

// The crewman who is to take a vehicle's wheel, or objNull. The gunner is the last to be taken from his post.
winch_fnc_reliefDriver = {
	private ["_group", "_man"];
	_group = _this call winch_fnc_groupOf;
	_man = objNull;
	{
		if (_x call winch_fnc_isConscious && {group _x == _group} && {isNull _man || {_man == gunner _this}}) then {_man = _x};
	} forEach crew _this;
	_man
};

// Takes a man out of his vehicle. moveOut respects the lock, and does nothing for the dead in Arma 2.
winch_fnc_takeOut = {
	private ["_vehicle", "_lock", "_beside"];
	_vehicle = vehicle _this;
	_lock = locked _vehicle;
	_vehicle lock false;
	moveOut _this;
	_vehicle lock _lock;
	// The lock of a vehicle that is local elsewhere stays shut, but setPos takes no notice of it.
	_beside = (_vehicle call winch_fnc_sizeOf select SIZE_WIDTH) / 2 + 2;
	if (_this in crew _vehicle) then {_this setPos ([getPos _vehicle, getDir _vehicle, 0, -_beside] call winch_fnc_offset)};
};

// [vehicle, the new driver, the old]: seats whoever is outside, and returns whether the vehicle has its driver.
// A living man is not left lying by the wheels.
winch_fnc_seatDrivers = {
	private ["_vehicle", "_relief", "_old"];
	_vehicle = _this select 0;
	_relief = _this select 1;
	_old = _this select 2;

	if (vehicle _relief == _relief) then {_relief moveInDriver _vehicle};
	if (alive _old && {vehicle _old == _old}) then {
		_old assignAsCargo _vehicle;
		_old moveInCargo _vehicle;
		if (vehicle _old == _old) then {_old moveInCommander _vehicle};
		if (vehicle _old == _old) then {_old moveInGunner _vehicle};
	};
	_vehicle call winch_fnc_hasDriver
};

// moveInDriver does nothing to a man who is aboard, nor while a body has the seat.
winch_fnc_doSwapDriver = {
	private ["_command", "_vehicle", "_relief", "_old"];
	_command = _this select 0;
	_vehicle = _this select 1;

	if (_vehicle call winch_fnc_hasDriver) exitWith {"has a driver"};
	_relief = _vehicle call winch_fnc_reliefDriver;
	if (isNull _relief) exitWith {"no crew"};
	// Whoever steps out of a rolling vehicle is hurt.
	if (abs speed _vehicle > 2 * STANDING_SPEED) exitWith {"still rolling"};
	_old = driver _vehicle;
	// isNil runs its code in one go, so the lock is never left open.
	isNil {
		if (!isNull _old) then {_old call winch_fnc_takeOut};
		_relief call winch_fnc_takeOut;
		_relief assignAsDriver _vehicle;
	};
	if ([_vehicle, _relief, _old] call winch_fnc_seatDrivers) exitWith {""};
	// The game may take some frames to free a seat. Failing that, he walks to it.
	[_relief] orderGetIn true;
	[_command, 6, winch_fnc_seatDrivers, [_vehicle, _relief, _old]] spawn winch_fnc_awaitEffect;
	""
};
