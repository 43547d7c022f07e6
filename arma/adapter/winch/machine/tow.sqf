// The command tow, which moves a hull along a path by script, frame by frame.
//
// Nothing is switched off for it: the driver stays in charge, and is overruled in each frame. So
// however a tow ends, even by an error or a change of machine, nothing has to be switched on again.

#define MAX_TOWS 6
// A hull that touches something with no more metres a second than this takes no damage.
#define HARMLESS_SPEED 1.9
// The leading end is checked each time the hull has gone this far, and the sides and the men around less often.
#define END_CHECK 0.25
#define SIDE_CHECK 1
// The longest that a step may be taken to have lasted, so that a slow frame makes no leap.
#define MAX_STEP_TIME 0.2
// A tow that has made no step for this many seconds has died of an error.
#define STALE 5
// No tow takes this many seconds, so one that an error keeps from ending is dropped then.
#define MAX_TOW_TIME 180

// A tow's state.
#define TOW_COMMAND 0
#define TOW_POSES 1
#define TOW_LEG 2
#define TOW_SHARE 3
#define TOW_STEPPED_AT 4
#define TOW_DONE 5
#define TOW_END_CHECKED 6
#define TOW_SIDES_CHECKED 7
#define TOW_UNDER 8
#define TOW_TOUCHED 9
#define TOW_WET 10
#define TOW_LIFT 11
#define TOW_DAMAGE 12
#define TOW_IN_COMBAT 13
#define TOW_STARTED_AT 14
#define TOW_TIGHT 15

// The vehicles that this machine has towed of late.
winch_towed = [];

winch_fnc_isBeingTowed = {
	!isNil {_this getVariable "winch_tow"} && {time - (_this getVariable "winch_tow" select TOW_STEPPED_AT) < STALE}
};

// Ends any tow, and leaves the hull and the driver to the caller.
winch_fnc_forgetTow = {_this setVariable ["winch_tow", nil]};

// Ends a tow. The driver goes on as after replan, unless he has been told to stand meanwhile.
winch_fnc_endTow = {
	_this call winch_fnc_forgetTow;
	if (local _this && {_this call winch_fnc_hasDriver} && {!(_this call winch_fnc_isStanding)} && {!(_this call winch_fnc_isOffLimits)}) then {
		_this call winch_fnc_replan;
	};
};

// Arma 2 has only one handler for each frame, which is the mission's. arma3.sqf replaces this.
winch_fnc_startTowing = {
	_this spawn {
		private "_goesOn";
		waitUntil {
			// isNil runs its code in one go, so a step is never put off halfway.
			_goesOn = false;
			isNil {_goesOn = _this call winch_fnc_stepTow};
			!_goesOn
		};
	};
};

winch_fnc_doTow = {
	private ["_command", "_vehicle", "_route", "_dirs", "_speed", "_poses", "_why", "_others", "_here", "_group", "_tow"];
	_command = _this select 0;
	_vehicle = _this select 1;
	_route = _this select 2;
	_dirs = _this select 3;
	_speed = _this select 4;

	if (count _route != count _dirs) exitWith {"not drivable"};
	_poses = [];
	{_poses set [_forEachIndex, [_x, _dirs select _forEachIndex]]} forEach _route;
	_why = [_vehicle, _poses, _speed] call winch_fnc_checkPath;
	if (_why != "") exitWith {_why};
	_others = [];
	{if (_x call winch_fnc_isBeingTowed) then {_others set [count _others, _x]}} forEach (winch_towed - [_vehicle]);
	if (count _others >= MAX_TOWS) exitWith {"busy"};
	winch_towed = _others + [_vehicle];

	_here = [getPosASL _vehicle, getDir _vehicle];
	_poses = [_poses, _here] call winch_fnc_pathFrom;
	[_poses, _speed] call winch_fnc_measureLegs;
	// A tow that takes over from another need not start slowly.
	if (_vehicle call winch_fnc_isBeingTowed) then {(_poses select FIRST) set [POSE_SPEED, _speed]};
	_group = _vehicle call winch_fnc_groupOf;
	_tow = [
		_command, _poses, 0, 0, time, 0, -NEVER, -NEVER,
		[_vehicle, _here] call winch_fnc_objectsUnder,
		([_vehicle, _here] call winch_fnc_objectsBeside) + ([_vehicle, _here, 1, 0] call winch_fnc_objectsAtEnd) + ([_vehicle, _here, -1, 0] call winch_fnc_objectsAtEnd),
		_vehicle call winch_fnc_isWet, ((getPosASL _vehicle select Z) - (_vehicle call winch_fnc_surfaceUnder)) max 0,
		_vehicle call winch_fnc_worstDamage, [_group, [_vehicle]] call winch_fnc_isInCombat, time, true
	];
	_vehicle call winch_fnc_endMove;
	_vehicle setVariable ["winch_tow", _tow];
	[_vehicle, _command select COMMAND_ID] call winch_fnc_startTowing;
	""
};

