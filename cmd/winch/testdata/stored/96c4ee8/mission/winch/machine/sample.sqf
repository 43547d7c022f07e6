// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 8cfe8460
// Samples this machine's groups: those that move once a second, and the others every five.
//
// The groups stand in a wheel of slots, of which each tick visits one, so the work is
// spread evenly and a group costs nothing between its visits.

#define SLOTS 20
#define SOON 4

// An entry of the wheel.
#define GROUP 0
#define MUSTERED 1
#define VEHICLES 2
#define STANDING 3
#define DISMOUNTED 4
#define FLAGS 5
#define TASK 6
#define MOVER 7

winch_fnc_resetWheel = {
	winch_wheel = [];
	for "_slot" from 0 to SLOTS - 1 do {winch_wheel set [_slot, []]};
	winch_slot = 0;
	winch_dealt = 0;
	winch_known = [];
};

// [vehicle, whether it must stand]: its row of the protocol. The server puts in its id, class and kind.
winch_fnc_vehicleRow = {
	private ["_vehicle", "_pos"];
	_vehicle = _this select 0;
	_pos = getPos _vehicle;
	[
		_vehicle, "", "", _pos, velocity _vehicle, getDir _vehicle, vectorUp _vehicle select 2, surfaceNormal _pos, {alive _x} count crew _vehicle,
		[!alive _vehicle, _this select 1, !alive driver _vehicle, surfaceIsWater _pos && {_vehicle call winch_fnc_isWet}]
	]
};

// Brings up to date what changes seldom. A command is checked afresh, so it may be five seconds old.
winch_fnc_refresh = {
	private ["_group", "_muster", "_flags", "_mover", "_task", "_standing"];
	_group = _this select GROUP;
	_muster = [_group, _this select VEHICLES] call winch_fnc_muster;
	_flags = _group call winch_fnc_flagsOf;
	_mover = if ("tested" in _flags) then {objNull} else {[_group, _flags, _muster select 0] call winch_fnc_moverOf};
	// A held team gets no orders and no strikes, whoever steers it at other times.
	_task = if ("held" in _flags) then {["waypoint", [], ""]} else {_group call winch_fnc_taskOf};
	_standing = [_mover] + ((_muster select 0) - [_mover]);
	if (!isNull _mover && {!("held" in _flags)} && {(_task select 0) == "towns" || {!(_group call winch_fnc_isPosted)}}) then {
		{if (!(_x call winch_fnc_isStanding)) then {_standing = _standing - [_x]}} forEach +_standing;
	};
	_this set [MUSTERED, time];
	_this set [VEHICLES, _muster select 0];
	_this set [STANDING, _standing];
	_this set [DISMOUNTED, _muster select 1];
	_this set [FLAGS, _flags];
	_this set [TASK, _task];
	_this set [MOVER, _mover];
};

// An entry's row of the protocol. The server puts in the ids and the machine, and its own time.
winch_fnc_teamRow = {
	private ["_group", "_mover", "_leader", "_hull", "_pos", "_mode", "_goal", "_vehicles"];
	_group = _this select GROUP;
	_mover = _this select MOVER;
	_leader = leader _group;
	// A leader who rides in what is not the team's must not seem to be on foot.
	_hull = if (vehicle _leader == _leader) then {_leader} else {_mover};
	_pos = getPos _hull;
	_mode = _this select TASK select 0;
	_goal = [];
	if (!(_mover in (_this select STANDING))) then {
		_goal = if (_mode == "waypoint") then {[_group, _mover] call winch_fnc_goalOf} else {_this select TASK select 1};
	};
	_vehicles = [];
	{_vehicles set [_forEachIndex, [_x, _x in (_this select STANDING)] call winch_fnc_vehicleRow]} forEach (_this select VEHICLES);
	[
		_group, toArray str _group, str side _group, "", _mode, time,
		[
			// Missions leave groups in COMBAT for hours, so it also takes an enemy.
			behaviour _leader == "COMBAT" && {!isNull (_leader findNearestEnemy _pos)},
			surfaceIsWater _pos && {_hull call winch_fnc_isWet},
			(_pos select 2) > 10, "pinned" in (_this select FLAGS), false, false, !simulationEnabled _mover
		],
		[typeOf _leader, _pos, _hull, surfaceNormal _pos select 2],
		_vehicles, _goal, _this select TASK select 2, _this select DISMOUNTED
	]
};

// [entry, rows]: adds the entry's row, or [group] once if it is no longer watched. Returns the ticks until its next visit.
winch_fnc_visit = {
	private ["_entry", "_rows", "_watched", "_row"];
	_entry = _this select 0;
	_rows = _this select 1;
	if (!local leader (_entry select GROUP)) exitWith {SLOTS};
	if (time - (_entry select MUSTERED) > 4.5) then {
		_watched = !isNull (_entry select MOVER);
		_entry call winch_fnc_refresh;
		if (_watched && {isNull (_entry select MOVER)}) then {_rows set [count _rows, [_entry select GROUP]]};
	};
	if (isNull (_entry select MOVER)) exitWith {SLOTS};
	_row = _entry call winch_fnc_teamRow;
	_rows set [count _rows, _row];
	if (count (_row select 9) > 0 || {(_row select 4) == "towns"}) then {SOON} else {SLOTS}
};

// Visits the next slot, and returns the rows.
winch_fnc_sample = {
	private ["_entries", "_rows", "_slot", "_all"];
	if (winch_slot == 0) then {
		_all = allGroups;
		{
			_slot = winch_wheel select winch_dealt;
			_slot set [count _slot, [_x, -10, [], [], 0, [], [], objNull]];
			winch_dealt = (winch_dealt + 1) % SLOTS;
		} forEach (_all - winch_known);
		winch_known = _all;
	};
	_entries = winch_wheel select winch_slot;
	winch_wheel set [winch_slot, []];
	_rows = [];
	{
		if (!isNull (_x select GROUP)) then {
			_slot = winch_wheel select ((winch_slot + ([_x, _rows] call winch_fnc_visit)) % SLOTS);
			_slot set [count _slot, _x];
		};
	} forEach _entries;
	winch_slot = (winch_slot + 1) % SLOTS;
	_rows
};
