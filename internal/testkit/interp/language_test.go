package interp_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/winch/winch/internal/testkit/interp"
)

var mission = fstest.MapFS{
	"Lib/Main.sqf": {Data: []byte("// it's a comment\r\n#include \"defs.hpp\"\r\n/* two\r\nlines */ [TWICE, \"ONE // kept\", ONE_MORE, LONG]")},
	"Lib/defs.hpp": {Data: []byte("#define ONE 1 // one\n#define TWICE (ONE + ONE)\n#define LONG 3 + \\\n4\n" +
		"#ifdef ONE\n#define ONE_MORE 5\n#else\n#define ONE_MORE 6\n#endif")},
	"Lib/late.sqf": {Data: []byte("#include \"defs.hpp\"\n/*\n*/ a = ONE;\n1 / 0")},
	"Lib/up.sqf":   {Data: []byte(`#include "..\plain.sqf"`)},
	"Lib/bad.hpp":  {Data: []byte("\n\nnothing")},
	"Lib/uses.sqf": {Data: []byte(`#include "bad.hpp"`)},
	"plain.sqf":    {Data: []byte("got = _this // note")},
	"undef.sqf":    {Data: []byte("#define A A + 1\nA\n#undef A\n#ifndef A\nA\n#endif")},
	"macro.sqf":    {Data: []byte("\n#define F(x) x")},
	"loop.sqf":     {Data: []byte(`#include "loop.sqf"`)},
	"single.sqf":   {Data: []byte(`'http://host'`)},
	"open.sqf":     {Data: []byte("\n/* never closed")},
	"ifdef.sqf":    {Data: []byte("#ifdef A")},
}

func evaluate(source string, arma3 bool) (string, error) {
	table := interp.NewTable()
	m := interp.NewMachine(table, mission, 1)
	defer m.Close()
	m.Arma3 = arma3
	code, err := table.Compile("test", source)
	if err != nil {
		return "", err
	}
	v, err := m.Call(code, nil)
	return m.Str(v), err
}