// [tow, vehicle]: why the tow must stop whatever lies ahead, or "".
winch_fnc_checkTowing = {
	private ["_tow", "_vehicle"];
	_tow = _this select 0;
	_vehicle = _this select 1;

	if (!alive _vehicle) exitWith {"gone"};
	if (!local _vehicle) exitWith {"changed machine"};
	if (!(winch_link select LINK_UP) || {winch_link select LINK_PAUSED}) exitWith {"stopped"};
	if (_vehicle call winch_fnc_isOffLimits) exitWith {"not watched"};
	if ((_vehicle getVariable ["winch_shotAt", -NEVER]) > (_tow select TOW_STARTED_AT)) then {"fight"} else {""}
};

// [tow, vehicle, pose, way]: why the hull may not go on to that pose, or "".
winch_fnc_checkPose = {
	private ["_tow", "_vehicle", "_pose", "_way", "_done", "_gone", "_fromStart", "_forgiven", "_spins", "_overDrop", "_group"];
	_tow = _this select 0;
	_vehicle = _this select 1;
	_pose = _this select 2;
	_way = _this select 3;

	_done = _tow select TOW_DONE;
	_gone = (_done - (_tow select TOW_END_CHECKED)) min (MAX_TOW_SPEED * MAX_STEP_TIME + END_CHECK);
	if (_gone < END_CHECK) exitWith {""};
	_tow set [TOW_END_CHECKED, _done];
	// What the hull touched at the start does not stop it from turning on the spot, or its sides from getting away.
	_fromStart = [_tow select TOW_POSES select FIRST select POSE_POS, _pose select POSE_POS] call winch_fnc_mapDistance;
	if (_fromStart > (_vehicle call winch_fnc_sizeOf select SIZE_LENGTH)) then {_tow set [TOW_TOUCHED, []]};
	_forgiven = (_tow select TOW_UNDER) + (_tow select TOW_TOUCHED);
	_spins = _fromStart < END_CHECK && {(_tow select TOW_POSES select (_tow select TOW_LEG) select POSE_TURN) != 0} && {(_vehicle call winch_fnc_factsOf select FACTS_KIND) == "tank"};
	// The end is looked at as far ahead as the hull goes before the next look.
	_pose = [[_pose select POSE_POS, _pose select POSE_DIR, _way * END_CHECK, 0] call winch_fnc_offset, _pose select POSE_DIR];
	if (count (([_vehicle, _pose, _way, _gone min _done] call winch_fnc_objectsAtEnd) - (if (_spins) then {_forgiven} else {_tow select TOW_UNDER})) > 0) exitWith {"blocked"};

	if (_done - (_tow select TOW_SIDES_CHECKED) < SIDE_CHECK) exitWith {""};
	_tow set [TOW_SIDES_CHECKED, _done];
	if ([_vehicle, _pose select POSE_POS, _pose select POSE_DIR, 0 max (3 * _way), 0 max (-3 * _way)] call winch_fnc_isManInWay) exitWith {"man near"};
	_tow set [TOW_TIGHT, _fromStart < (_vehicle call winch_fnc_sizeOf select SIZE_LENGTH) || {[_vehicle, _pose, SIDE_CHECK + 2 * SKIN] call winch_fnc_isHemmedIn}];
	if (count (([_vehicle, _pose] call winch_fnc_objectsBeside) - _forgiven) > 0) exitWith {"blocked"};
	// It may be towed out of water, but not into it.
	_overDrop = [_vehicle, _pose, _way] call winch_fnc_isOverDrop;
	if (_overDrop && {!(_tow select TOW_WET)}) exitWith {"blocked"};
	_tow set [TOW_WET, _overDrop];

	_group = _vehicle call winch_fnc_groupOf;
	_group call winch_fnc_guardCourse;
	if (_vehicle call winch_fnc_worstDamage > (_tow select TOW_DAMAGE) + 0.01) exitWith {"damage"};
	if (!(_tow select TOW_IN_COMBAT) && {[_group, [_vehicle]] call winch_fnc_isInCombat}) exitWith {"fight"};
	if (_vehicle call winch_fnc_isStanding) exitWith {"standing"};
	if (_vehicle call winch_fnc_wasJustBoarded) exitWith {"boarding"};
	_group call winch_fnc_checkWatched
};

