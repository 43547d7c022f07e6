// Samples this machine's groups: those that move once a second, and the others every five.
//
// The groups stand in a wheel of slots, of which each tick visits one, so the work is
// spread evenly and a group costs nothing between its visits.

#define SLOTS 20
#define SLOTS_A_SECOND 4

// An entry of the wheel.
#define ENTRY_GROUP 0
#define ENTRY_REFRESHED_AT 1
#define ENTRY_VEHICLES 2
#define ENTRY_STANDING 3
#define ENTRY_DISMOUNTED 4
#define ENTRY_FLAGS 5
#define ENTRY_TASK 6
#define ENTRY_LEAD 7
#define ENTRY_HAS_STRAGGLER 8
#define ENTRY_GOAL 9
#define ENTRY_IN_COMBAT 10
#define ENTRY_WAITING 11
#define ENTRY_GAVE_UP 12

// A group that is under way with its goal farther off than this many metres has nothing new to tell of its intent.
#define FAR_GOAL 150

winch_wheel = [];
for "_slot" from 0 to SLOTS - 1 do {winch_wheel set [_slot, []]};
winch_slot = 0;
winch_nextSlotToFill = 0;
winch_knownGroups = [];
// The entries of the present slot that are yet to be visited. An error leaves them here for the next round.
winch_dueEntries = [];

// [vehicle, whether it must stand]: its row of the protocol. The server puts its id in the place of the object.
winch_fnc_vehicleRow = {
	private ["_vehicle", "_standing", "_pos", "_facts"];
	_vehicle = _this select 0;
	_standing = _this select 1;

	_pos = getPos _vehicle;
	_facts = _vehicle call winch_fnc_factsOf;
	[
		_vehicle, _facts select FACTS_CLASS, _facts select FACTS_KIND, _pos, velocity _vehicle, getDir _vehicle,
		vectorUp _vehicle select Z, surfaceNormal _pos, {alive _x} count crew _vehicle,
		[!alive _vehicle, _standing, !(_vehicle call winch_fnc_hasDriver), surfaceIsWater _pos && {_vehicle call winch_fnc_isWet}],
		"", "", _facts select FACTS_SIZE, damage _vehicle max 0 min 1
	]
};

// Brings up to date what changes seldom in an entry. A command is checked afresh, so this may be five seconds old.
winch_fnc_refresh = {
	private ["_group", "_muster", "_vehicles", "_flags", "_lead", "_held", "_task", "_stragglers", "_standing"];
	_group = _this select ENTRY_GROUP;
	_muster = [_group, _this select ENTRY_VEHICLES] call winch_fnc_muster;
	_vehicles = _muster select MUSTER_VEHICLES;
	_flags = _group call winch_fnc_flagsOf;
	_lead = if ("tested" in _flags) then {objNull} else {[_group, _vehicles] call winch_fnc_leadOf};
	_this set [ENTRY_REFRESHED_AT, time];
	_this set [ENTRY_VEHICLES, _vehicles];
	_this set [ENTRY_LEAD, _lead];
	if (isNull _lead) exitWith {};

	// A held team gets no orders and no strikes, whoever steers it at other times.
	_held = "held" in _flags;
	_task = if (_held) then {["waypoint", [], ""]} else {_group call winch_fnc_taskOf};
	_stragglers = if (_held || {count _vehicles < 2}) then {[]} else {[_lead, _vehicles] call winch_fnc_stragglers};
	_standing = ([_lead] + (_vehicles - [_lead])) - _stragglers;
	{_x call winch_fnc_addListeners} forEach _standing;
	if (!_held && {(_task select TASK_MODE) == "towns" || {!(_group call winch_fnc_isPostedNow)}}) then {
		{if (!(_x call winch_fnc_isStanding)) then {_standing = _standing - [_x]}} forEach +_standing;
	};
	_this set [ENTRY_STANDING, _standing];
	_this set [ENTRY_DISMOUNTED, _muster select MUSTER_DISMOUNTED];
	_this set [ENTRY_FLAGS, _flags];
	_this set [ENTRY_TASK, _task];
	_this set [ENTRY_HAS_STRAGGLER, count _stragglers > 0];
};

// Brings up to date an entry's goal, and why it may be standing.
winch_fnc_readIntent = {
	private ["_group", "_lead", "_task", "_course", "_agents", "_free", "_goal", "_combat", "_waiting"];
	_group = _this select ENTRY_GROUP;
	_lead = _this select ENTRY_LEAD;
	_task = _this select ENTRY_TASK;
	_course = [_group, _lead] call winch_fnc_updateCourse;

	_free = !(_lead in (_this select ENTRY_STANDING));
	_goal = [];
	if (_free) then {
		_goal = if ((_task select TASK_MODE) == "waypoint") then {[_group, _lead, _course] call winch_fnc_goalOf} else {_task select TASK_GOAL};
	};
	// A follower is still helped after the lead has arrived.
	if (_this select ENTRY_HAS_STRAGGLER && {count _goal == 0}) then {_goal = getPos _lead};

	_agents = if (driver _lead == _lead) then {[_lead]} else {_this select ENTRY_VEHICLES};
	_combat = [_group, _agents] call winch_fnc_isInCombat;
	_waiting = [_group, _agents, _course] call winch_fnc_isWaiting;
	// A driver who waits or fights needs no plan.
	if (_combat || {_waiting} || {!_free}) then {_course set [COURSE_PLANNED_AT, time]};

	_this set [ENTRY_GOAL, _goal];
	_this set [ENTRY_IN_COMBAT, _combat];
	_this set [ENTRY_WAITING, _waiting];
	_this set [ENTRY_GAVE_UP, _free && {[_group, _lead, _course] call winch_fnc_hasGivenUp}];
};

