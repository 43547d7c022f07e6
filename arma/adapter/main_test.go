package adapter_test

import (
	"runtime/debug"
	"testing"
)

// The interpreter makes much garbage and keeps little, so collecting less often saves time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	m.Run()
}
