// Move orders, for detour and back_off. One takes a driver through some points by doMove, and then back to his own task.
//
// The game ends a doMove at the class's precision, which for a car is 10 m short, and may then skip
// the group's waypoint. So the driver is aimed past each point, and given the next before he gets there.

// A point is reached within this many metres.
#define POINT_RADIUS 3
// The driver is aimed this many metres farther past a point than his precision.
#define AIM_MARGIN 5
// He has the grace to set off or turn round, and then must make this many metres a second.
#define GRACE 30
#define SLOWEST 3
// The seconds that the game may take to show a new destination.
#define SETTLE 3
// The seconds that a commander may take to pass an order to his driver.
#define RADIO 4

winch_movesStarted = 0;

// A driver may run into a wall on his way to a point.
winch_fnc_isFrail = {driver _this != _this && {_this call winch_fnc_worstDamage > MAX_DAMAGE}};

// The move order under way for a vehicle or a leader on foot, or [].
winch_fnc_moveOf = {
	private "_move";
	_move = _this getVariable "winch_move";
	if (isNil "_move" || {scriptDone (_move select MOVE_SCRIPT)}) then {[]} else {_move}
};

// Ends any move order, and leaves the driver to the caller.
winch_fnc_forgetMove = {_this setVariable ["winch_move", nil]};

// Whether a driver under a move order has since been sent elsewhere by the mission.
winch_fnc_isCalledAway = {
	private ["_to", "_group", "_known"];
	_to = _this call winch_fnc_ownDestination;
	_group = group driver _this;
	_known = (_this call winch_fnc_moveOf select MOVE_KNOWN_GOALS) + [waypointPosition [_group, currentWaypoint _group], _group call winch_fnc_courseOf select COURSE_POS];
	count _to > 0 && {{_x distance _to < 25} count _known == 0}
};

// The destination that the mission has given a driver apart from the waypoints, or [].
winch_fnc_missionGoal = {
	private ["_move", "_group", "_course", "_goal"];
	_move = _this call winch_fnc_moveOf;
	if (count _move > 0 && {!(_this call winch_fnc_isCalledAway)}) exitWith {_move select MOVE_MISSION_GOAL};
	_group = group driver _this;
	_course = _group call winch_fnc_courseOf;
	_goal = _this call winch_fnc_ownDestination;
	if (count _goal == 0 || {_this call winch_fnc_isReady} || {_course call winch_fnc_isDropped}) exitWith {[]};
	// A destination outlives the last waypoint.
	if ((_course select COURSE_TYPE) == "") exitWith {if (currentCommand _this == "MOVE") then {_goal} else {[]}};
	// So does the aim of a move order that has just ended.
	if (time < (_course select COURSE_GUARDED_UNTIL)) exitWith {[]};
	if ((_course select COURSE_TYPE) == "MOVE" && {_goal distance (_course select COURSE_POS) > NEARLY_THERE}) then {_goal} else {[]}
};

// [command, vehicle or leader, points, the agent to wait for or objNull]
winch_fnc_startMove = {
	private ["_agent", "_known", "_missionGoal", "_move"];
	_agent = _this select 1;

	_missionGoal = _agent call winch_fnc_missionGoal;
	_known = [];
	{if (count _x > 0) then {_known set [count _known, _x]}} forEach [_agent call winch_fnc_ownDestination, _missionGoal];
	_agent call winch_fnc_forgetTow;
	winch_movesStarted = winch_movesStarted + 1;
	_move = [0, _missionGoal, _known, 0, winch_movesStarted];
	// isNil runs its code in one go, so the script cannot start before its order is on the vehicle.
	isNil {
		_move set [MOVE_SCRIPT, (_this + [_move]) spawn winch_fnc_runMove];
		_agent setVariable ["winch_move", _move];
	};
};

