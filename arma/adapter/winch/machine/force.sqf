// The commands that move a hull at a stroke: stop, reverse, hop, place and right.
//
// To the game, setVelocity on a hull that touches something is a crash, which hurts the vehicle and
// its crew and hardly moves it. So a push first sets the hull clear, and pushes end once one has done harm.

// The metres by which a hull is set clear.
#define SET_CLEAR 0.3
// A push rolls a hull about this many metres for each metre a second.
#define ROLL 0.7
// The seconds for which a vehicle gets no push after one that hurt it.
#define AFTER_HARM 600

// [vehicle, 1 for its nose or -1 for its tail, metres]: how much of that distance is free beyond that end.
winch_fnc_roomAt = {
	private ["_vehicle", "_end", "_wanted", "_size", "_half", "_room", "_from", "_to", "_hit"];
	_vehicle = _this select 0;
	_end = _this select 1;
	_wanted = _this select 2;

	_size = _vehicle call winch_fnc_sizeOf;
	_half = (_size select SIZE_LENGTH) / 2;
	_room = _wanted;
	{
		_from = [getPosASL _vehicle, getDir _vehicle, 0, _x * (_size select SIZE_WIDTH)] call winch_fnc_offset;
		_to = [_from, getDir _vehicle, _end * (_half + _wanted), 0] call winch_fnc_offset;
		// The ray keeps its height over the slope.
		_from set [Z, (_from select Z) + 0.5];
		_to set [Z, (_from select Z) + _end * (_half + _wanted) * (vectorDir _vehicle select Z)];
		_hit = [_from, _to, _vehicle] call winch_fnc_firstHit;
		if (count _hit > 0 && {!isNull (_hit select SECOND)}) then {_room = _room min ((_hit select FIRST) - _half)};
	} forEach [-0.4, 0, 0.4];
	_room
};

// [vehicle, metres that it may roll back]: why it may not be pushed, or "".
winch_fnc_checkPush = {
	private ["_vehicle", "_roll", "_damage", "_last"];
	_vehicle = _this select 0;
	_roll = _this select 1;

	_damage = _vehicle call winch_fnc_worstDamage;
	_last = _vehicle getVariable ["winch_lastPush", [-NEVER, 0]];
	if (_damage > MAX_DAMAGE || {time - (_last select FIRST) < AFTER_HARM && {_damage > (_last select SECOND) + 0.01}}) exitWith {"damage"};
	if ([_vehicle, getPosASL _vehicle, getDir _vehicle, 1, _roll + 1] call winch_fnc_isManInWay) then {"man near"} else {""}
};

// [vehicle, metres to set it forward first, velocity]
winch_fnc_push = {
	private ["_vehicle", "_shift", "_velocity"];
	_vehicle = _this select 0;
	_shift = _this select 1;
	_velocity = _this select 2;

	_vehicle call winch_fnc_forgetTow;
	_vehicle setVariable ["winch_lastPush", [time, _vehicle call winch_fnc_worstDamage]];
	// isNil runs its code in one go, so the driver has no time to close the gap again.
	isNil {
		if (_shift != 0) then {_vehicle setPosASL ([getPosASL _vehicle, getDir _vehicle, _shift, 0] call winch_fnc_offset)};
		_vehicle setVelocity _velocity;
	};
};

winch_fnc_doStop = {
	private "_vehicle";
	_vehicle = _this select 1;

	if (_vehicle call winch_fnc_isBeingTowed) then {_vehicle call winch_fnc_endTow};
	_vehicle setVelocity [0, 0, 0];
	(abs speed _vehicle < STANDING_SPEED) call winch_fnc_effect
};

// With little room behind, the push is as much gentler.
winch_fnc_doReverse = {
	private ["_command", "_vehicle", "_speed", "_why", "_room", "_start"];
	_command = _this select 0;
	_vehicle = _this select 1;
	_speed = _this select 2;

	_why = [_vehicle, _speed * ROLL] call winch_fnc_checkPush;
	if (_why != "") exitWith {_why};
	_room = [_vehicle, -1, _speed * ROLL + 1] call winch_fnc_roomAt;
	if (_room < 1) exitWith {"no room"};
	_speed = _speed min ((_room - SET_CLEAR) / ROLL);
	[_vehicle, -SET_CLEAR, [-_speed * sin getDir _vehicle, -_speed * cos getDir _vehicle, 0]] call winch_fnc_push;
	_start = getPos _vehicle;
	[_command, 2, {(_this select FIRST) distance (_this select SECOND) > 0.4}, [_vehicle, _start]] spawn winch_fnc_awaitEffect;
	""
};

