package main

import (
	"crypto/rand"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/winch/winch/internal/sidecar"
)

// pageServer serves a sidecar's live page and metrics.
type pageServer struct {
	*http.Server
	address net.Addr
	// URL opens the page on this machine. It has the token only if that was made up, since a log is often shown to others.
	URL string
}

// servePage listens at a HOST:PORT. Off loopback, it makes up a token if it is given none.
func servePage(s *sidecar.Server, address, token string) (*pageServer, error) {
	listener, err := listen(address)
	if err != nil {
		return nil, err
	}
	page := url.URL{Scheme: "http", Host: dialable(listener.Addr().String()), Path: "/"}
	if token == "" && !onLoopback(listener) {
		token = rand.Text()
		page.RawQuery = "token=" + token
	}
	web := &http.Server{
		Handler: s.Monitor(token), ReadTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10,
		WriteTimeout: time.Minute,                // a large map's roads may go over a slow line
		ErrorLog:     log.New(io.Discard, "", 0), // standard error may block
	}
	go func() { _ = web.Serve(listener) }() // it ends only with Close
	return &pageServer{web, listener.Addr(), page.String()}, nil
}

// dialable turns a HOST:PORT that stands for every interface into one on loopback.
func dialable(address string) string {
	host, port, _ := net.SplitHostPort(address)
	if net.ParseIP(host).IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}
