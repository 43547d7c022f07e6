// Where a group means to go, and whether its driver has given that up.
//
// The game counts a waypoint as done when the driver finds no path to it, and also when a
// doMove of his completes. So winch keeps the group's course: the waypoint that it has
// yet to reach, whatever currentWaypoint says.

// The seconds for which a driver must have stood before he drops a waypoint. The game makes three tries, five seconds
// apart, but winch may first see a new waypoint five seconds late.
#define STOOD_BEFORE_DROP 3
// He may shuffle about meanwhile, within this many metres and at up to this many km/h.
#define SHUFFLE_RADIUS 10
#define SHUFFLE_SPEED 10
// The seconds for which he must stand with no plan. Setting off takes a tank up to nine.
#define STOOD_WITHOUT_PLAN 10
// A waypoint that he has dropped so often cannot be reached, and he may go on to the next.
#define MAX_DROPS 4
// The seconds after a move order or a tow in which a waypoint may still be skipped.
#define GUARD_AFTER 5

// The group is to stay at these waypoints once it is there.
winch_postTypes = ["HOLD", "SENTRY", "GUARD", "DISMISS", "SUPPORT", "LOITER"];
// At these it lets men in or out.
winch_boardingTypes = ["GETOUT", "LOAD", "UNLOAD", "TR UNLOAD"];
// All of these begin with a drive to the waypoint's position. Others, such as a scripted one, may not.
winch_travelTypes = ["MOVE", "SAD"] + winch_postTypes + winch_boardingTypes;

// Makes the group's present waypoint its course, and returns that.
winch_fnc_newCourse = {
	private ["_waypoint", "_guardedUntil", "_course"];
	_waypoint = [_this, currentWaypoint _this];
	_course = _this getVariable "winch_course";
	_guardedUntil = if (isNil "_course") then {0} else {_course select COURSE_GUARDED_UNTIL};
	_course = [currentWaypoint _this, waypointPosition _waypoint, waypointType _waypoint, count waypoints _this, false, time, time, [], 0, _guardedUntil, getPos leader _this];
	_this setVariable ["winch_course", _course];
	_course
};

winch_fnc_courseOf = {
	private "_course";
	_course = _this getVariable "winch_course";
	if (isNil "_course") then {_this call winch_fnc_newCourse} else {_course}
};

winch_fnc_isDropped = {count (_this select COURSE_DROPPED_NEAR) > 0};

// [group, lead, course]: whether the waypoint that the game has just left was dropped, and neither reached nor replaced by the mission.
winch_fnc_wasDropped = {
	private ["_group", "_lead", "_course", "_next"];
	_group = _this select 0;
	_lead = _this select 1;
	_course = _this select 2;

	_next = [_group, (_course select COURSE_INDEX) + 1];
	if (_course select COURSE_REACHED || {!((_course select COURSE_TYPE) in (winch_travelTypes - winch_postTypes))}) exitWith {false};
	if (_lead distance (_course select COURSE_POS) < NEARLY_THERE + waypointCompletionRadius [_group, _course select COURSE_INDEX]) exitWith {false};
	if (currentWaypoint _group != (_next select SECOND) && {waypointType _next != "CYCLE"}) exitWith {false};
	if (time < (_course select COURSE_GUARDED_UNTIL)) exitWith {true};
	time - (_course select COURSE_MOVED_AT) > STOOD_BEFORE_DROP
	&& {!(_lead call winch_fnc_isStanding)}
	&& {(_course select COURSE_DROPS) < MAX_DROPS || {waypointType _next == ""}}
};

// [group, lead, course]: whether a group whose present waypoint is not its course's still owes that waypoint.
winch_fnc_keepsCourse = {
	private ["_group", "_lead", "_course"];
	_group = _this select 0;
	_lead = _this select 1;
	_course = _this select 2;

	if (count waypoints _group != (_course select COURSE_COUNT)) exitWith {false};
	if (!(_course call winch_fnc_isDropped)) exitWith {_this call winch_fnc_wasDropped};
	// One who has driven on to the next waypoint by himself is left to it.
	time < (_course select COURSE_GUARDED_UNTIL) || {_lead distance (_course select COURSE_DROPPED_NEAR) < NEARLY_THERE}
};

// [group, lead]: brings the group's course up to date, and returns it.
winch_fnc_updateCourse = {
	private ["_group", "_lead", "_course", "_waypoint", "_beyondRadius"];
	_group = _this select 0;
	_lead = _this select 1;

	_course = _group call winch_fnc_courseOf;
	_waypoint = [_group, _course select COURSE_INDEX];
	if (waypointPosition _waypoint distance (_course select COURSE_POS) > 1 || {waypointType _waypoint != (_course select COURSE_TYPE)}) then {
		_course = _group call winch_fnc_newCourse;
	};
	// This comes first, or a long time between two samples would be taken for standing.
	if (_lead distance (_course select COURSE_MOVED_TO) > SHUFFLE_RADIUS) then {
		_course set [COURSE_MOVED_AT, time];
		_course set [COURSE_MOVED_TO, getPos _lead];
		_course set [COURSE_PLANNED_AT, time];
	};
	if (currentWaypoint _group == (_course select COURSE_INDEX)) then {
		_course set [COURSE_COUNT, count waypoints _group];
		_course set [COURSE_DROPPED_NEAR, []];
	} else {
		if (!([_group, _lead, _course] call winch_fnc_keepsCourse)) exitWith {_course = _group call winch_fnc_newCourse};
		if (_course call winch_fnc_isDropped) exitWith {};
		_course set [COURSE_DROPPED_NEAR, getPos _lead];
		if (time >= (_course select COURSE_GUARDED_UNTIL)) then {_course set [COURSE_DROPS, (_course select COURSE_DROPS) + 1]};
	};

	if (abs speed _lead > SHUFFLE_SPEED || {!(_lead call winch_fnc_isReady) && {count (_lead call winch_fnc_ownDestination) > 0}}) then {
		_course set [COURSE_PLANNED_AT, time];
	};
	_waypoint = [_group, _course select COURSE_INDEX];
	_beyondRadius = (_lead distance (_course select COURSE_POS)) - waypointCompletionRadius _waypoint;
	if (_beyondRadius < NEARLY_THERE) then {
		if (_lead distance (_course select COURSE_POS) < ARRIVAL_RADIUS || {_beyondRadius < 0} || {time - (_course select COURSE_PLANNED_AT) > STOOD_BEFORE_DROP}) then {
			_course set [COURSE_REACHED, true];
		};
	};
	_course
};

