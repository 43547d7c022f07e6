// What only the server runs.

#include "indices.hpp"
#include "server\extension.sqf"
#include "server\names.sqf"
#include "server\teams.sqf"
#include "server\players.sqf"
#include "server\frame.sqf"
#include "server\route.sqf"
#include "server\roads.sqf"
#include "server\link.sqf"
