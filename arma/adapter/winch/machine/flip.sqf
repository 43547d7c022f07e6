// The script of the Flip Vehicle action in Arma 2, where an action cannot be code.

call winch_fnc_askFlip;
