// Rays. Each function takes [from, to, the vehicle to pass through], with heights above the sea.
// These are Arma 2's, and go by what blocks the view. arma3.sqf replaces them.

// A hit is placed to within this many metres.
#define HIT_ACCURACY 0.25

// What a ray that hits costs in script time, beside one that does not.
winch_hitCost = 3;

// The objects that a ray passes through.
winch_fnc_objectsAlong = {lineIntersectsWith (_this + [objNull, true])};

// [the metres on the map to the first thing that it meets, that object or objNull for the terrain], or [].
// Arma 2 tells only whether a ray meets something, so the place is found by halving.
winch_fnc_firstHit = {
	private ["_from", "_to", "_vehicle", "_clear", "_length", "_middle", "_objects"];
	_from = _this select 0;
	_to = _this select 1;
	_vehicle = _this select 2;

	if (!lineIntersects [_from, _to, _vehicle] && {!terrainIntersectASL [_from, _to]}) exitWith {[]};
	_clear = _from;
	_length = [_from, _to] call winch_fnc_mapDistance;
	while {_length > HIT_ACCURACY} do {
		_length = _length / 2;
		_middle = [((_clear select X) + (_to select X)) / 2, ((_clear select Y) + (_to select Y)) / 2, ((_clear select Z) + (_to select Z)) / 2];
		if (lineIntersects [_from, _middle, _vehicle] || {terrainIntersectASL [_from, _middle]}) then {_to = _middle} else {_clear = _middle};
	};
	// The nearest comes last.
	_objects = [objNull] + ([_from, _to, _vehicle] call winch_fnc_objectsAlong);
	[[_from, _clear] call winch_fnc_mapDistance, _objects select (count _objects - 1)]
};

// [position on the map, height above the sea, vehicle]: whether there is a bridge's deck at about that height.
winch_fnc_hasDeck = {
	private ["_pos", "_height", "_vehicle"];
	_pos = _this select 0;
	_height = _this select 1;
	_vehicle = _this select 2;

	count ([[_pos select X, _pos select Y, _height + 1], [_pos select X, _pos select Y, _height - 1.5], _vehicle] call winch_fnc_objectsAlong) > 0
};

// Whether the water at a position is too deep to drive through.
winch_fnc_isDeep = {surfaceIsWater _this && {getTerrainHeightASL _this < -0.5}};

// Whether a vehicle stands on a bridge or the like, well above the terrain.
winch_fnc_isOnDeck = {(_this call winch_fnc_surfaceUnder) - getTerrainHeightASL getPosASL _this > 1 && {!(_this call winch_fnc_isWet)}};

// The z of the terrain's normal below which ground is too steep for a vehicle: 30 degrees, or more than it stands on.
winch_fnc_steepLimit = {0.866 min ((surfaceNormal getPosASL _this select Z) - 0.03)};
