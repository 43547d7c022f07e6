// Written by winch install, which replaces it. Your part is settings.sqf. Checksum ee5941ed
// Carries out the protocol's commands. Nothing that arrives is compiled or called: it only picks a case below.

// A command is [id, do, until, group or object, arguments, times that it has been sent on].
// This is the object whose machine must run it. A vehicle with no driver may be local elsewhere than its crew.
winch_fnc_anchorOf = {
	if (typeName (_this select 3) == "GROUP" || {(_this select 1) == "swap_driver"}) then {leader ((_this select 3) call winch_fnc_groupFor)} else {_this select 3}
};

// [command, this machine's time after which it is late]: "" if it was carried out, or else why not.
winch_fnc_obey = {
	private ["_do", "_subject", "_arguments", "_anchor", "_why"];
	_do = _this select 0 select 1;
	_subject = _this select 0 select 3;
	_arguments = _this select 0 select 4;
	_anchor = (_this select 0) call winch_fnc_anchorOf;
	if (isNull _anchor) exitWith {"gone"};
	if (!local _anchor) exitWith {"not local"};

	_why = "";
	if (_do in ["order", "release", "recycle", "gear", "regroup"]) then {_why = _subject call winch_fnc_checkWatched};
	if (_do in ["detour", "remount", "swap_driver", "stop", "reverse", "back_off", "hop", "place"]) then {_why = _subject call winch_fnc_checkMoving};
	if (_do in ["stop", "reverse", "hop", "place"] && {{alive _x} count crew _anchor == 0}) then {_why = "empty"};
	if (_do in ["order", "gear"] && {(_subject call winch_fnc_taskOf select 0) == "waypoint"}) then {_why = "the mission steers"};
	if (time > (_this select 1)) then {_why = "late"};
	if (_why != "") exitWith {_why};

	_arguments = [_subject] + _arguments;
	switch (_do) do {
		case "order": {_arguments call winch_fnc_doOrder};
		case "detour": {_arguments call winch_fnc_doDetour};
		case "release": {_arguments call winch_fnc_doRelease};
		case "recycle": {_arguments call winch_fnc_doRecycle};
		case "remount": {_arguments call winch_fnc_doRemount};
		case "swap_driver": {_arguments call winch_fnc_doSwapDriver};
		case "stop": {_subject setVelocity [0, 0, 0]; ""};
		case "reverse": {_subject setVelocity [-(_arguments select 1) * sin getDir _subject, -(_arguments select 1) * cos getDir _subject, 0]; ""};
		case "hop": {_subject setVelocity [velocity _subject select 0, velocity _subject select 1, _arguments select 1]; ""};
		case "back_off": {_arguments call winch_fnc_doBackOff};
		case "place": {_arguments call winch_fnc_doPlace};
		case "regroup": {{if (vehicle _x == _x) then {_x doFollow leader _subject}} forEach units _subject; ""};
		case "gear": {_subject setSpeedMode (_arguments select 1); ""};
		case "right": {_arguments call winch_fnc_doRight};
		case "notify": {systemChat (_arguments select 1); ""};
		default {"unknown command"};
	}
};

// What drives in a group: its vehicles, or else its leader.
winch_fnc_moversOf = {
	private "_vehicles";
	_vehicles = [_this, []] call winch_fnc_muster select 0;
	if (count _vehicles > 0) then {_vehicles} else {[leader _this]}
};

winch_fnc_doOrder = {
	private ["_group", "_waypoint"];
	_group = _this select 0;
	{
		if (!isNil {_x getVariable "winch_errand"}) then {_x setVariable ["winch_errand", nil]; driver _x doFollow leader _group};
	} forEach (_group call winch_fnc_moversOf);
	for "_i" from count waypoints _group - 1 to 0 step -1 do {deleteWaypoint [_group, _i]};
	{
		_waypoint = _group addWaypoint [_x, 0];
		_waypoint setWaypointType "MOVE";
		_waypoint setWaypointCompletionRadius 40;
		if (_forEachIndex == 0) then {_group setCurrentWaypoint _waypoint};
	} forEach ((_this select 2) + [_this select 1]);
	""
};

