// What only Arma 3 can tell or do. It is compiled from version 2.12 on, and replaces functions of the other files.

#include "indices.hpp"

// A script that limits a vehicle to fewer km/h than this means it to wait.
#define HELD_SPEED 3

winch_fnc_isTowed = {
	!isNull attachedTo _this || {!isNull ropeAttachedTo _this} || {!isNull getTowParent _this} || {!isNull isVehicleCargo _this}
};

winch_fnc_isDisabled = {
	!(driver _this checkAIFeature "MOVE")
	|| {!(driver _this checkAIFeature "PATH")}
	|| {getForcedSpeed _this == 0}
	|| {(UAVControl _this select SECOND) != ""}
};

winch_fnc_isSpeedLimited = {
	{_x > 0 && {_x < HELD_SPEED}} count [getCruiseControl _this select FIRST, 3.6 * getForcedSpeed _this] > 0
};

winch_fnc_isCountingDown = {waypointTimeoutCurrent _this >= 0};

winch_fnc_isSuppressed = {getSuppression driver _this > 0.1};

// A collision may break a wheel or the engine and leave the hull's own damage at 0.
winch_fnc_partDamage = {
	private ["_parts", "_worst"];
	_parts = getAllHitPointsDamage _this;
	_worst = 0;
	if (count _parts == 0) exitWith {_worst};
	{
		if (toLower _x in ["hitengine", "hitfuel", "hithull", "hitbody", "hitlfwheel", "hitrfwheel", "hitltrack", "hitrtrack"]) then {
			_worst = _worst max (_parts select PARTS_DAMAGE select _forEachIndex);
		};
	} forEach (_parts select PARTS_NAMES);
	_worst
};

winch_fnc_playerUnits = {allPlayers};

winch_fnc_boxOf = {0 boundingBoxReal _this};

winch_fnc_language = {language};

winch_fnc_cameraPos = {if (isNull curatorCamera) then {[]} else {getPosATL curatorCamera}};

winch_fnc_roadKind = {
	private "_info";
	_info = getRoadInfo _this;
	if (_info select ROAD_IS_FOOTPATH) exitWith {"trail"};
	switch (_info select ROAD_TYPE) do {
		case "MAIN ROAD": {"main"};
		case "TRACK": {"track"};
		default {"road"};
	}
};

// The collision geometry has wire fences and leaves out foliage, unlike the view geometry that Arma 2 goes by.
winch_fnc_objectsAlong = {
	private "_objects";
	_objects = [];
	{
		if (!isNull (_x select SURFACE_OBJECT)) then {_objects set [count _objects, _x select SURFACE_OBJECT]};
	} forEach lineIntersectsSurfaces (_this + [objNull, true, 4, "GEOM", "FIRE"]);
	_objects
};

winch_fnc_firstHit = {
	private ["_from", "_surfaces"];
	_from = _this select 0;
	_surfaces = lineIntersectsSurfaces (_this + [objNull, true, 1, "GEOM", "FIRE"]);
	if (count _surfaces == 0) exitWith {[]};
	[[_from, _surfaces select FIRST select SURFACE_POS] call winch_fnc_mapDistance, _surfaces select FIRST select SURFACE_OBJECT]
};

winch_hitCost = 1;

// A frame's event handler keeps a tow smooth however busy the scheduled scripts are.
winch_fnc_startTowing = {
	addMissionEventHandler ["EachFrame", {
		if (!(_thisArgs call winch_fnc_stepTow)) then {removeMissionEventHandler ["EachFrame", _thisEventHandler]};
	}, _this];
};

// Here an action can be code, so the player needs no file.
winch_fnc_flipScript = {{call winch_fnc_askFlip}};
