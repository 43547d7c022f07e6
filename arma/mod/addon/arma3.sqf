// Gives the clients of Arma 3 their scripts, late joiners too, and lets the logged-in admin pause.

// The target of remoteExec that is every machine but the server.
#define CLIENTS -2
// What the command admin returns for one who has logged in, and was not merely voted in.
#define LOGGED_IN 2
// The seconds between looks for the admin.
#define ADMIN_PERIOD 5

private "_text";
_text = {preprocessFileLineNumbers _this} call compile preprocessFileLineNumbers "\winch_server\client.sqf";
[[], compile _text] remoteExec ["spawn", CLIENTS, true];
[[], compile preprocessFileLineNumbers "\winch_server\admin.sqf"] remoteExec ["spawn", CLIENTS, true];

// A broadcast does not say who sent it, and a mission may forbid remoteExec to clients. So
// the server gives the admin a key, and a request must carry it. Each login gets a new one.
parsingNamespace setVariable ["winch_adminKey", ""];

"winch_adminRequest" addPublicVariableEventHandler {
	private ["_request", "_key"];
	_request = _this select 1;
	_key = parsingNamespace getVariable "winch_adminKey";

	if (_key == "" || {typeName _request != "STRING"}) exitWith {};
	if (_request == _key + " pause") then {
		call winch_fnc_pause;
		"paused by the admin" call winch_fnc_say;
	};
	if (_request == _key + " resume") then {
		call winch_fnc_resume;
		"resumed by the admin" call winch_fnc_say;
	};
};

[] spawn {
	private ["_send", "_last", "_admin"];
	// [client, key]
	_send = {
		private "_client";
		_client = _this select 0;
		isNil {
			winch_adminKey = _this select 1;
			_client publicVariableClient "winch_adminKey";
		};
	};
	_last = 0;
	while {true} do {
		sleep ADMIN_PERIOD;
		_admin = 0;
		{if (admin owner _x == LOGGED_IN && {_x call winch_fnc_isPerson}) then {_admin = owner _x}} forEach allPlayers;
		if (_admin != _last) then {
			if (_last != 0) then {[_last, ""] call _send};
			parsingNamespace setVariable ["winch_adminKey", if (_admin == 0) then {""} else {str [random 1, random 1, random 1]}];
			_last = _admin;
		};
		// It is sent again and again, so that he has the actions after a respawn.
		if (_admin != 0) then {[_admin, parsingNamespace getVariable "winch_adminKey"] call _send};
	};
};
