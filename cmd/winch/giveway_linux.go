package main

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// giveWay keeps the sidecar, when a frame wakes it, from taking the core on
// which the game is still sending that frame. Its share of the processor stays
// the same, and so does a policy that the operator has chosen. New threads inherit it.
func giveWay() {
	threads, _ := os.ReadDir("/proc/self/task") // where this cannot be done, a call only takes longer
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if attr, err := unix.SchedGetAttr(id, 0); err == nil && attr.Policy == unix.SCHED_NORMAL {
			attr.Policy = unix.SCHED_BATCH
			_ = unix.SchedSetAttr(id, attr, 0)
		}
	}
}