// [agent, move]: whether no other order has taken the place of this one.
winch_fnc_isPresentMove = {
	private ["_agent", "_move", "_present"];
	_agent = _this select 0;
	_move = _this select 1;

	_present = _agent call winch_fnc_moveOf;
	count _present > 0 && {(_present select MOVE_NUMBER) == (_move select MOVE_NUMBER)}
};

// [agent, move]: whether the order is to go on.
winch_fnc_isMoveWanted = {
	private "_agent";
	_agent = _this select 0;

	_this call winch_fnc_isPresentMove
	&& {local _agent}
	&& {_agent call winch_fnc_hasDriver}
	&& {!(winch_link select LINK_PAUSED)}
	&& {!(_agent call winch_fnc_isFrail)}
	&& {(_agent call winch_fnc_checkMoving) == ""}
	&& {!(_agent call winch_fnc_isCalledAway)}
};

// [agent, move, point]: sends the driver past the point, and returns where to.
winch_fnc_aimPast = {
	private ["_agent", "_move", "_point", "_beyond", "_aim", "_known"];
	_agent = _this select 0;
	_move = _this select 1;
	_point = _this select 2;

	_beyond = (_agent call winch_fnc_factsOf select FACTS_PRECISION) + AIM_MARGIN;
	_aim = [_point, [getPos _agent, _point] call winch_fnc_bearing, _beyond, 0] call winch_fnc_offset;
	_known = _move select MOVE_KNOWN_GOALS;
	_known set [count _known, _aim];
	driver _agent doMove _aim;
	_aim
};

// [agent, position]: whether he is still on his way there. He may have stopped short, or been sent on to a waypoint by his leader.
winch_fnc_isHeadingFor = {
	private ["_agent", "_pos", "_to"];
	_agent = _this select 0;
	_pos = _this select 1;

	_to = _agent call winch_fnc_ownDestination;
	count _to > 0 && {_to distance _pos < 25} && {!(_agent call winch_fnc_isReady)}
};

// [agent, move, point]: drives to one point, and returns whether it got there.
winch_fnc_driveLeg = {
	private ["_agent", "_move", "_point", "_group", "_heading", "_until", "_aim", "_aimedAt", "_checkedAt", "_reached", "_pos"];
	_agent = _this select 0;
	_move = _this select 1;
	_point = _this select 2;

	_group = group driver _agent;
	_heading = [getPos _agent, _point] call winch_fnc_bearing;
	_until = time + GRACE + (_agent distance _point) / SLOWEST;
	_aim = [];
	_aimedAt = -NEVER;
	_checkedAt = -NEVER;
	_reached = false;
	while {time < _until} do {
		_pos = getPos _agent;
		// One who has come abreast of the point would have to turn round for it.
		_reached = [_pos, _point] call winch_fnc_mapDistance < POINT_RADIUS || {cos (([_pos, _point] call winch_fnc_bearing) - _heading) < 0};
		if (_reached || {!([_agent, _move] call winch_fnc_isPresentMove)}) exitWith {};
		// He is aimed only just after a check, since a doMove would undo the mission's doStop.
		if (time - _checkedAt > 1) then {
			_checkedAt = time;
			_group call winch_fnc_guardCourse;
			if (!([_agent, _move] call winch_fnc_isMoveWanted)) exitWith {_until = 0};
			if (time - _aimedAt < SETTLE || {count _aim > 0 && {[_agent, _aim] call winch_fnc_isHeadingFor}}) exitWith {};
			_aim = _this call winch_fnc_aimPast;
			_aimedAt = time;
		};
		sleep 0.2;
	};
	_reached
};

