// Written by winch install, which replaces it. Your part is settings.sqf. Checksum 279a3217
// The script of the Flip Vehicle action. The sidecar decides.

if (!isNull winch_flippable) then {["winch_flip", [player, winch_flippable]] call winch_fnc_toServer};
