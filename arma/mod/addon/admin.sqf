// Gives the player Pause winch and Resume winch for as long as the server sends him the admin's key.

#include "winch\indices.hpp"

if (!hasInterface) exitWith {};

"winch_adminKey" addPublicVariableEventHandler {
	private ["_admin", "_paused"];
	if (!isNil "winch_adminUnit" && {winch_adminUnit == player}) exitWith {};
	winch_adminUnit = player;
	_admin = "vehicle _target == vehicle _this && {winch_adminKey != """"}";
	_paused = format ["(winch_link select %1)", LINK_PAUSED];
	player addAction ["Pause winch", {
		winch_adminRequest = winch_adminKey + " pause";
		publicVariableServer "winch_adminRequest";
	}, [], -100, false, true, "", _admin + " && {!" + _paused + "}"];
	player addAction ["Resume winch", {
		winch_adminRequest = winch_adminKey + " resume";
		publicVariableServer "winch_adminRequest";
	}, [], -100, false, true, "", _admin + " && {" + _paused + "}"];
};