winch_fnc_doDetour = {
	private "_why";
	_why = "no driver";
	if (count (_this select 1) == 0) exitWith {"no route"};
	{
		if (alive driver _x && {!(_x call winch_fnc_isStanding)}) then {
			[_x, _this select 1, 20] call winch_fnc_sendErrand;
			_why = "";
		};
	} forEach ((_this select 0) call winch_fnc_moversOf);
	_why
};

winch_fnc_doBackOff = {
	if (!alive driver (_this select 0)) exitWith {"no driver"};
	[_this select 0, [_this select 1], 10] call winch_fnc_sendErrand;
	""
};

// The mission's own waypoints are not winch's to end, so in mode "waypoint" only the hook can release a group.
winch_fnc_doRelease = {
	private "_steered";
	_steered = ((_this select 0) call winch_fnc_taskOf select 0) == "waypoint";
	if ("pinned" in ((_this select 0) call winch_fnc_flagsOf)) exitWith {"pinned"};
	if (!_steered) then {[_this select 0, "towns"] call winch_fnc_task};
	if (isNil "winch_onRelease") exitWith {if (_steered) then {"no hook"} else {""}};
	_this spawn winch_onRelease;
	""
};

// A hook is spawned, so that its sleeps and its errors are its own.
winch_fnc_doRecycle = {
	if (isNil "winch_onRecycle") exitWith {"no hook"};
	_this spawn winch_onRecycle;
	""
};

winch_fnc_doRemount = {
	private ["_vehicles", "_afoot"];
	_vehicles = (_this select 0) call winch_fnc_moversOf;
	_afoot = [];
	{
		if (alive _x && {vehicle _x == _x} && {assignedVehicle _x in _vehicles} && {!(_x call winch_fnc_isSetDown)}) then {_afoot set [count _afoot, _x]};
	} forEach units (_this select 0);
	_afoot orderGetIn true;
	""
};

// moveInDriver does nothing to a man who is aboard, nor while a body has the seat.
winch_fnc_doSwapDriver = {
	private ["_vehicle", "_group", "_man"];
	_vehicle = _this select 0;
	if (alive driver _vehicle) exitWith {"has a driver"};
	_group = _vehicle call winch_fnc_groupOf;
	_man = objNull;
	{
		// The gunner is the last to be spared.
		if (alive _x && {group _x == _group} && {isNull _man || {_man == gunner _vehicle}}) then {_man = _x};
	} forEach crew _vehicle;
	if (isNull _man) exitWith {"no crew"};
	if (!isNull driver _vehicle) then {driver _vehicle setPos (_vehicle modelToWorld [-3, 0, 0])};
	moveOut _man;
	_man assignAsDriver _vehicle;
	_man moveInDriver _vehicle;
	[_man] orderGetIn true; // should the game not have freed him yet, he walks
	""
};

winch_fnc_doPlace = {
	private ["_object", "_spot"];
	_object = _this select 0;
	if (typeName _object == "GROUP") then {_object = leader _object};
	if (vehicle _object != _object) exitWith {"aboard"};
	_spot = [_object, _this select 1] call winch_fnc_freeGround;
	if (count _spot == 0) exitWith {"spot taken"};
	if ([getPos _object, _spot] call winch_fnc_isSeen) exitWith {"player near"};
	// setDir resets the up vector and the velocity, so it comes first.
	if (count _this > 2) then {_object setDir (_this select 2)};
	_object setPos [_spot select 0, _spot select 1, 0.2];
	_object setVectorUp surfaceNormal _spot;
	_object setVelocity [0, 0, 0];
	_object call winch_fnc_endErrand;
	""
};

// This one is for players' vehicles too, so it has none of a group's guards.
winch_fnc_doRight = {
	private ["_vehicle", "_pos", "_ground"];
	_vehicle = _this select 0;
	_pos = _this select 1;
	if (!alive _vehicle) exitWith {"gone"};
	if (_vehicle call winch_fnc_isTowed) exitWith {"towed"};
	if (_vehicle distance _pos > 20) exitWith {"moved"};
	// getPos is above whatever lies under it, which may be a bridge.
	_ground = (getPosASL _vehicle select 2) - (getPos _vehicle select 2);
	// It turns about its centre, so it must be upright before it is set down.
	_vehicle setVectorUp (_this select 2);
	_vehicle setPosASL [_pos select 0, _pos select 1, _ground + (_pos select 2)];
	_vehicle setVelocity (_this select 3);
	""
};
