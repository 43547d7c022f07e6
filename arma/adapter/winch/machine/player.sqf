// What a player gets: notices, and the Flip Vehicle action. The action is on the player, so vehicles need
// no setting up and a late joiner has it too. Its condition runs in every frame, and so only reads a variable.

// What the action runs, or "" where this machine has no such file. arma3.sqf replaces it.
winch_fnc_flipScript = {if (isNil "winch_root") then {""} else {winch_root + "machine\flip.sqf"}};

winch_flippable = objNull;
winch_flipOfferedAt = -NEVER;
winch_actionUnit = objNull;
winch_actionId = -1;

winch_fnc_doNotify = {
	private "_text";
	_text = _this select 2;

	systemChat _text;
	""
};

// The sidecar decides.
winch_fnc_askFlip = {if (!isNull winch_flippable) then {["winch_flip", [player, winch_flippable]] call winch_fnc_toServer}};

winch_fnc_offerFlip = {
	private ["_on", "_found"];
	if (time - winch_flipOfferedAt < 1 || {winch_flipLabel == ""} || {str (call winch_fnc_flipScript) == str ""}) exitWith {};
	winch_flipOfferedAt = time;
	_on = (winch_link select LINK_UP) && {!(winch_link select LINK_OBSERVE)} && {!(winch_link select LINK_PAUSED)} && {alive player};
	// After a respawn, the player is another unit.
	if (!isNull winch_actionUnit && {!_on || {winch_actionUnit != player}}) then {
		winch_actionUnit removeAction winch_actionId;
		winch_actionUnit = objNull;
	};
	if (!_on) exitWith {};
	if (isNull winch_actionUnit) then {
		winch_actionUnit = player;
		winch_actionId = player addAction [winch_flipLabel, call winch_fnc_flipScript, [], 1, false, true, "", "vehicle _target == vehicle _this && {!isNull winch_flippable}"];
	};
	_found = objNull;
	{
		if (alive _x && {(vectorUp _x select Z) < (winch_link select LINK_FLIP_TILT)} && {!(_x call winch_fnc_isExcluded)}) exitWith {_found = _x};
	} forEach nearestObjects [vehicle player, ["Car", "Tank"], winch_link select LINK_FLIP_REACH];
	winch_flippable = _found;
};
