// Surveys the map's roads a little in each tick, square by square, while recovery goes on without them.

// The side of a square in metres, the radius that covers one, and how many squares and pieces a tick looks at.
#define SQUARE 400
#define REACH 290
#define EFFORT 60

winch_surveying = false;

// Arma 2 cannot tell the kind of a road. arma3.sqf, which is compiled first, can.
if (isNil "winch_fnc_roadKind") then {winch_fnc_roadKind = {"road"}};

// Arma 2 does not give a map's size, and an empty square costs next to nothing.
winch_fnc_startSurvey = {
	winch_surveying = true;
	winch_surveyHeard = true;
	winch_squares = ceil ((25600 max getNumber (configFile >> "CfgWorlds" >> worldName >> "mapSize")) / SQUARE);
	winch_square = -1;
	winch_found = [];
};

// Tells the maps of one name apart, so that the sidecar does not keep the roads of another game's or version's.
winch_fnc_mapVersion = {
	format ["%1 %2", productVersion select VERSION_PRODUCT, count (getArray (configFile >> "CfgWorlds" >> worldName >> "centerPosition") nearRoads 1500)]
};

// A road object's row, or [] if it belongs to another square.
winch_fnc_pieceRow = {
	private ["_pos", "_links"];
	_pos = getPosASL _this;
	if (floor ((_pos select X) / SQUARE) + floor ((_pos select Y) / SQUARE) * winch_squares != winch_square) exitWith {[]};
	_links = [];
	{_links set [_forEachIndex, getPosASL _x]} forEach roadsConnectedTo _this;
	[_pos, surfaceIsWater _pos, _links, _this call winch_fnc_roadKind]
};

winch_fnc_survey = {
	private ["_rows", "_row", "_left"];
	if (!winch_surveying || {!winch_surveyHeard}) exitWith {};
	_rows = [];
	for "_effort" from 1 to EFFORT do {
		_left = count winch_found - 1;
		if (_left >= 0) then {
			_row = (winch_found select _left) call winch_fnc_pieceRow;
			winch_found resize _left;
			if (count _row > 0) then {_rows set [count _rows, _row]};
		} else {
			winch_square = winch_square + 1;
			winch_found = [(winch_square % winch_squares + 0.5) * SQUARE, (floor (winch_square / winch_squares) + 0.5) * SQUARE, 0] nearRoads REACH;
		};
		if (winch_square == winch_squares * winch_squares) exitWith {winch_surveying = false};
	};
	if (count _rows > 0 || {!winch_surveying}) then {
		winch_surveyHeard = false;
		["k", "[""roads""," + str _rows + "," + str (!winch_surveying) + "]"] call winch_fnc_call;
	};
};