// [tow, seconds]: goes on along the path, and returns the speed.
winch_fnc_advanceTow = {
	private ["_tow", "_seconds", "_poses", "_leg", "_share", "_speed", "_metres"];
	_tow = _this select 0;
	_seconds = _this select 1;

	_poses = _tow select TOW_POSES;
	_leg = _tow select TOW_LEG;
	_share = _tow select TOW_SHARE;
	_speed = (_poses select _leg select POSE_SPEED) * (1 - _share) + (_poses select (_leg + 1) select POSE_SPEED) * _share;
	_tow set [TOW_DONE, (_tow select TOW_DONE) + _speed * _seconds];
	_metres = _share * (_poses select _leg select POSE_LENGTH) + _speed * _seconds;
	while {_leg < count _poses - 2 && {_metres >= (_poses select _leg select POSE_LENGTH)}} do {
		_metres = _metres - (_poses select _leg select POSE_LENGTH);
		_leg = _leg + 1;
	};
	_tow set [TOW_LEG, _leg];
	_tow set [TOW_SHARE, (_metres / (_poses select _leg select POSE_LENGTH)) min 1];
	_speed
};

// [tow, vehicle, position on the map]: [the height above the sea at which the hull stands there, its up vector].
winch_fnc_footing = {
	private ["_tow", "_vehicle", "_pos", "_surface", "_lift"];
	_tow = _this select 0;
	_vehicle = _this select 1;
	_pos = _this select 2;

	_surface = _vehicle call winch_fnc_surfaceUnder;
	// One that is bellied keeps its height until it has slid off, and then comes down gently.
	_lift = (_tow select TOW_LIFT) * (0 max (1 min (2 - (_tow select TOW_DONE) / (_vehicle call winch_fnc_sizeOf select SIZE_LENGTH))));
	if (_surface - getTerrainHeightASL getPosASL _vehicle > ABOVE_TERRAIN) then {[_surface + _lift, [0, 0, 1]]} else {[getTerrainHeightASL _pos + _lift, surfaceNormal _pos]}
};

// [vehicle, the command's id]: makes one step of that tow, and returns whether it goes on.
winch_fnc_stepTow = {
	private ["_vehicle", "_id", "_tow", "_why", "_speed", "_from", "_to", "_share", "_pos", "_dir", "_footing", "_up", "_forward", "_velocity"];
	_vehicle = _this select 0;
	_id = _this select 1;

	_tow = _vehicle getVariable "winch_tow";
	if (isNil "_tow" || {(_tow select TOW_COMMAND select COMMAND_ID) != _id} || {time - (_tow select TOW_STARTED_AT) > MAX_TOW_TIME}) exitWith {false};

	_speed = [_tow, (time - (_tow select TOW_STEPPED_AT)) min MAX_STEP_TIME] call winch_fnc_advanceTow;
	_tow set [TOW_STEPPED_AT, time];
	_from = _tow select TOW_POSES select (_tow select TOW_LEG);
	_to = _tow select TOW_POSES select ((_tow select TOW_LEG) + 1);
	_share = _tow select TOW_SHARE;
	_pos = [_from select POSE_POS, _to select POSE_POS, _share] call winch_fnc_between;
	_dir = (_from select POSE_DIR) + (_from select POSE_TURN) * _share;
	_footing = [_tow, _vehicle, _pos] call winch_fnc_footing;
	_pos set [Z, _footing select FIRST];

	_why = [_tow, _vehicle] call winch_fnc_checkTowing;
	// On a machine too busy to make a step in each frame, the driver may have taken it elsewhere.
	if (_why == "" && {[getPosASL _vehicle, _pos] call winch_fnc_mapDistance > 2 * MAX_START_DISTANCE}) then {_why = "moved"};
	if (_why == "") then {_why = [_tow, _vehicle, [_pos, _dir], _from select POSE_WAY] call winch_fnc_checkPose};
	if (_why != "") exitWith {
		_vehicle setVelocity [0, 0, 0];
		_vehicle call winch_fnc_endTow;
		[_tow select TOW_COMMAND, _why] call winch_fnc_refuse;
		false
	};

	// The velocity lets other machines draw the hull between their updates. Near anything it is less than the truth.
	if (_tow select TOW_TIGHT) then {_speed = _speed min HARMLESS_SPEED};
	_up = _footing select SECOND;
	_forward = [sin _dir, cos _dir, -((_up select X) * sin _dir + (_up select Y) * cos _dir) / (_up select Z)];
	_speed = _speed * (_from select POSE_WAY) * ([_from select POSE_POS, _to select POSE_POS] call winch_fnc_mapDistance) / (_from select POSE_LENGTH);
	_velocity = [_speed * (_forward select X), _speed * (_forward select Y), _speed * (_forward select Z)];
	_vehicle setVelocityTransformation [_pos, _pos, _velocity, _velocity, _forward, _forward, _up, _up, 1];
	if (_share == 1) then {_vehicle call winch_fnc_endTow};
	_share < 1
};