// [agent, move]. A driver under a commander hears some seconds late that his doMove is over. If he comes to its
// point meanwhile, the game takes that for the group's waypoint, and runs its statement. So he is first sent there.
winch_fnc_turnToWaypoint = {
	private ["_agent", "_move", "_group", "_course", "_until"];
	_agent = _this select 0;
	_move = _this select 1;

	_group = group driver _agent;
	_course = _group call winch_fnc_courseOf;
	if (driver _agent == effectiveCommander _agent || {vehicle leader _group != _agent} || {count (_move select MOVE_MISSION_GOAL) > 0}) exitWith {};
	if ((_course select COURSE_TYPE) == "" || {!(_this call winch_fnc_isMoveWanted)}) exitWith {};
	driver _agent doMove (_course select COURSE_POS);
	_until = time + RADIO;
	while {time < _until && {_this call winch_fnc_isPresentMove}} do {
		_group call winch_fnc_guardCourse;
		sleep 0.5;
	};
};

// [command, agent, points, the agent to wait for, move]
winch_fnc_runMove = {
	private ["_command", "_agent", "_points", "_ahead", "_move"];
	_command = _this select 0;
	_agent = _this select 1;
	_points = _this select 2;
	_ahead = _this select 3;
	_move = _this select 4;

	// Vehicles that are sent to one point together jam there, so each waits until the one before has passed it.
	while {!isNull _ahead && {count (_ahead call winch_fnc_moveOf) > 0} && {(_ahead call winch_fnc_moveOf select MOVE_POINTS_REACHED) == 0}} do {sleep 0.5};
	{
		if (!([_agent, _move, _x] call winch_fnc_driveLeg)) exitWith {};
		_move set [MOVE_POINTS_REACHED, _forEachIndex + 1];
	} forEach _points;

	if ((_move select MOVE_POINTS_REACHED) < count _points && {isNull _ahead} && {[_agent, _move] call winch_fnc_isMoveWanted}) then {
		[_command, "not reached"] call winch_fnc_refuse;
	};
	[_agent, _move] call winch_fnc_turnToWaypoint;
	if ([_agent, _move] call winch_fnc_isPresentMove) then {_agent call winch_fnc_endMove};
};

// Ends any move order. The driver goes on with his own task, unless the mission has stopped him or sent him elsewhere.
winch_fnc_endMove = {
	private ["_move", "_driver", "_free"];
	_move = _this call winch_fnc_moveOf;
	if (count _move == 0) exitWith {};
	_driver = driver _this;
	_free = alive _driver && {!(_this call winch_fnc_isStanding)} && {!(_this call winch_fnc_isOffLimits)} && {!(_this call winch_fnc_isCalledAway)};
	_this call winch_fnc_forgetMove;
	group _driver call winch_fnc_guardCourse;
	group _driver spawn winch_fnc_restoreCourse;
	if (!_free) exitWith {};
	if (count (_move select MOVE_MISSION_GOAL) > 0) then {_driver doMove (_move select MOVE_MISSION_GOAL)} else {_driver doFollow leader _driver};
};

winch_fnc_doDetour = {
	private ["_command", "_group", "_route", "_why", "_ahead"];
	_command = _this select 0;
	_group = _this select 1;
	_route = _this select 2;

	if (count _route == 0) exitWith {"no route"};
	_why = "no driver";
	_ahead = objNull;
	{
		if (_x call winch_fnc_hasDriver && {!(_x call winch_fnc_isStanding)}) then {
			if (_x call winch_fnc_isFrail) exitWith {_why = "damage"};
			[_command, _x, _route, _ahead] call winch_fnc_startMove;
			_ahead = _x;
		};
	} forEach (_group call winch_fnc_agentsOf);
	if (isNull _ahead) then {_why} else {""}
};

winch_fnc_doBackOff = {
	private ["_command", "_vehicle", "_point"];
	_command = _this select 0;
	_vehicle = _this select 1;
	_point = _this select 2;

	if (!(_vehicle call winch_fnc_hasDriver)) exitWith {"no driver"};
	if (_vehicle call winch_fnc_isFrail) exitWith {"damage"};
	[_command, _vehicle, [_point], objNull] call winch_fnc_startMove;
	""
};
