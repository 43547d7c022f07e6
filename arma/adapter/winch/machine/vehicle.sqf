// What can be told of one vehicle. Most of it also takes a man on foot, who is his own driver.

// Arma 2 cannot read attachTo, disableAI, forceSpeed or the damage of a part. arma3.sqf replaces these.
winch_fnc_isTowed = {false};
winch_fnc_isDisabled = {false};
winch_fnc_partDamage = {0};

winch_fnc_isLand = {_this isKindOf "LandVehicle" && {!(_this isKindOf "StaticWeapon")}};

winch_fnc_isUpright = {(vectorUp _this select Z) > 0.5};

// surfaceIsWater is true on a bridge as well, and a vehicle that floats and moves is swimming.
winch_fnc_isWet = {
	surfaceIsWater getPosASL _this
	&& {(getPosASL _this select Z) < 1}
	&& {abs speed _this < STANDING_SPEED || {getNumber (configFile >> "CfgVehicles" >> typeOf _this >> "canFloat") == 0}}
};

// The height above the sea of the terrain or the bridge under it. getPos measures from whichever is there.
winch_fnc_surfaceUnder = {
	if (_this call winch_fnc_isWet) then {getTerrainHeightASL getPosASL _this} else {(getPosASL _this select Z) - (getPos _this select Z)}
};

// The damage of the hull, a vital part or a living crewman, whichever is most.
winch_fnc_worstDamage = {
	private "_worst";
	_worst = damage _this max (_this call winch_fnc_partDamage);
	{if (alive _x) then {_worst = _worst max damage _x}} forEach crew _this;
	_worst
};

// An unconscious man is alive. ACE keeps that state in a variable of its own.
winch_fnc_isConscious = {
	alive _this && {!(lifeState _this in ["UNCONSCIOUS", "INCAPACITATED"])} && {!(_this getVariable ["ACE_isUnconscious", false])}
};

winch_fnc_hasDriver = {driver _this call winch_fnc_isConscious};

// A vehicle is its driver's group's, or else that of whoever would take the wheel. It may be nobody's.
winch_fnc_groupOf = {
	private "_group";
	_group = grpNull;
	{if (alive _x) exitWith {_group = group _x}} forEach ([driver _this, assignedDriver _this] + crew _this);
	_group
};

// Whether it is in a person's hands, is being carried, or has been opted out.
winch_fnc_isOffLimits = {
	{isPlayer _x || {!isNil {_x getVariable "bis_fnc_moduleRemoteControl_owner"}}} count crew _this > 0
	|| {_this call winch_fnc_isTowed}
	|| {_this call winch_fnc_isExcluded}
};

// Whether it has been told to stand, or cannot do otherwise. The engine says nothing: a driver who finds no path leaves it off.
winch_fnc_isStanding = {
	private ["_driver", "_leader"];
	_driver = driver _this;
	if (!simulationEnabled _this) exitWith {true};
	// An overturned vehicle cannot move either, but that can be fixed.
	if (_driver != _this && {fuel _this == 0 || {!canMove _this && {_this call winch_fnc_isUpright}}}) exitWith {true};
	if (alive _driver) exitWith {stopped _driver || {currentCommand _this == "STOP"} || {_this call winch_fnc_isDisabled}};
	_leader = leader (_this call winch_fnc_groupOf);
	alive _leader && {vehicle _leader == _leader} && {_leader call winch_fnc_isStanding}
};

// [planning modes, vehicle]: where its commander, or else its driver, is going in one of those modes, or [].
winch_fnc_destination = {
	private ["_modes", "_vehicle", "_to", "_plan"];
	_modes = _this select 0;
	_vehicle = _this select 1;

	_to = [];
	{
		_plan = expectedDestination _x;
		if (count _plan > 0 && {(_plan select PLAN_MODE) in _modes}) exitWith {_to = _plan select PLAN_POS};
	} forEach [effectiveCommander _vehicle, driver _vehicle];
	_to
};

// Where it is going on its own account, and not in formation, or [].
winch_fnc_ownDestination = {[["LEADER PLANNED", "LEADER DIRECT", "VEHICLE PLANNED"], _this] call winch_fnc_destination};

// Whether its crew has carried out every order, or has given them up. Only the man who commands it ever shows as busy.
winch_fnc_isReady = {{!unitReady _x} count crew _this == 0};

// Whether a follower is far from his place in the formation. He may have no plan to get there.
winch_fnc_isOutOfFormation = {
	private "_place";
	_place = [["FORMATION PLANNED", "DoNotPlanFormation"], _this] call winch_fnc_destination;
	count _place > 0 && {_this distance _place > 30} && {_this distance vehicle leader driver _this > 30}
};
