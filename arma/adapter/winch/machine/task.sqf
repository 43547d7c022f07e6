// The commands about a group's task: order, gear, release, recycle and replan.

winch_fnc_doOrder = {
	private ["_group", "_target", "_route", "_waypoint"];
	_group = _this select 1;
	_target = _this select 2;
	_route = _this select 3;

	{
		if (count (_x call winch_fnc_moveOf) > 0) then {
			_x call winch_fnc_forgetMove;
			driver _x doFollow leader _group;
		};
	} forEach (_group call winch_fnc_agentsOf);
	for "_i" from count waypoints _group - 1 to 0 step -1 do {deleteWaypoint [_group, _i]};
	{
		_waypoint = _group addWaypoint [_x, 0];
		_waypoint setWaypointType "MOVE";
		_waypoint setWaypointCompletionRadius 40;
		if (_forEachIndex == 0) then {_group setCurrentWaypoint _waypoint};
	} forEach (_route + [_target]);
	_group call winch_fnc_newCourse;
	(count waypoints _group > count _route) call winch_fnc_effect
};

winch_fnc_doGear = {
	private ["_group", "_speedMode"];
	_group = _this select 1;
	_speedMode = _this select 2;

	_group setSpeedMode _speedMode;
	(speedMode _group == _speedMode) call winch_fnc_effect
};

// The mission's own waypoints are not winch's to end, so in mode "waypoint" only the hook can release a group.
winch_fnc_doRelease = {
	private ["_group", "_missionSteers"];
	_group = _this select 1;

	_missionSteers = (_group call winch_fnc_modeOf) == "waypoint";
	if ("pinned" in (_group call winch_fnc_flagsOf)) exitWith {"pinned"};
	if (!_missionSteers) then {[_group, "towns"] call winch_fnc_task};
	if (["winch_onRelease", _group] call winch_fnc_runHook || {!_missionSteers}) then {""} else {"no hook"}
};

// [hook's name, group]: whether it was run. A hook is spawned, so that its sleeps and its errors are its own.
winch_fnc_runHook = {
	private ["_name", "_group", "_hook"];
	_name = _this select 0;
	_group = _this select 1;

	// It is read first, so that one which is broadcast after the check is not the one that runs.
	_hook = missionNamespace getVariable _name;
	if (isNil "_hook" || {parsingNamespace getVariable "winch_hooksOff"}) exitWith {false};
	[_group] spawn _hook;
	true
};

winch_fnc_doRecycle = {
	private "_group";
	_group = _this select 1;

	if (["winch_onRecycle", _group] call winch_fnc_runHook) then {""} else {"no hook"}
};

// Has the driver of a vehicle, or a leader on foot, take up his own task afresh.
winch_fnc_replan = {
	private ["_group", "_missionGoal", "_course"];
	_group = group driver _this;
	_missionGoal = _this call winch_fnc_missionGoal;
	_this call winch_fnc_forgetMove;
	if (count _missionGoal > 0) exitWith {driver _this doMove _missionGoal};
	driver _this doFollow leader _group;
	if (_this != (_group call winch_fnc_agentsOf select FIRST)) exitWith {};
	_course = _group call winch_fnc_freshCourse;
	// A waypoint that has been reached would start its wait or its search all over.
	if ((_course select COURSE_TYPE) != "" && {!(_course select COURSE_REACHED)}) then {_group call winch_fnc_resumeCourse};
	_group call winch_fnc_guardCourse;
	_group spawn winch_fnc_restoreCourse;
};

// A vehicle that is getting along is left to it, unless it is driving away from a dropped waypoint.
winch_fnc_doReplan = {
	private ["_command", "_group", "_agents", "_dropped", "_replanned"];
	_command = _this select 0;
	_group = _this select 1;

	_agents = _group call winch_fnc_agentsOf;
	_dropped = _group call winch_fnc_freshCourse call winch_fnc_isDropped;
	_replanned = [];
	{
		if (_x call winch_fnc_hasDriver && {!(_x call winch_fnc_isStanding)} && {!(_x call winch_fnc_isBeingTowed)}) then {
			if (count _agents > 1 && {!_dropped} && {abs speed _x > 5 * STANDING_SPEED}) exitWith {};
			_x call winch_fnc_replan;
			_replanned set [count _replanned, _x];
		};
	} forEach _agents;
	if (count _replanned == 0) exitWith {"no effect"};
	[_command, 15, {
		{abs speed _x > STANDING_SPEED || {!(_x call winch_fnc_isReady)} || {_x call winch_fnc_isOutOfFormation}} count _this > 0
	}, _replanned] spawn winch_fnc_awaitEffect;
	""
};
