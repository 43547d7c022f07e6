// Gives the clients of Arma 2 their scripts, as the init statement of an unseen object, which late joiners run too.
// A public variable would not do, since any client could replace it.

private ["_text", "_carrier"];
_text = {preprocessFile _this} call compile preprocessFileLineNumbers "\winch_server\client.sqf";
_carrier = createVehicle ["HeliHEmpty", [0, 0, 0], [], 0, "CAN_COLLIDE"];
_carrier setVehicleInit ("call {" + _text + "}");
processInitCommands;
