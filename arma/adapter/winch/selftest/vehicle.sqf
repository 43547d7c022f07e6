// Makes the self-test's car: locked, with a commander over its driver, on a road away from players. _car is objNull if it cannot.

// The classes of a car and of its crew.
_kit = [];
{if (isClass (configFile >> "CfgVehicles" >> (_x select FIRST))) exitWith {_kit = _x}} forEach [
	["B_MRAP_01_hmg_F", "B_Soldier_F"], ["HMMWV_M1151_M2_DES_EP1", "US_Soldier_EP1"], ["HMMWV_M2", "USMC_Soldier"]
];
if (_class != "" && {count _kit > 0}) then {_kit set [FIRST, _class]};

_start = [];
_far = [];
{
	if (count _start > 0) exitWith {};
	_spot = getPos _x;
	if (!surfaceIsWater _spot && {!([_spot] call winch_fnc_isSeen)}) then {
		{if (_spot distance getPos _x > 600 && {!surfaceIsWater getPos _x}) exitWith {_far = getPos _x}} forEach (_spot nearRoads 800);
		if (count _far > 0) then {_start = _spot};
	};
} forEach ((_where nearRoads 100) + (_where nearRoads 3000));

_newCar = {createVehicle [_kit select FIRST, _start, [], 0, "NONE"]};
_addMan = {
	private "_unit";
	_unit = _group createUnit [_kit select SECOND, _start, [], 0, "NONE"];
	_unit setCaptive true;
	_unit
};
// [metres ahead of the car, metres to its right]: that point.
_ahead = {
	private "_point";
	_point = ([getPos _car, getDir _car] + _this) call winch_fnc_offset;
	_point set [Z, 0];
	_point
};
_speed = {(velocity _car select X) * sin getDir _car + (velocity _car select Y) * cos getDir _car};
// What the functions of course.sqf take, up to date.
_course = {[_group, _car, [_group, _car] call winch_fnc_updateCourse]};

_car = objNull;
if (count _kit > 0 && {count _start > 0}) then {
	createCenter west;
	_group = createGroup west;
	[[_group], "tested"] call winch_fnc_setFlag;
	_car = call _newCar;
	_man = call _addMan;
	_man moveInCommander _car;
	if (vehicle _man == _man) then {_man moveInGunner _car};
	if (vehicle _man == _man) then {_man moveInCargo _car};
	_man = call _addMan;
	_man assignAsDriver _car;
	_man moveInDriver _car;
	_man = call _addMan;
	_man assignAsCargo _car;
	_man moveInCargo _car;
	_car lock true;
	_car call winch_fnc_addListeners;
	_group setBehaviour "CARELESS";
};
