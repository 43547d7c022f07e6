call compile preprocessFileLineNumbers "winch\init.sqf";