// Whether a course is at a waypoint where the group is to stay.
winch_fnc_isPosted = {_this select COURSE_REACHED && {(_this select COURSE_TYPE) in winch_postTypes}};

// Whether a group is at such a waypoint. Its course is brought up to date only if that may be so.
winch_fnc_isPostedNow = {waypointType [_this, currentWaypoint _this] in winch_postTypes && {_this call winch_fnc_freshCourse call winch_fnc_isPosted}};

// [group, lead, course]: whether the lead has a waypoint to drive to, though its driver has no destination of his own.
winch_fnc_owesDrive = {
	private ["_group", "_lead", "_course", "_leader"];
	_group = _this select 0;
	_lead = _this select 1;
	_course = _this select 2;

	_leader = leader _group;
	if (_course select COURSE_REACHED || {!((_course select COURSE_TYPE) in winch_travelTypes)}) exitWith {false};
	if (vehicle _leader == _lead) exitWith {true};
	// A crew that walks on has left its vehicle on purpose.
	if (!alive driver _lead) exitWith {vehicle _leader != _leader || {abs speed _leader < STANDING_SPEED}};
	_lead call winch_fnc_isOutOfFormation && {!(vehicle _leader call winch_fnc_isStanding)}
};

// [group, lead, course]: whether its driver has dropped a waypoint far short, or stands with no plan for the one that is pending.
winch_fnc_hasGivenUp = {
	private ["_group", "_lead", "_course"];
	_group = _this select 0;
	_lead = _this select 1;
	_course = _this select 2;

	(_course call winch_fnc_isDropped || {time - (_course select COURSE_PLANNED_AT) > STOOD_WITHOUT_PLAN && {vehicle leader _group == _lead} && {_this call winch_fnc_owesDrive}})
	&& {time >= (_course select COURSE_GUARDED_UNTIL)}
	&& {_lead call winch_fnc_hasDriver}
};

// [group, lead, course]: where it is going by the mission's waypoints or orders, or [].
winch_fnc_goalOf = {
	private ["_group", "_lead", "_course", "_pending", "_move", "_goal"];
	_group = _this select 0;
	_lead = _this select 1;
	_course = _this select 2;

	if (_course call winch_fnc_isDropped) exitWith {_course select COURSE_POS};
	if (_course select COURSE_REACHED && {_course call winch_fnc_isPosted || {_lead call winch_fnc_isReady}}) exitWith {[]};
	_pending = (_course select COURSE_TYPE) != "";
	_move = _lead call winch_fnc_moveOf;
	_goal = [];
	if (count _move > 0) then {
		// Under a move order the driver's destination is winch's own doing.
		_goal = _move select MOVE_MISSION_GOAL;
		if (count _goal == 0 && {_pending}) then {_goal = _course select COURSE_POS};
	} else {
		// A destination outlives the last waypoint.
		if (alive driver _lead && {_pending || {currentCommand _lead == "MOVE"}}) then {_goal = _lead call winch_fnc_ownDestination};
		if (count _goal == 0 && {_this call winch_fnc_owesDrive}) then {_goal = _course select COURSE_POS};
	};
	if (count _goal > 0 && {_lead distance _goal > (ARRIVAL_RADIUS max waypointCompletionRadius [_group, _course select COURSE_INDEX])}) then {_goal} else {[]}
};

// The group's course, brought up to date for a command.
winch_fnc_freshCourse = {[_this, _this call winch_fnc_agentsOf select FIRST] call winch_fnc_updateCourse};

// Has a waypoint that the game leaves from now on, and for a little while, count as skipped by winch's doing.
winch_fnc_guardCourse = {(_this call winch_fnc_courseOf) set [COURSE_GUARDED_UNTIL, time + GUARD_AFTER]};

// Has a group take up its course's waypoint afresh.
winch_fnc_resumeCourse = {
	private "_course";
	_course = _this call winch_fnc_courseOf;
	_course set [COURSE_DROPPED_NEAR, []];
	_course set [COURSE_PLANNED_AT, time];
	_this setCurrentWaypoint [_this, _course select COURSE_INDEX];
};

// Gives a group back any waypoint that it has skipped, now or in the seconds to come. It must be spawned.
winch_fnc_restoreCourse = {
	private ["_until", "_over"];
	_until = time + GUARD_AFTER;
	_over = false;
	while {!_over && {local leader _this}} do {
		_over = time > _until;
		// The guard must outlast this look, however long the scheduler has kept the script waiting.
		(_this call winch_fnc_courseOf) set [COURSE_GUARDED_UNTIL, time + 1];
		if (_this call winch_fnc_freshCourse call winch_fnc_isDropped) then {_this call winch_fnc_resumeCourse};
		sleep 0.5;
	};
};
