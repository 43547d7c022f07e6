package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
)

// Client calls the API of a running sidecar.
type Client struct {
	// Address is the HOST:PORT of its metrics.
	Address string
	Token   string
}

// The failures that a caller can advise on.
var (
	ErrNoAnswer = errors.New("no sidecar answers")
	ErrToken    = errors.New("the token is missing or wrong")
)

const (
	clientTimeout = 10 * time.Second
	maxAnswer     = 64 << 20
)

// Status returns the sidecar's.
func (c Client) Status(ctx context.Context) (Status, error) {
	return c.call(ctx, http.MethodGet, "status", nil)
}

// Pause pauses or resumes a server, or with 0 all of them. It returns the status after that.
func (c Client) Pause(ctx context.Context, server int, paused bool) (Status, error) {
	name, body := "resume", []byte("{}")
	if paused {
		name = "pause"
	}
	if server != 0 {
		body = fmt.Appendf(nil, `{"server":%d}`, server)
	}
	return c.call(ctx, http.MethodPost, name, body)
}

func (c Client) call(ctx context.Context, method, name string, body []byte) (Status, error) {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	address := url.URL{Scheme: "http", Host: c.Address, Path: "/api/" + name}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return Status{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	// A bare transport uses no proxy and follows no redirect, so the token goes only to the address.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return Status{}, fmt.Errorf("%w at %s (%w)", ErrNoAnswer, c.Address, err)
	}
	defer response.Body.Close()
	var answer struct {
		Status
		failure
	}
	err = json.UnmarshalRead(io.LimitReader(response.Body, maxAnswer), &answer)
	switch {
	case response.StatusCode == http.StatusUnauthorized:
		return Status{}, fmt.Errorf("%s: %w", c.Address, ErrToken)
	case err == nil && answer.Error != "":
		return Status{}, errors.New(answer.Error)
	case err != nil || answer.Servers == nil:
		return Status{}, fmt.Errorf("%s is not the metrics address of a sidecar with a live page: it answered HTTP %d", c.Address, response.StatusCode)
	default:
		return answer.Status, nil
	}
}
