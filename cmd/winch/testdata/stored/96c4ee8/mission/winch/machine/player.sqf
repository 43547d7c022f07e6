// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 2800cfa3
// The Flip Vehicle action. It is on the player, so vehicles need no setting up and
// a late joiner has it too. Its condition runs every frame, and so only reads a variable.

winch_flippable = objNull;
winch_action = [objNull, -1];

winch_fnc_language = {""}; // Arma 2 cannot tell

winch_fnc_offerFlip = {
	private ["_on", "_found"];
	_on = (winch_link select 0) && {!(winch_link select 4)} && {alive player};
	// After a respawn, the player is another unit.
	if (!isNull (winch_action select 0) && {!_on || {(winch_action select 0) != player}}) then {
		(winch_action select 0) removeAction (winch_action select 1);
		winch_action = [objNull, -1];
	};
	if (!_on) exitWith {};
	if (isNull (winch_action select 0)) then {
		winch_action = [player, player addAction [winch_flipLabel, "winch\machine\flip.sqf", [], 1, false, true, "", "vehicle _target == vehicle _this && {!isNull winch_flippable}"]];
	};
	_found = objNull;
	{
		if (alive _x && {(vectorUp _x select 2) < (winch_link select 2)}) exitWith {_found = _x};
	} forEach nearestObjects [vehicle player, ["Car", "Tank"], winch_link select 3];
	winch_flippable = _found;
};