func TestValuesOfExpressions(t *testing.T) {
	for _, c := range [][2]string{
		// Syntax.
		{`[1 + 2 * 3, 2 * 3 ^ 2, -2 ^ 2, 2 ^ 3 ^ 2, 10 - 2 - 3, 2 ^ -1]`, `[7,18,4,64,5,0.5]`},
		{`[1 + 5 min 2, 1 max 2 * 3, 1 + 7 mod 4, 1 + 1 atan2 1]`, `[2,6,4,46]`},
		{`[[4,5,6] select 1 + 1, [4,5] select 0 == 4, count [1] + 1, true || false && false, !false && false]`, `[6,true,2,true,false]`},
		{`[0x1F, $ff, 1e3, 1.5E-2, .5, 1.13295e+006]`, `[31,255,1000,0.015,0.5,1.13295e+006]`},
		{`[toArray "a""b", 'it''s', '"', ""]`, `[[97,34,98],"it's",""",""]`},
		{`Aa = 1, aA = AA + 1;; COUNT [aa] + aa;`, `3`},
		{`{ a;  b }`, `{ a;  b }`},

		// Logic.
		{`[false && {1 / 0}, true || {1 / 0}, true and {false}, false or {true}, not true]`, `[false,true,false,true,false]`},
		{`["aB" == "Ab", "a" != "A", "[" == "{", 1 != 2, 1 <= 1, 1 >= 2, 1 < 2, 1 > 2]`, `[true,false,false,true,true,false,true,false]`},

		// Control.
		{`[if true then {1} else {2}, if false then {1} else {2}, if false then {1}, if false then [{1}, {2}]]`, `[1,2,any,2]`},
		{`a = {1}; if false then a else {2}`, `2`},
		{`call {if true exitWith {1}; 2}`, `1`},
		{`call {if true then {if true exitWith {1}; 2}; 3}`, `3`},
		{`n = 0; while {true} do {n = n + 1; if (n == 3) exitWith {}}; n`, `3`},
		{`n = 0; while {n < 5} do {n = n + 1; if true then {if true exitWith {}}}; n`, `5`},
		{`n = 0; while {n < 10000} do {n = n + 1}; n`, `10000`},
		{`a = []; for "_i" from 5 to 1 step -2 do {a = a + [_i]}; for "_i" from 1 to 0 do {a = 0}; a`, `[5,3,1]`},
		{`for "_i" from 0 to 20000 do {if (_i == 15000) exitWith {_i}}`, `15000`},
		{`{if (_x == "b") exitWith {_forEachIndex}} forEach ["a", "b", "c"]`, `1`},
		{`a = []; {{a = a + [_x]} forEach _x; a = a + [count _x]} forEach [[7, 8], [9]]; a`, `[7,8,2,9,1]`},
		{`{_x > 1} count [1, 2, 3]`, `2`},
		{`f = {switch _this do {default {"d"}; case 1; case 2: {"low"}; case 2: {"again"}; case "a": {"a"}}};
		  [1 call f, 2 call f, 3 call f, "a" call f, "A" call f]`, `["low","low","d","a","d"]`},
		{`[switch 1 do {case 2: {0}}, switch true do {case (1 > 2): {1}; case (2 > 1): {switch 1 do {case 1: {2}}}}]`, `[true,2]`},

		// Variables.
		{`private "_a"; _a = 1; if true then {_A = 2}; _a`, `2`},
		{`private ["_a"]; _a = 1; [call {_a}, call {private "_a"; _a = 2; _a}, _a]`, `[1,2,1]`},
		{`private (["_a"] + []); _a = 1; private ("_" + "a"); _a`, `1`},
		{`5 call {call {_this}}`, `5`},
		{`a = []; {private "_b"; a = a + [isNil "_b"]; _b = 1} forEach [1, 2]; a + [isNil "_b"]`, `[true,true,true]`},
		{`a = 1; b = 1; b = nil; [isNil "a", isNil "b", isNil {a}, isNil {b}, isNil {[nil] select 0}]`, `[false,true,false,true,true]`},
		{`missionNamespace setVariable ["A", 1]; b = 2;
		  [a, missionNamespace getVariable "B", missionNamespace getVariable ["c", 3], missionNamespace getVariable ["a", 3]]`, `[1,2,3,1]`},
		{`[typeName 1, typeName "", typeName true, typeName [], typeName {}, typeName text ""]`, `["SCALAR","STRING","BOOL","ARRAY","CODE","TEXT"]`},

		// Arrays.
		{`a = [[1]]; b = a; c = +a; d = a + []; (a select 0) set [0, 2]; a set [2, 3]; [b, c, d]`, `[[[2],any,3],[[1]],[[2]]]`},
		{`a = [1, 2, 3]; a resize 1; a resize 2; a`, `[1,any]`},
		{`a = [1]; [[1, a, "a", "A", 1] - [1, a, "a"], [a] find a, a in [a], "A" in ["a"], [1, "a"] find "a", true in [true]]`, `[[[1],"A"],-1,false,false,1,true]`},
		{`[[1, 2] select true, [1, 2] select false]`, `[2,1]`},

		// Numbers and text.
		{`16777216 + 1 == 16777216`, `true`},
		{`[1132950, 100000, 999999.5, 100000.5, 0.0001, 0.00001, 1 / 3, -0, sqrt -1, 1e39, -1e39]`,
			`[1.13295e+006,100000,1e+006,100001,0.0001,1e-005,0.333333,-0,-1.#IND,1.#INF,-1.#INF]`},
		{`[sin 30, cos 90, tan 45, asin 1, acos 0, atan 1, -1 atan2 0, deg pi, rad 180]`, `[0.5,-4.37114e-008,1,90,90,45,-90,180,3.14159]`},
		{`[round 2.5, floor -1.5, ceil 1.2, abs -2, -7 % 4, log 100, ln exp 1, finite 1, finite 1e39, +1]`, `[3,-2,2,2,-3,2,1,true,false,1]`},
		{`n = 0; for "_i" from 1 to 1000 do {a = random 2; if (a < 0 || a >= 2) exitWith {n = 0}; n = n + a}; round (n / 200)`, `5`},
		{`format ["%2|%1|%3%1", "a", ["b"], 1.5]`, `"["b"]|a|1.5a"`},
		{`[toUpper "aé1", toLower "Ab", toString toArray "é" + "x", str "a", str text "a"]`, `["Aé1","ab","éx",""a"","a"]`},
		{`[parseNumber " -1.5e2x", parseNumber "x", parseNumber "", parseNumber "2e"]`, `[-150,0,0,2]`},
		{`2 call compile "_this + 1"`, `3`},

		// Files.
		{`call compile preprocessFileLineNumbers "lib\MAIN.sqf"`, `[2,"ONE // kept",5,7]`},
		{`[loadFile "plain.sqf", preprocessFile "plain.sqf"]`, `["got = _this // note","got = _this "]`},
		{`preprocessFile "undef.sqf"`, "\"\nA + 1\n\n\nA\n\""},
	} {
		if got, err := evaluate(c[0], false); err != nil || got != c[1] {
			t.Errorf("%s\n got %s, %v\nwant %s", c[0], got, err, c[1])
		}
	}
}

