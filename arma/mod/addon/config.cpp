class CfgPatches {
	class winch_server {
		units[] = {};
		weapons[] = {};
		requiredVersion = 0.1;
		requiredAddons[] = {};
	};
};

// Arma 3 runs this as each mission starts.
class CfgFunctions {
	class winchMod {
		class server {
			class start {
				file = "\winch_server\start.sqf";
				postInit = 1;
			};
		};
	};
};

// Arma 2 has no postInit. There CBA runs this, if the server has CBA.
class Extended_PostInit_EventHandlers {
	class winch_server {
		serverInit = "call compile preprocessFileLineNumbers '\winch_server\start.sqf'";
	};
};
