// What never changes about a class of vehicle, above all its size.
//
// The game's bounding box is generous: it takes in aerials, mirrors and a gun's barrel. A hull of
// that size would fit through no gate, so the first vehicle of each class is measured with rays.

// The most that is taken off each side of the box, in case the wheels stop no rays, and off each end.
#define MAX_TRIM_SIDE 0.6
#define MAX_TRIM_END 2.4

#define NOSE 0
#define TAIL 1
#define RIGHT_SIDE 2
#define LEFT_SIDE 3

// arma3.sqf replaces this.
winch_fnc_boxOf = {boundingBox _this};

// [vehicle, degrees from its nose, metres]: whether the hull reaches that far out in that direction.
winch_fnc_reaches = {
	private ["_vehicle", "_dir", "_metres", "_from", "_to"];
	_vehicle = _this select 0;
	_dir = getDir _vehicle + (_this select 1);
	_metres = _this select 2;

	{
		_from = [getPosASL _vehicle, _dir, _metres, -8] call winch_fnc_offset;
		_to = [getPosASL _vehicle, _dir, _metres, 8] call winch_fnc_offset;
		_from set [Z, (_from select Z) + _x];
		_to set [Z, (_to select Z) + _x];
		_vehicle in ([_from, _to, objNull] call winch_fnc_objectsAlong)
	} count [0.6, 1.1] > 0
};

// [vehicle, degrees from its nose, how far the box reaches, the most to take off]: how far the hull does.
winch_fnc_trim = {
	private ["_vehicle", "_angle", "_outer", "_inner", "_middle"];
	_vehicle = _this select 0;
	_angle = _this select 1;
	_outer = _this select 2;
	_inner = (_outer - (_this select 3)) max (_outer / 2);

	if (!([_vehicle, _angle, 0] call winch_fnc_reaches)) exitWith {_outer};
	while {_outer - _inner > 0.08} do {
		_middle = (_inner + _outer) / 2;
		// isNil runs its code in one go, so the vehicle cannot drive on between the reading of its position and the rays.
		isNil {if ([_vehicle, _angle, _middle] call winch_fnc_reaches) then {_inner = _middle} else {_outer = _middle}};
	};
	_outer
};

// [vehicle, whether to measure it]: [length, width] about its position.
winch_fnc_measure = {
	private ["_vehicle", "_withRays", "_box", "_reach"];
	_vehicle = _this select 0;
	_withRays = _this select 1;

	_box = _vehicle call winch_fnc_boxOf;
	// [degrees from the nose, the box's reach, the most to take off], for the nose, the tail and the sides.
	_reach = [
		[0, _box select SECOND select Y, MAX_TRIM_END], [180, -(_box select FIRST select Y), MAX_TRIM_END],
		[90, _box select SECOND select X, MAX_TRIM_SIDE], [270, -(_box select FIRST select X), MAX_TRIM_SIDE]
	];
	{_reach set [_forEachIndex, if (_withRays) then {([_vehicle] + _x) call winch_fnc_trim} else {_x select SECOND}]} forEach _reach;
	[2 * ((_reach select NOSE) max (_reach select TAIL)) max 1 min 30, 2 * ((_reach select RIGHT_SIDE) max (_reach select LEFT_SIDE)) max 0.5 min 10]
};

// [class, kind, [length, width], the distance at which its driver takes a point for reached].
winch_fnc_factsOf = {
	private ["_facts", "_kind", "_land", "_level"];
	_facts = missionNamespace getVariable ("winch_facts_" + typeOf _this);
	if (!isNil "_facts") exitWith {_facts};
	_kind = "other";
	{if (_this isKindOf _x) exitWith {_kind = toLower _x}} forEach ["Motorcycle", "Car", "Tank", "Air", "Ship"];
	_land = _this call winch_fnc_isLand;
	// The rays are level, so a hull that is not goes by its box for now.
	_level = (vectorUp _this select Z) > 0.985;
	_facts = [typeOf _this, _kind, [_this, _land && {_level}] call winch_fnc_measure, getNumber (configFile >> "CfgVehicles" >> typeOf _this >> "precision")];
	if (!isNull _this && {_level || {!_land}}) then {missionNamespace setVariable ["winch_facts_" + typeOf _this, _facts]};
	_facts
};

winch_fnc_sizeOf = {_this call winch_fnc_factsOf select FACTS_SIZE};
