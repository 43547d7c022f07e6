// Package adapter holds the SQF that "winch install" puts into a mission.
package adapter

import "embed"

// Files has the folder "winch". What is in it may change with any release.
//
//go:embed winch
var Files embed.FS
