// Package adapter holds the SQF that "winch install" puts into a mission.
// It is no part of the Go API: it stands here because a package can embed only the files beneath it.
package adapter

import "embed"

// Files has the folder "winch". What is in it may change with any release.
//
//go:embed winch
var Files embed.FS
