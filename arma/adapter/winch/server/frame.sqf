// Puts together a frame, and sends it.

winch_towns = [];
winch_townNames = [];
winch_townsChanged = false;
winch_ownersChanged = false;
// What the sidecar has yet to hear of.
winch_flips = [];
winch_refused = [];
winch_answeredProbes = [];

winch_fnc_takeOwners = {
	private "_owners";
	_owners = [];
	if (!winch_ownersChanged) exitWith {_owners};
	winch_ownersChanged = false;
	{
		if ((_x select TOWN_NAME) in winch_townNames) then {_owners set [count _owners, [toArray (_x select TOWN_NAME), str (_x select TOWN_OWNER)]]};
	} forEach winch_towns;
	_owners
};

winch_fnc_takeFlips = {
	private ["_requests", "_flips", "_player", "_vehicle"];
	_requests = winch_flips;
	winch_flips = [];
	_flips = [];
	{
		_player = _x select FIRST;
		_vehicle = _x select SECOND;
		if (alive _vehicle) then {_flips set [count _flips, [_player call winch_fnc_machineOf, _vehicle call winch_fnc_playersVehicle]]};
	} forEach _requests;
	_flips
};

// All that takes long is done before the frame gets its time, from which the deadlines of its commands are counted.
winch_fnc_sendFrame = {
	private ["_parts", "_players", "_owners", "_flips", "_refused", "_probes", "_verb", "_text"];
	_parts = call winch_fnc_teamParts;
	_players = call winch_fnc_playerRows;
	_owners = call winch_fnc_takeOwners;
	_flips = call winch_fnc_takeFlips;
	_refused = winch_refused;
	_probes = winch_answeredProbes;
	winch_refused = [];
	winch_answeredProbes = [];
	// A newer frame may take the place of this one only if nothing would be lost with it.
	_verb = if (count (_owners + _flips + _refused + _probes) > 0) then {"k"} else {"f"};

	_text = format ["[""frame"",%1,[", time call winch_fnc_parts];
	{
		if (_forEachIndex > 0) then {
			["a", _text] call winch_fnc_call;
			_text = "";
		};
		_text = _text + _x;
	} forEach _parts;
	_text = _text + "]";
	{_text = _text + "," + str _x} forEach [_players, _owners, _flips, _refused, false, _probes, winch_link select LINK_PAUSED];
	[_verb, _text + "]"] call winch_fnc_call;
};
