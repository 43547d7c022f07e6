// What a mission may call. Every other winch_fnc_ function is the adapter's own, and may change.
// The functions for a group work on any machine, and take a unit for its group.

/*
 * Has winch not watch a group at all. Setting its variable winch_exclude to true does the same.
 *
 * Arguments:
 * 0: Group <GROUP or OBJECT>
 * 1: On <BOOLEAN> (default: true)
 *
 * Return value: none
 *
 * Example:
 * [_garrison] call winch_fnc_exclude
 */
winch_fnc_exclude = {[_this, "excluded"] call winch_fnc_setFlag};

/*
 * Says that a group stands on purpose. It is never moved, but is righted if it flips.
 *
 * Arguments:
 * 0: Group <GROUP or OBJECT>
 * 1: On <BOOLEAN> (default: true)
 *
 * Return value: none
 *
 * Example:
 * [_convoy, false] call winch_fnc_hold
 */
winch_fnc_hold = {[_this, "held"] call winch_fnc_setFlag};

/*
 * Has winch free a group, but never release it from its task.
 *
 * Arguments:
 * 0: Group <GROUP or OBJECT>
 * 1: On <BOOLEAN> (default: true)
 *
 * Return value: none
 *
 * Example:
 * [_defenders] call winch_fnc_pin
 */
winch_fnc_pin = {[_this, "pinned"] call winch_fnc_setFlag};

/*
 * Has winch watch a group on foot too.
 *
 * Arguments:
 * 0: Group <GROUP or OBJECT>
 * 1: On <BOOLEAN> (default: true)
 *
 * Return value: none
 *
 * Example:
 * [_patrol] call winch_fnc_watch
 */
winch_fnc_watch = {[_this, "foot"] call winch_fnc_setFlag};

/*
 * Says who steers a group.
 *   "waypoint": you steer, and winch only frees it. Every group starts so.
 *   "defense", "move" or "rally": you steer it to a position, and winch may release it to "towns".
 *   "towns": winch picks its towns and replaces its waypoints.
 *
 * Arguments:
 * 0: Group <GROUP or OBJECT>
 * 1: Mode <STRING>
 * 2: The position <ARRAY>, or for "towns" the town that you wish for <STRING> (default: any)
 *
 * Return value: none
 *
 * Example:
 * [_reserve, "defense", getMarkerPos "base"] call winch_fnc_task
 */
winch_fnc_task = {
	private ["_group", "_mode", "_detail", "_task"];
	_group = (_this select 0) call winch_fnc_asGroup;
	_mode = toLower (_this select 1);
	_detail = if (count _this > 2) then {_this select 2} else {""};

	_task = [];
	if (_mode == "waypoint") then {_task = [_mode, [], ""]};
	if (_mode == "towns" && {typeName _detail == "STRING"}) then {_task = [_mode, [], _detail]};
	if (_mode in ["defense", "move", "rally"] && {_detail call winch_fnc_isPosition}) then {_task = [_mode, _detail, ""]};
	if (count _task == 0) exitWith {format ["winch_fnc_task: %1 is not a task", _this] call winch_fnc_say};
	_group setVariable ["winch_task", _task, true];
};

/*
 * On the server, gives the towns for mode "towns". Winch starts afresh each time, so call it once.
 *
 * Arguments:
 * Any number of towns, each [name <STRING>, position <ARRAY>, owner <SIDE>]
 *
 * Return value: none
 *
 * Example:
 * [["Staroye", [10061, 5439], resistance], ["Gorka", [9591, 8835], east]] call winch_fnc_setTowns
 */
winch_fnc_setTowns = {
	if (!isServer) exitWith {};
	winch_towns = +_this;
	winch_townsChanged = true;
};

/*
 * On the server, says that a town has changed hands.
 *
 * Arguments:
 * 0: The town's name <STRING>
 * 1: Its new owner <SIDE>
 *
 * Return value: none
 *
 * Example:
 * ["Staroye", west] call winch_fnc_townTaken
 */
winch_fnc_townTaken = {
	private ["_name", "_owner", "_known"];
	_name = _this select 0;
	_owner = _this select 1;

	if (!isServer) exitWith {};
	_known = false;
	{
		if ((_x select TOWN_NAME) == _name && {str _owner in winch_sides}) then {
			_known = true;
			_x set [TOWN_OWNER, _owner];
			winch_ownersChanged = true;
		};
	} forEach winch_towns;
	if (!_known) then {format ["winch_fnc_townTaken: %1 is not a known town and a side", _this] call winch_fnc_say};
};

/*
 * On the server, has winch move nothing until winch_fnc_resume. It goes on watching and logging.
 *
 * Arguments: none
 *
 * Return value: none
 *
 * Example:
 * call winch_fnc_pause
 */
winch_fnc_pause = {if (isServer) then {[LINK_PAUSED, true] call winch_fnc_publishLink}};

/*
 * On the server, ends a pause that winch_fnc_pause began.
 *
 * Arguments: none
 *
 * Return value: none
 *
 * Example:
 * call winch_fnc_resume
 */
winch_fnc_resume = {if (isServer) then {[LINK_PAUSED, false] call winch_fnc_publishLink}};

/*
 * On the server, tries each command on a vehicle of its own, and writes the verdicts to the RPT.
 *
 * Arguments:
 * 0: Where to look for a road <ARRAY> (default: the map's centre)
 * 1: The vehicle's class <STRING> (default: an armed car of the base game)
 *
 * Return value: the running script <SCRIPT>
 *
 * Example:
 * [] call winch_fnc_selfTest
 */
winch_fnc_selfTest = {(if (isNil "_this") then {[]} else {_this}) execVM (winch_root + "selftest.sqf")};
