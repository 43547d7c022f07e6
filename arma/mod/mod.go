// Package mod holds what the server mod @winch has besides the adapter, the extension and the program.
// It is no part of the Go API: it stands here because a package can embed only the files beneath it.
package mod

import "embed"

// Prefix is the addon's path in the game. It is not "winch", since the game
// looks in addons for a mission's winch\init.sqf that it cannot find.
const Prefix = "winch_server"

// Files has the folder "addon", which is the root of winch.pbo.
//
//go:embed addon
var Files embed.FS

// Settings is the winch.toml that a new mod starts with.
//
//go:embed winch.toml
var Settings []byte
