// Answers the command probe. One script casts all of a machine's rays, at a bounded rate.

// A ray that meets nothing takes about 0.12 ms of script time, so this is about 35 ms a second.
#define RAYS_A_SECOND 300
#define MAX_RAYS 256
#define MAX_WAITING_PROBES 64
// A ray is looked at every so many metres for water, if an end is over terrain this near the level of the sea, or its middle over water.
#define WATER_STEP 2
#define SHORE_HEIGHT 1.5
// A ray that is longer or farther off than this is a line of sight, and has nothing to do with the deck that the vehicle is on.
#define SITE_RADIUS 100

winch_probes = [];
winch_probingAt = -NEVER;

winch_fnc_doProbe = {
	private ["_command", "_rays"];
	_command = _this select 0;
	_rays = _this select 2;

	if (count _rays > MAX_RAYS) exitWith {"too many rays"};
	if (count winch_probes >= MAX_WAITING_PROBES) exitWith {"busy"};
	winch_probes set [count winch_probes, _command];
	if (isNil "winch_prober" || {scriptDone winch_prober}) then {winch_prober = [] spawn winch_fnc_runProbes};
	""
};

// What is known of the vehicle that a probe is cast from: the height above the sea of what it stands on,
// whether that is a deck, and the z of the normal below which ground is too steep for it.
#define SITE_VEHICLE 0
#define SITE_HEIGHT 1
#define SITE_ON_DECK 2
#define SITE_STEEP 3

winch_fnc_siteOf = {[_this, _this call winch_fnc_surfaceUnder, _this call winch_fnc_isOnDeck, _this call winch_fnc_steepLimit]};

// [site, position]: the height above the sea of the ground there, on a bridge or over water.
// Near the vehicle that is as high as what it stands on, so that a ray follows a deck and does not dive off a bank.
winch_fnc_groundOffLand = {
	private ["_site", "_pos", "_ground"];
	_site = _this select 0;
	_pos = _this select 1;

	_ground = getTerrainHeightASL _pos max 0;
	if ((_site select SITE_VEHICLE) distance _pos < SITE_RADIUS) then {_ground max (_site select SITE_HEIGHT)} else {_ground}
};

// [site, from, to, metres that are clear]: [metres, kind] of where the ray is first over deep water or beyond the deck's edge, or [].
winch_fnc_firstDrop = {
	private ["_site", "_from", "_to", "_clear", "_length", "_drop", "_point", "_kind"];
	_site = _this select 0;
	_from = _this select 1;
	_to = _this select 2;
	_clear = _this select 3;

	_length = ([_from, _to] call winch_fnc_mapDistance) max 0.01;
	_drop = [];
	// A long ray is a line of sight, for which the steps may be longer.
	for "_metres" from 0 to _clear step (WATER_STEP max (_length / 40)) do {
		_point = [_from, _to, _metres / _length] call winch_fnc_between;
		_kind = "";
		if (_site select SITE_ON_DECK && {_length < SITE_RADIUS} && {(_site select SITE_HEIGHT) - getTerrainHeightASL _point > 1.5}) then {_kind = "ground"};
		if (_point call winch_fnc_isDeep) then {_kind = "water"};
		if (_kind != "" && {!([_point, _site select SITE_HEIGHT, _site select SITE_VEHICLE] call winch_fnc_hasDeck)}) exitWith {_drop = [_metres, _kind]};
	};
	_drop
};

// The kind of hit for an object that a ray has met.
winch_fnc_hitKind = {
	if (isNull _this) exitWith {"ground"};
	if (_this isKindOf "CAManBase") exitWith {"man"};
	if (_this isKindOf "AllVehicles") then {"vehicle"} else {"solid"}
};

// [site, ray, its index, hits]: adds the ray's hits, and returns what it cost.
winch_fnc_castRay = {
	private ["_site", "_ray", "_index", "_hits", "_from", "_to", "_fromGround", "_toGround", "_nearDrop", "_hit", "_cost", "_clear", "_drop"];
	_site = _this select 0;
	_ray = _this select 1;
	_index = _this select 2;
	_hits = _this select 3;

	_from = +(_ray select FIRST);
	_to = +(_ray select SECOND);
	_fromGround = getTerrainHeightASL _from;
	_toGround = getTerrainHeightASL _to;
	_nearDrop = _site select SITE_ON_DECK || {_fromGround min _toGround < SHORE_HEIGHT}
		|| {surfaceIsWater [((_from select X) + (_to select X)) / 2, ((_from select Y) + (_to select Y)) / 2]};
	if (_nearDrop) then {
		if (_site select SITE_ON_DECK || {_fromGround < 0}) then {_fromGround = [_site, _from] call winch_fnc_groundOffLand};
		if (_site select SITE_ON_DECK || {_toGround < 0}) then {_toGround = [_site, _to] call winch_fnc_groundOffLand};
	};
	_from set [Z, (_from select Z) + _fromGround];
	_to set [Z, (_to select Z) + _toGround];

	_hit = [_from, _to, _site select SITE_VEHICLE] call winch_fnc_firstHit;
	_cost = 1;
	if (count _hit > 0) then {
		_cost = _cost + winch_hitCost;
		_hit set [SECOND, (_hit select SECOND) call winch_fnc_hitKind];
	} else {
		// A low ray along an even slope meets nothing, however steep that is.
		if ((surfaceNormal _to select Z) < (_site select SITE_STEEP) && {(_to select Z) - getTerrainHeightASL _to < 1}) then {
			_hit = [[_from, _to] call winch_fnc_mapDistance, "ground"];
		};
	};
	if (_nearDrop) then {
		_clear = if (count _hit > 0) then {_hit select FIRST} else {[_from, _to] call winch_fnc_mapDistance};
		_drop = [_site, _from, _to, _clear] call winch_fnc_firstDrop;
		_cost = _cost + (_clear min 80) / 2;
		if (count _drop == 0) exitWith {};
		// Water does not stop a ray, but the edge of a dry bridge does.
		if ((_drop select SECOND) == "water") then {_hits set [count _hits, [_index] + _drop]} else {_hit = _drop};
	};
	if (count _hit > 0) then {_hits set [count _hits, [_index] + _hit]};
	_cost
};

// Casts one probe's rays, and sends their hits to the server.
winch_fnc_answerProbe = {
	private ["_vehicle", "_site", "_hits", "_cost"];
	_vehicle = _this select COMMAND_SUBJECT;
	if (isNull _vehicle) exitWith {[_this, "gone"] call winch_fnc_refuse};
	_site = _vehicle call winch_fnc_siteOf;
	_hits = [];
	{
		_cost = [_site, _x, _forEachIndex, _hits] call winch_fnc_castRay;
		// Time that was not used is made up for only a little, or a busy machine would get a burst.
		winch_probingAt = (winch_probingAt max (time - 0.1)) + _cost / RAYS_A_SECOND;
		if (winch_probingAt > time) then {sleep (winch_probingAt - time)};
	} forEach (_this select COMMAND_ARGUMENTS select FIRST);
	["winch_hits", [_this select COMMAND_ID, _hits]] call winch_fnc_toServer;
};

winch_fnc_runProbes = {
	private "_commands";
	while {count winch_probes > 0} do {
		_commands = winch_probes;
		winch_probes = [];
		{_x call winch_fnc_answerProbe} forEach _commands;
	};
};
