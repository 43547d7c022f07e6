// Written by winch install, which replaces it. Your part is settings.sqf. Checksum bf0e9a7c
// What only Arma 3 can tell. It is compiled from version 2.12 on.

winch_fnc_isTowed = {
	!isNull attachedTo _this || {!isNull ropeAttachedTo _this} || {!isNull getTowParent _this} || {!isNull isVehicleCargo _this}
};

winch_fnc_isDisabled = {
	!(driver _this checkAIFeature "MOVE") || {!(driver _this checkAIFeature "PATH")} || {getForcedSpeed _this == 0} || {(UAVControl _this select 1) != ""}
};

winch_fnc_language = {language};

winch_fnc_roadKind = {
	private ["_info", "_kind"];
	_info = getRoadInfo _this;
	_kind = ["MAIN ROAD", "TRACK"] find (_info select 0);
	if (_info select 2) then {"trail"} else {["road", "main", "track"] select (_kind + 1)}
};
