// The variables that hold code, or say where code or the sidecar is. Any client can broadcast
// a variable of any name, so clear.sqf and seal.sqf see to it that winch never uses such a value.

// The hooks of a mission that has its own copy are that mission's affair, and it may broadcast them.
#define HOOKS (if (parsingNamespace getVariable ["winch_ownCopy", false]) then {[]} else {["winch_onRelease", "winch_onRecycle"]})
#define PLACES ["winch_root", "winch_port", "winch_flipLabel"]