winch_fnc_doHop = {
	private ["_command", "_vehicle", "_speed", "_why", "_noseTouches", "_tailTouches", "_shift", "_velocity"];
	_command = _this select 0;
	_vehicle = _this select 1;
	_speed = _this select 2;

	_why = [_vehicle, 0] call winch_fnc_checkPush;
	if (_why != "") exitWith {_why};
	_noseTouches = [_vehicle, 1, 2 * SET_CLEAR] call winch_fnc_roomAt < SET_CLEAR;
	_tailTouches = [_vehicle, -1, 2 * SET_CLEAR] call winch_fnc_roomAt < SET_CLEAR;
	if (_noseTouches && {_tailTouches}) exitWith {"no room"};
	// A ray can miss what holds the hull, and that is most often ahead.
	_shift = if (_tailTouches) then {SET_CLEAR} else {-SET_CLEAR};
	_velocity = velocity _vehicle;
	_velocity set [Z, _speed];
	[_vehicle, _shift, _velocity] call winch_fnc_push;
	[_command, 1, {(getPosASL (_this select FIRST) select Z) > (_this select SECOND)}, [_vehicle, (getPosASL _vehicle select Z) + 0.1]] spawn winch_fnc_awaitEffect;
	""
};

winch_fnc_doPlace = {
	private ["_subject", "_pos", "_object", "_spot", "_dir"];
	_subject = _this select 1;
	_pos = _this select 2;
	_dir = if (count _this > 3) then {_this select 3} else {-NEVER};

	_object = if (typeName _subject == "GROUP") then {leader _subject} else {_subject};
	if (vehicle _object != _object) exitWith {"aboard"};
	_spot = [_object, _pos] call winch_fnc_freeGround;
	if (count _spot == 0) exitWith {"spot taken"};
	if ([getPos _object, _spot] call winch_fnc_isSeen) exitWith {"player near"};
	_object call winch_fnc_forgetTow;
	// setDir resets the up vector and the velocity, so it comes first. No frame may see the hull half moved.
	isNil {
		if (_dir > -NEVER) then {_object setDir _dir};
		_object setPos [_spot select X, _spot select Y, 0.2];
		_object setVectorUp surfaceNormal _spot;
		_object setVelocity [0, 0, 0];
	};
	_object call winch_fnc_endMove;
	([getPosASL _object, _spot] call winch_fnc_mapDistance < 5) call winch_fnc_effect
};

// This is for players' vehicles too, so it has none of a group's guards.
winch_fnc_doRight = {
	private ["_command", "_vehicle", "_pos", "_up", "_velocity", "_ground", "_width"];
	_command = _this select 0;
	_vehicle = _this select 1;
	_pos = _this select 2;
	_up = _this select 3;
	_velocity = _this select 4;

	if (!alive _vehicle) exitWith {"gone"};
	if (_vehicle call winch_fnc_isTowed) exitWith {"towed"};
	if (_vehicle call winch_fnc_isExcluded) exitWith {"not watched"};
	if (_vehicle distance _pos > 20) exitWith {"moved"};
	// A player's vehicle was sampled up to three seconds ago, and may have rolled back by itself.
	if ((vectorUp _vehicle select Z) > 0.8 max (winch_link select LINK_FLIP_TILT)) exitWith {"upright"};
	if ([_vehicle, _pos, getDir _vehicle, 0, 0] call winch_fnc_isManInWay) exitWith {"man near"};
	// Two hulls that are set down into each other explode.
	_width = _vehicle call winch_fnc_sizeOf select SIZE_WIDTH;
	if (count (nearestObjects [[_pos select X, _pos select Y, 0], ["LandVehicle", "Air"], _width] - [_vehicle]) > 0) exitWith {"no room"};
	_ground = (getPosASL _vehicle select Z) - (getPos _vehicle select Z);
	// The hull turns about its centre, so it must be upright before it is set down.
	isNil {
		_vehicle setVectorUp _up;
		_vehicle setPosASL [_pos select X, _pos select Y, _ground + (_pos select Z)];
		_vehicle setVelocity _velocity;
	};
	// It may fall over again.
	[_command, 3, {time > (_this select SECOND) && {(_this select FIRST) call winch_fnc_isUpright}}, [_vehicle, time + 2]] spawn winch_fnc_awaitEffect;
	""
};
