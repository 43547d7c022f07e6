// What a mission has said of a group, and which vehicles are the group's. It needs the group to be local.

// A man farther than this from his vehicle has left it.
#define LEFT_BEHIND 200

winch_fnc_asGroup = {if (typeName _this == "GROUP") then {_this} else {group _this}};

winch_fnc_flagsOf = {[_this, "winch_flags", []] call winch_fnc_get};

// [a public function's arguments, flag]
winch_fnc_setFlag = {
	private ["_arguments", "_flag", "_group", "_flags"];
	_arguments = _this select 0;
	_flag = _this select 1;

	if (typeName _arguments != "ARRAY") then {_arguments = [_arguments]};
	_group = (_arguments select FIRST) call winch_fnc_asGroup;
	_flags = (_group call winch_fnc_flagsOf) - [_flag];
	if (count _arguments < 2 || {_arguments select SECOND}) then {_flags = _flags + [_flag]};
	_group setVariable ["winch_flags", _flags, true];
};

winch_fnc_taskOf = {[_this, "winch_task", ["waypoint", [], ""]] call winch_fnc_get};

winch_fnc_modeOf = {_this call winch_fnc_taskOf select TASK_MODE};

// Whether a man on foot is a passenger whom the mission may have set down, to go on beside his vehicle.
winch_fnc_isSetDown = {
	alive driver assignedVehicle _this
	&& {((assignedVehicleRole _this + [""]) select FIRST) == "Cargo"}
	&& {(group _this call winch_fnc_modeOf) == "waypoint"}
};

// [group, its vehicles at the last muster]: [its vehicles, the leader's first; how many men are on foot beside one].
winch_fnc_muster = {
	private ["_group", "_before", "_near", "_leftByMen", "_vehicles", "_vehicle", "_owner"];
	_group = _this select 0;
	_before = _this select 1;

	_near = [];
	_leftByMen = [];
	{
		_vehicle = vehicle _x;
		if (_vehicle == _x) then {
			_vehicle = assignedVehicle _x;
			if (alive _x && {alive _vehicle} && {_x distance _vehicle < LEFT_BEHIND}) then {
				if (_x call winch_fnc_isConscious && {!(_x call winch_fnc_isSetDown)}) then {_leftByMen set [count _leftByMen, _vehicle]};
			} else {
				_vehicle = objNull;
			};
		};
		if (!(_vehicle in _near)) then {_near set [count _near, _vehicle]};
	} forEach ([leader _group] + (units _group - [leader _group]));

	// A crew gives up a flipped vehicle, which must still be righted.
	{
		if (!(_x call winch_fnc_isUpright) && {leader _group distance _x < LEFT_BEHIND}) then {_near set [count _near, _x]};
	} forEach (_before - _near);

	_vehicles = [];
	{
		if (alive _x && {_x call winch_fnc_isLand} && {!(_x call winch_fnc_isOffLimits)}) then {
			_owner = _x call winch_fnc_groupOf;
			if (isNull _owner || {_owner == _group}) then {_vehicles set [count _vehicles, _x]};
		};
	} forEach _near;
	[_vehicles, {_x in _vehicles && {canMove _x} && {fuel _x > 0}} count _leftByMen]
};

winch_fnc_vehiclesOf = {[_this, []] call winch_fnc_muster select MUSTER_VEHICLES};

// [group, its vehicles]: its lead, which is its first vehicle or its leader on foot. That is objNull if the group is not watched.
winch_fnc_leadOf = {
	private ["_group", "_vehicles", "_leader", "_flags"];
	_group = _this select 0;
	_vehicles = _this select 1;

	_leader = leader _group;
	_flags = _group call winch_fnc_flagsOf;
	if (!alive _leader || {isPlayer _leader} || {!(str side _group in winch_sides)}) exitWith {objNull};
	if ("excluded" in _flags || {_group call winch_fnc_isExcluded} || {_leader call winch_fnc_isExcluded}) exitWith {objNull};
	if (count _vehicles > 0) exitWith {_vehicles select FIRST};
	if (vehicle _leader != _leader || {_leader call winch_fnc_isOffLimits}) exitWith {objNull};
	if (winch_watchFoot || {"foot" in _flags} || {(_group call winch_fnc_modeOf) != "waypoint"}) then {_leader} else {objNull}
};

// What drives in a group: its vehicles, or else its leader.
winch_fnc_agentsOf = {
	private "_vehicles";
	_vehicles = _this call winch_fnc_vehiclesOf;
	if (count _vehicles > 0) then {_vehicles} else {[leader _this]}
};

// [lead, vehicles]: those of the vehicles that are still far behind it, and mean to follow.
winch_fnc_stragglers = {
	private ["_lead", "_vehicles", "_behind"];
	_lead = _this select 0;
	_vehicles = _this select 1;

	_behind = [];
	{
		if (_x distance _lead > 100 && {_x call winch_fnc_isOutOfFormation} && {!(_x call winch_fnc_isStanding)}) then {_behind set [count _behind, _x]};
	} forEach (_vehicles - [_lead]);
	_behind
};
