// What a hull would touch at a pose. A tow asks as it goes.

// A hull that only grazes something is not in it.
#define SKIN 0.15
// The rays go round the hull at these heights: over a kerb but under a low wall, and at a barrier's pole.
#define LOW 0.45
#define HIGH 1.1
// The thinnest post that a tow is sure to see.
#define POST 0.1
// A hull that is higher than this over the terrain stands on something else.
#define ABOVE_TERRAIN 0.1

// [pose with its height above the sea, two points of the hull as [ahead, right], height]: the line between them at that height.
// It follows the slope that the hull stands on, and so passes over a bridge's deck where the bank falls away.
winch_fnc_edge = {
	private ["_pose", "_ends", "_height", "_centre", "_up", "_line", "_point", "_fall"];
	_pose = _this select 0;
	_ends = _this select 1;
	_height = _this select 2;

	_centre = _pose select POSE_POS;
	_up = if ((_centre select Z) - getTerrainHeightASL _centre > ABOVE_TERRAIN) then {[0, 0, 1]} else {surfaceNormal _centre};
	_line = [];
	{
		_point = ([_centre, _pose select POSE_DIR] + _x) call winch_fnc_offset;
		_fall = ((_up select X) * ((_point select X) - (_centre select X)) + (_up select Y) * ((_point select Y) - (_centre select Y))) / (_up select Z);
		_point set [Z, _height + (((_centre select Z) - _fall) max getTerrainHeightASL _point)];
		_line set [_forEachIndex, _point];
	} forEach _ends;
	_line
};

// [vehicle, then as winch_fnc_edge]: the objects on that line.
winch_fnc_objectsOnEdge = {
	private ["_vehicle", "_pose", "_ends", "_height"];
	_vehicle = _this select 0;
	_pose = _this select 1;
	_ends = _this select 2;
	_height = _this select 3;

	(([_pose, _ends, _height] call winch_fnc_edge) + [_vehicle]) call winch_fnc_objectsAlong
};

// The half length and half width of a hull, less its skin.
winch_fnc_halfSize = {
	private "_size";
	_size = _this call winch_fnc_sizeOf;
	[(_size select SIZE_LENGTH) / 2 - SKIN, (_size select SIZE_WIDTH) / 2 - SKIN]
};

// [vehicle, pose]: the objects that the two sides of the hull would be in.
winch_fnc_objectsBeside = {
	private ["_vehicle", "_pose", "_half", "_objects"];
	_vehicle = _this select 0;
	_pose = _this select 1;

	_half = _vehicle call winch_fnc_halfSize;
	_objects = [];
	{
		_objects = _objects + ([_vehicle, _pose, [[-(_half select SIZE_LENGTH), _x], [_half select SIZE_LENGTH, _x]], LOW] call winch_fnc_objectsOnEdge);
	} forEach [_half select SIZE_WIDTH, -(_half select SIZE_WIDTH)];
	_objects
};

// [vehicle, pose, metres]: whether there is an object that far around the hull.
winch_fnc_isHemmedIn = {
	private ["_vehicle", "_pose", "_margin", "_half", "_end", "_side"];
	_vehicle = _this select 0;
	_pose = _this select 1;
	_margin = _this select 2;

	_half = _vehicle call winch_fnc_halfSize;
	_end = (_half select SIZE_LENGTH) + _margin;
	_side = (_half select SIZE_WIDTH) + _margin;
	{count ([_vehicle, _pose, _x, LOW] call winch_fnc_objectsOnEdge) > 0} count [
		[[-_end, -_side], [_end, -_side]], [[_end, -_side], [_end, _side]], [[_end, _side], [-_end, _side]], [[-_end, _side], [-_end, -_side]]
	] > 0
};

// [vehicle, pose]: the objects under the middle of the hull, on which it may be bellied.
winch_fnc_objectsUnder = {
	private ["_vehicle", "_pose", "_half", "_ahead", "_objects"];
	_vehicle = _this select 0;
	_pose = _this select 1;

	_half = _vehicle call winch_fnc_halfSize;
	_ahead = ((_half select SIZE_LENGTH) - 1) max 0.2;
	_objects = [];
	{
		_objects = _objects + ([_vehicle, _pose, [[-_ahead, -_x], [_ahead, _x]], LOW] call winch_fnc_objectsOnEdge);
	} forEach [(_half select SIZE_WIDTH) / 2, -(_half select SIZE_WIDTH) / 2];
	_objects
};

// [vehicle, pose, 1 forward or -1 backward, metres]: the objects that the leading end of the hull would be in, or have passed in those
// last metres. A ray may not see a thing from inside, so these cross from either corner, and one comes from the middle.
winch_fnc_objectsAtEnd = {
	private ["_vehicle", "_pose", "_way", "_gone", "_half", "_end", "_side", "_objects", "_line", "_east", "_north"];
	_vehicle = _this select 0;
	_pose = _this select 1;
	_way = _this select 2;
	_gone = _this select 3;

	_half = _vehicle call winch_fnc_halfSize;
	_end = _way * (_half select SIZE_LENGTH);
	_side = _half select SIZE_WIDTH;
	_objects = ([_vehicle, _pose, [[_end, _side], [_end, -_side]], HIGH] call winch_fnc_objectsOnEdge)
		+ ([_vehicle, _pose, [[0, 0], [_end, 0]], LOW] call winch_fnc_objectsOnEdge);
	_line = [_pose, [[_end, -_side], [_end, _side]], LOW] call winch_fnc_edge;
	_east = _way * POST * sin (_pose select POSE_DIR);
	_north = _way * POST * cos (_pose select POSE_DIR);
	for "_back" from 0 to _gone step POST do {
		_objects = _objects + ((_line + [_vehicle]) call winch_fnc_objectsAlong);
		{
			_x set [X, (_x select X) - _east];
			_x set [Y, (_x select Y) - _north];
		} forEach _line;
	};
	_objects
};

// [vehicle, pose, way]: whether the leading end would be over deep water or steep ground, or off the edge of a deck.
winch_fnc_isOverDrop = {
	private ["_vehicle", "_pose", "_way", "_centre", "_reach", "_end"];
	_vehicle = _this select 0;
	_pose = _this select 1;
	_way = _this select 2;

	_centre = _pose select POSE_POS;
	_reach = _vehicle call winch_fnc_halfSize select SIZE_LENGTH;
	_end = [_centre, _pose select POSE_DIR, _way * _reach, 0] call winch_fnc_offset;
	(_end call winch_fnc_isDeep || {(surfaceNormal _end select Z) < (_vehicle call winch_fnc_steepLimit)} || {(_centre select Z) - getTerrainHeightASL _end > 1.5 max _reach})
	&& {!([_end, _centre select Z, _vehicle] call winch_fnc_hasDeck)}
};
