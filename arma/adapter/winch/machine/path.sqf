// A tow's path: whether it can be driven, and its legs.

// The limits that docs/protocol.md sets on a tow, with a little for rounding.
#define MAX_STEP 2.1
#define MAX_TOW_LENGTH 151
#define MAX_TOW_SPEED 6
#define MAX_START_DISTANCE 3
#define MAX_START_TURN 35

// The metres a second at the start and wherever the hull changes between forward and backward.
#define CREEP 1.5
// A degree of turning on the spot takes as long as this many metres of driving.
#define METRES_A_DEGREE 0.1

// [vehicle, poses, speed]: why the vehicle cannot be towed along them, or "".
winch_fnc_checkPath = {
	private ["_vehicle", "_poses", "_speed", "_facts", "_radius", "_total", "_drivable", "_from", "_to", "_length", "_turn", "_slip"];
	_vehicle = _this select 0;
	_poses = _this select 1;
	_speed = _this select 2;

	if (count _poses < 2 || {_speed <= 0} || {_speed > MAX_TOW_SPEED}) exitWith {"not drivable"};
	_from = _poses select FIRST;
	if ([getPosASL _vehicle, _from select POSE_POS] call winch_fnc_mapDistance > MAX_START_DISTANCE) exitWith {"moved"};
	if (abs ([getDir _vehicle, _from select POSE_DIR] call winch_fnc_turn) > MAX_START_TURN || {!(_vehicle call winch_fnc_isUpright)}) exitWith {"moved"};

	_facts = _vehicle call winch_fnc_factsOf;
	_radius = _facts select FACTS_SIZE select SIZE_LENGTH;
	_total = 0;
	_drivable = true;
	for "_i" from 1 to count _poses - 1 do {
		_to = _poses select _i;
		_length = [_from select POSE_POS, _to select POSE_POS] call winch_fnc_mapDistance;
		_turn = [_from select POSE_DIR, _to select POSE_DIR] call winch_fnc_turn;
		_slip = _length * abs sin (([_from select POSE_POS, _to select POSE_POS] call winch_fnc_bearing) - (_from select POSE_DIR) - _turn / 2);
		_total = _total + _length;
		_drivable = _total < MAX_TOW_LENGTH && {_length < MAX_STEP} && {_slip < 0.2 * _length + 0.05}
			&& {(_facts select FACTS_KIND) == "tank" || {rad abs _turn < _length / _radius + 0.02}};
		if (!_drivable) exitWith {};
		_from = _to;
	};
	if (_drivable) then {""} else {"not drivable"}
};

// [poses, index]: 1 if the hull goes forward from that pose to the next, or -1 if backward.
winch_fnc_wayOfLeg = {
	private ["_poses", "_leg", "_from", "_to"];
	_poses = _this select 0;
	_leg = _this select 1;

	_from = _poses select _leg;
	_to = _poses select (_leg + 1);
	if ([_from select POSE_POS, _to select POSE_POS] call winch_fnc_mapDistance < 0.01) exitWith {1};
	if (cos (([_from select POSE_POS, _to select POSE_POS] call winch_fnc_bearing) - (_from select POSE_DIR)) < 0) then {-1} else {1}
};

// [poses, speed]: adds to each pose what a step needs to know of the leg that starts there.
winch_fnc_measureLegs = {
	private ["_poses", "_speed", "_before", "_from", "_to", "_way", "_turn"];
	_poses = _this select 0;
	_speed = _this select 1;

	_before = 0;
	for "_leg" from 0 to count _poses - 2 do {
		_from = _poses select _leg;
		_to = _poses select (_leg + 1);
		_way = [_poses, _leg] call winch_fnc_wayOfLeg;
		_turn = [_from select POSE_DIR, _to select POSE_DIR] call winch_fnc_turn;
		_from set [POSE_WAY, _way];
		_from set [POSE_TURN, _turn];
		_from set [POSE_LENGTH, ([_from select POSE_POS, _to select POSE_POS] call winch_fnc_mapDistance) max (METRES_A_DEGREE * abs _turn) max 0.01];
		_from set [POSE_SPEED, if (_way == _before) then {_speed} else {CREEP min _speed}];
		_before = _way;
	};
	// It is handed to its driver at speed only if it is going his way.
	(_poses select (count _poses - 1)) set [POSE_SPEED, if (_before > 0) then {_speed} else {CREEP min _speed}];
};

// [poses, the hull's pose]: the path from where the hull really is, so that it does not jump. It may have rolled some way along.
winch_fnc_pathFrom = {
	private ["_poses", "_here", "_way", "_distanceTo", "_first", "_path"];
	_poses = _this select 0;
	_here = _this select 1;

	_way = [_poses, 0] call winch_fnc_wayOfLeg;
	_distanceTo = {[_here select POSE_POS, _poses select _this select POSE_POS] call winch_fnc_mapDistance};
	_first = 0;
	while {_first < count _poses - 2 && {([_poses, _first] call winch_fnc_wayOfLeg) == _way} && {(_first + 1) call _distanceTo < (_first call _distanceTo)}} do {
		_first = _first + 1;
	};
	_path = [+_here];
	for "_i" from _first + 1 to count _poses - 1 do {_path set [count _path, _poses select _i]};
	_path
};