// Whether an entry's intent can wait for its next refresh. Most vehicles are cruising most of the time, so this halves the cost.
winch_fnc_isCruising = {
	count (_this select ENTRY_GOAL) > 0
	&& {(_this select ENTRY_LEAD) distance (_this select ENTRY_GOAL) > FAR_GOAL}
	&& {abs speed (_this select ENTRY_LEAD) > SHUFFLE_SPEED}
	&& {{abs speed _x < SHUFFLE_SPEED} count (_this select ENTRY_VEHICLES) == 0}
	&& {!(_this select ENTRY_WAITING || {_this select ENTRY_GAVE_UP})}
};

// An entry's row of the protocol. The server puts in the ids, the machine and its own time.
winch_fnc_teamRow = {
	private ["_group", "_lead", "_leader", "_hull", "_pos", "_vehicles"];
	_group = _this select ENTRY_GROUP;
	_lead = _this select ENTRY_LEAD;
	_leader = leader _group;
	// A leader who rides in what is not the team's must not seem to be on foot.
	_hull = if (vehicle _leader == _leader) then {_leader} else {_lead};
	_pos = getPos _hull;
	_vehicles = [];
	{_vehicles set [_forEachIndex, [_x, _x in (_this select ENTRY_STANDING)] call winch_fnc_vehicleRow]} forEach (_this select ENTRY_VEHICLES);
	[
		_group, toArray str _group, str side _group, "", _this select ENTRY_TASK select TASK_MODE, time,
		[
			_this select ENTRY_IN_COMBAT, surfaceIsWater _pos && {_hull call winch_fnc_isWet}, (_pos select Z) > 10, "pinned" in (_this select ENTRY_FLAGS),
			false, _this select ENTRY_WAITING, !simulationEnabled _lead, _this select ENTRY_GAVE_UP
		],
		[typeOf _leader, _pos, count _vehicles > 0 && {_hull == _lead}, surfaceNormal _pos select Z],
		_vehicles, _this select ENTRY_GOAL, _this select ENTRY_TASK select TASK_TARGET, _this select ENTRY_DISMOUNTED
	]
};

// [entry, rows]: adds the entry's row, or [group] once if it is no longer watched. Returns the slots until its next visit.
winch_fnc_visit = {
	private ["_entry", "_rows", "_group", "_stale", "_wasWatched", "_row"];
	_entry = _this select 0;
	_rows = _this select 1;

	_group = _entry select ENTRY_GROUP;
	if (!local leader _group || {_group in winch_faultyGroups}) exitWith {SLOTS};
	_stale = time - (_entry select ENTRY_REFRESHED_AT) > 4.5 || {{isNull _x} count (_entry select ENTRY_VEHICLES) > 0};
	if (_stale) then {
		_wasWatched = !isNull (_entry select ENTRY_LEAD);
		_entry call winch_fnc_refresh;
		if (_wasWatched && {isNull (_entry select ENTRY_LEAD)}) then {_rows set [count _rows, [_group]]};
	};
	if (isNull (_entry select ENTRY_LEAD)) exitWith {SLOTS};
	if (_stale || {!(_entry call winch_fnc_isCruising)}) then {_entry call winch_fnc_readIntent};
	_row = _entry call winch_fnc_teamRow;
	_rows set [count _rows, _row];
	if (count (_row select TEAM_GOAL) == 0 && {(_row select TEAM_MODE) != "towns"}) exitWith {SLOTS};
	// The pace slows a client to what the server can take in. The server's own wheel slows by itself.
	if (isServer) then {SLOTS_A_SECOND} else {SLOTS_A_SECOND * (winch_link select LINK_PACE)}
};

// Spreads the groups that are new over the slots.
winch_fnc_addNewGroups = {
	private ["_all", "_slot"];
	_all = allGroups;
	{
		_slot = winch_wheel select winch_nextSlotToFill;
		_slot set [count _slot, [_x, -NEVER, [], [], 0, [], [], objNull, false, [], false, false, false]];
		winch_nextSlotToFill = (winch_nextSlotToFill + 1) % SLOTS;
	} forEach (_all - winch_knownGroups);
	winch_knownGroups = _all;
};

// Is given the ticks that have passed. It visits as many slots, up to a second's worth, and returns the rows.
winch_fnc_sample = {
	private ["_rows", "_entry", "_slot"];
	_rows = [];
	for "_tick" from 1 to (_this min SLOTS_A_SECOND) do {
		if (count winch_dueEntries == 0) then {
			winch_slot = (winch_slot + 1) % SLOTS;
			if (winch_slot == 1) then {call winch_fnc_addNewGroups};
			winch_dueEntries = winch_wheel select winch_slot;
			winch_wheel set [winch_slot, []];
		};
		for "_last" from count winch_dueEntries - 1 to 0 step -1 do {
			_entry = winch_dueEntries select _last;
			winch_workingOn = _entry select ENTRY_GROUP;
			if (!isNull winch_workingOn) then {
				_slot = winch_wheel select ((winch_slot + ([_entry, _rows] call winch_fnc_visit)) % SLOTS);
				_slot set [count _slot, _entry];
			};
			winch_dueEntries resize _last;
		};
	};
	winch_workingOn = grpNull;
	_rows
};