func TestArma3PrintsItsOwnWay(t *testing.T) {
	const want = `[1.13295e+06,"a""b","1e-05 [""""""""]"]`
	if got, err := evaluate(`[1132950, 'a"b', format ["%1 %2", 0.00001, ['"']]]`, true); err != nil || got != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

func TestWhatWouldGoWrongInTheGameIsAnError(t *testing.T) {
	for _, c := range [][2]string{
		// Found when compiling, so even in code that never runs.
		{"{\n_a pushBack 1}", `test:2: unknown binary command pushBack`},
		{`{params ["_a"]}`, `unknown unary command params`},
		{`{a isEqualTo b}`, `unknown command a or isEqualTo`},
		{`{[] apply {}}`, `unknown binary command apply`},
		{`{1 >> 2}`, `unknown binary command >>`},
		{`{[] # 0}`, `unexpected character "#"`},
		{`{private _a = 1}`, `no private _name = value`},
		{`{Time = 1}`, `Time is a command`},
		{`{select 1}`, `nothing on its left`},
		{`{a = if true exitWith {}}`, `statements of their own`},
		{"a = \"\n\"\nb = 2", `test:3: unknown binary command b, or a missing ;`},
		{`[1,]`, `got ], want a value`},
		{`(1`, `got the end, want )`},
		{`{1`, `got the end, want ; or }`},
		{`1}`, `got }, want ;`},
		{`"a`, `not closed`},
		{`1x`, `bad number "1x"`},
		{`compile "1 // one"`, `not preprocessed`},

		// Missing in Arma 2.
		{`"abc" select 1`, `select: got STRING and SCALAR`},
		{`[1] select [0, 1]`, `select: got ARRAY and ARRAY`},
		{`[1] select {true}`, `select: got ARRAY and CODE`},
		{`count "abc"`, `count: got STRING, want Array`},
		{`"abc" find "b"`, `find: got STRING`},
		{`"a" in "abc"`, `in: got STRING and STRING`},
		{`true == true`, `==: got BOOL and BOOL`},
		{`[] != []`, `!=: got ARRAY and ARRAY`},
		{`1 == "1"`, `==: got SCALAR and STRING`},
		{`random [0, 1, 2]`, `random: got ARRAY`},
		{`parseNumber true`, `parseNumber: got BOOL`},

		// Silent, or nearly, in the game.
		{"f = {\nmissing};\ncall f", "test:2: undefined variable missing\n\tcalled from test:3"},
		{`private "_a"; _a`, `undefined variable _a`},
		{`{_forEachIndex > 0} count [1]`, `undefined variable _forEachIndex`},
		{`str nil`, `str: got nil`},
		{`nil call {}`, `call: got nil and CODE`},
		{`_a = 1`, `_a is not private`},
		{`private "_a"; call {_a = 1}`, `_a is not private`},
		{`if true then {private "_a"}; _a = 1`, `_a is not private`},
		{`private ["a"]`, `not the name of a local`},
		{`isNil "a b"`, `not the name of a variable`},
		{`1 / 0`, `zero divisor`},
		{`1 mod 0`, `zero divisor`},
		{`[1] select 1`, `out of range`},
		{`[1, 2] select 0.5`, `out of range`},
		{`[] set [-1, 0]`, `out of range`},
		{`[] resize -1`, `out of range`},
		{`a = []; a set [0, [a]]`, `cannot hold itself`},
		{`n = 0; while {n < 10001} do {n = n + 1}`, `after 10000 rounds`},
		{`while {1} do {}`, `got SCALAR, want Bool`},
		{`true && {1}`, `got SCALAR, want Bool`},
		{`{1} count [1]`, `got SCALAR, want Bool`},
		{`for "_i" from 0 to 3 do {_i = 3}`, `changed its variable`},
		{`for "_i" from 0 to 3 step 0 do {}`, `never gets past`},
		{`for "_i" from 0 do {}`, `needs a finite from, to`},
		{`case 1: {}`, `outside a switch`},
		{`f = {call f}; call f`, `scopes deep`},
		{`sleep 1`, `cannot suspend`},
		{`waitUntil {false}`, `cannot suspend`},
		{`format ["%2", 1]`, `no value for %2`},
		{`format ["%1", nil]`, `no value for %1`},
		{`a = "x"; for "_i" from 1 to 13 do {a = a + a}; format ["%1", a]`, `cut these 8192 bytes`},
		{`toString [0]`, `not a character`},
		{`missionNamespace setVariable ["a", 1, true]`, `got 3 elements`},

		// Files.
		{`call compile preprocessFileLineNumbers "lib\late.sqf"`, `lib\late.sqf:4: /: zero divisor`},
		{`call compile preprocessFileLineNumbers "lib\uses.sqf"`, `lib\bad.hpp:3: undefined variable nothing`},
		{`compile loadFile "plain.sqf"`, `not preprocessed`},
		{`compile preprocessFile "single.sqf"`, `a string is not closed`},
		{`loadFile "lib/main.sqf"`, `does not exist`},
		{`execVM "none.sqf"`, `none.sqf: file does not exist`},
		{`preprocessFile "lib\up.sqf"`, `lib\up.sqf:1: #include`},
		{`preprocessFile "macro.sqf"`, `macro.sqf:2: only #define NAME`},
		{`preprocessFile "loop.sqf"`, `deep`},
		{`preprocessFile "open.sqf"`, `open.sqf:2: a comment is not closed`},
		{`preprocessFile "ifdef.sqf"`, `#endif is missing`},
	} {
		if got, err := evaluate(c[0], false); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got %s, %v\nwant an error with %s", c[0], got, err, c[1])
		}
	}
}
