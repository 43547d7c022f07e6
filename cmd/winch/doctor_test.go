package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// answering returns the address of a peer that gives this answer to any line.
func answering(t *testing.T, answer string) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			_, _ = bufio.NewReader(conn).ReadString('\n')
			_, _ = io.WriteString(conn, fmt.Sprintln(answer))
			conn.Close()
		}
	}()
	return l.Addr().String()
}

func TestDoctor(t *testing.T) {
	sidecar, other := answering(t, `["winch",1]`), answering(t, "HTTP/1.1 400 Bad Request")
	testscript.Run(t, testscript.Params{Dir: "testdata/doctor", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("SIDECAR", sidecar)
		env.Setenv("OTHER", other)
		return nil
	}})
}
