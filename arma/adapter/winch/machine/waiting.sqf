// The good reasons that a group may have to halt on its way: a wait, or a fight.

// The seconds that a vehicle may stand after a man has got in or out, since the next may be on his way.
#define AFTER_BOARDING 10
// Men this many metres off may be boarding.
#define BOARDING_RADIUS 150
// The seconds after a shot for which a vehicle is under fire.
#define AFTER_SHOT 30
// A group that may not fight back is in combat with a known enemy this many metres off.
#define ENEMY_RADIUS 300

// Arma 2 cannot read limitSpeed, a waypoint's countdown or suppression. arma3.sqf replaces these.
winch_fnc_isSpeedLimited = {false};
winch_fnc_isCountingDown = {false};
winch_fnc_isSuppressed = {false};

// Notes on a vehicle when shots come near it and when men get in or out. That shows for other machines' men too.
winch_fnc_addListeners = {
	if (!isNil {_this getVariable "winch_shotAt"}) exitWith {};
	_this setVariable ["winch_shotAt", -NEVER];
	_this addEventHandler ["FiredNear", {(_this select FIRST) setVariable ["winch_shotAt", time]}];
	_this addEventHandler ["Hit", {
		private ["_vehicle", "_source"];
		_vehicle = _this select 0;
		_source = _this select 1;

		// A collision is a hit too, by the vehicle itself or by what touches it.
		if (!isNull _source && {_source distance _vehicle > 15}) then {_vehicle setVariable ["winch_shotAt", time]};
	}];
	if (driver _this == _this) exitWith {};
	{_this addEventHandler [_x, {(_this select FIRST) setVariable ["winch_boardedAt", time]}]} forEach ["GetIn", "GetOut"];
};

winch_fnc_isUnderFire = {time - (_this getVariable ["winch_shotAt", -NEVER]) < AFTER_SHOT || {_this call winch_fnc_isSuppressed}};

// [group, its vehicles or its leader]. Missions leave groups in COMBAT for hours, so that also takes
// an enemy. They make convoys CARELESS or STEALTH, which no fight changes.
winch_fnc_isInCombat = {
	private ["_group", "_agents", "_leader", "_behaviour", "_enemy"];
	_group = _this select 0;
	_agents = _this select 1;

	if ({_x call winch_fnc_isUnderFire} count _agents > 0) exitWith {true};
	_leader = leader _group;
	_behaviour = behaviour _leader;
	if (!(_behaviour in ["COMBAT", "CARELESS", "STEALTH"])) exitWith {false};
	_enemy = _leader findNearestEnemy getPos _leader;
	!isNull _enemy && {_behaviour == "COMBAT" || {_enemy distance _leader < ENEMY_RADIUS}}
};

winch_fnc_wasJustBoarded = {time - (_this getVariable ["winch_boardedAt", -NEVER]) < AFTER_BOARDING};

// Whether men of any group are getting into or out of a vehicle.
winch_fnc_isBoarding = {
	if (_this call winch_fnc_wasJustBoarded) exitWith {true};
	if ({currentCommand _x in ["GET IN", "GET OUT"]} count crew _this > 0) exitWith {true};
	// Another machine's man does not show his orders, but he can be seen to run.
	{
		alive _x && {vehicle _x == _x} && {_x distance _this < BOARDING_RADIUS}
		&& {if (local _x) then {currentCommand _x == "GET IN"} else {abs speed _x > STANDING_SPEED}}
	} count assignedCargo _this > 0
};

// [group, course]: whether it has reached a waypoint that keeps it there for a while.
winch_fnc_isHeldByWaypoint = {
	private ["_group", "_course", "_waypoint"];
	_group = _this select 0;
	_course = _this select 1;

	if (_group call winch_fnc_isCountingDown) exitWith {true};
	_waypoint = [_group, _course select COURSE_INDEX];
	_course select COURSE_REACHED && {(_course select COURSE_TYPE) != ""} && {
		(_course select COURSE_TYPE) in winch_boardingTypes
		|| {(waypointTimeout _waypoint select TIMEOUT_LONGEST) > 0}
		|| {!(toLower (waypointStatements _waypoint select FIRST) in ["", "true"])}
	}
};

// [group, its vehicles or its leader, course]. The game halts the whole group while any of its men gets in or out.
winch_fnc_isWaiting = {
	private ["_group", "_agents", "_course"];
	_group = _this select 0;
	_agents = _this select 1;
	_course = _this select 2;

	{abs speed _x < 2 * STANDING_SPEED && {_x call winch_fnc_isSpeedLimited || {_x call winch_fnc_isBoarding}}} count _agents > 0
	|| {
		abs speed (_agents select FIRST) < STANDING_SPEED
		&& {{currentCommand _x in ["GET IN", "GET OUT", "WAIT"]} count units _group > 0 || {[_group, _course] call winch_fnc_isHeldByWaypoint}}
	}
};
