package main

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheSidecarDoesNotPushTheGameOffItsCore(t *testing.T) {
	attr, err := unix.SchedGetAttr(startServe(t, "--listen", "0").Process.Pid, 0)
	if err != nil || attr.Policy == unix.SCHED_NORMAL {
		t.Errorf("%+v, %v", attr, err)
	}
}
