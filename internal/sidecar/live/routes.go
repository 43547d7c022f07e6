package live

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

//go:embed page
var pageFiles embed.FS

// contentTypes does not come from package mime, which on Windows believes the registry.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

const maxRequest = 16 << 10

// control is the body of a POST.
type control struct {
	// Server is left out for all.
	Server  *int   `json:"server,omitzero"`
	Vehicle string `json:"vehicle,omitzero"`
	// Alone is true if left out.
	Alone *bool `json:"alone,omitzero"`
}

// failure is the body of an answer that is not 200.
type failure struct {
	Error string `json:"error"`
}

// Handler returns the page and its API. With an empty token it must be served on loopback only.
func (b *Board) Handler(token string) http.Handler {
	g, mux := &guard{token: token}, http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		code, err := g.admit(r, cmp.Or(bearer(r), r.URL.Query().Get("token")))
		if err != nil && !errors.Is(err, errToken) {
			http.Error(w, err.Error(), code)
			return
		}
		serveFile(w, code, "index.html") // it holds no data, and asks for the token if it has none
	})
	mux.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, http.StatusOK, r.PathValue("file")) })
	for pattern, call := range b.calls() {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			code, err := g.admitCall(r)
			if err != nil {
				writeJSON(w, code, failure{err.Error()})
				return
			}
			r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
			answer, err := call(r)
			if err != nil {
				writeJSON(w, http.StatusBadRequest, failure{err.Error()})
				return
			}
			writeJSON(w, http.StatusOK, answer)
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		protect(w.Header())
		mux.ServeHTTP(w, r)
	})
}

type call func(*http.Request) (any, error)

func (b *Board) calls() map[string]call {
	return map[string]call{
		"GET /api/status":                     func(*http.Request) (any, error) { return b.Status(), nil },
		"GET /api/servers/{number}/map":       b.ofServer(func(s *server) any { return s.atlas }),
		"GET /api/servers/{number}/positions": b.ofServer(func(s *server) any { return positions{s.picture.vehicles(), s.picture.Places} }),
		"POST /api/pause":                     b.controlBy(func(c control) error { return b.pauseBy(c, true) }),
		"POST /api/resume":                    b.controlBy(func(c control) error { return b.pauseBy(c, false) }),
		"POST /api/leave-alone": b.controlBy(func(c control) error {
			if c.Server == nil {
				return errors.New("server: missing")
			}
			return b.LeaveAlone(*c.Server, c.Vehicle, c.Alone == nil || *c.Alone)
		}),
	}
}

func (b *Board) ofServer(part func(*server) any) call {
	return func(r *http.Request) (any, error) {
		number, _ := strconv.Atoi(r.PathValue("number")) // there is no server 0
		s, err := b.copyOf(number)
		if err != nil {
			return nil, err
		}
		return part(&s), nil
	}
}

// controlBy makes a call that answers with the status after the control. It takes
// only JSON, which even an old browser does not let a form or another site send.
func (b *Board) controlBy(do func(control) error) call {
	return func(r *http.Request) (any, error) {
		kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		if kind != "application/json" {
			return nil, errors.New("the Content-Type must be application/json")
		}
		var c control
		if err := json.UnmarshalRead(r.Body, &c, json.RejectUnknownMembers(true)); err != nil {
			return nil, fmt.Errorf(`the body must be an object such as {} or {"server":1}: %w`, err)
		}
		if err := do(c); err != nil {
			return nil, err
		}
		return b.Status(), nil
	}
}

func (b *Board) pauseBy(c control, paused bool) error {
	if c.Server != nil {
		return b.Pause(*c.Server, paused)
	}
	b.PauseAll(paused)
	return nil
}

func serveFile(w http.ResponseWriter, code int, name string) {
	content, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		http.Error(w, "no such file", http.StatusNotFound)
		return
	}
	writeHeader(w, code, contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // the browser has gone
}

func writeJSON(w http.ResponseWriter, code int, value any) {
	writeHeader(w, code, "application/json")
	_ = json.MarshalWrite(w, value, jsontext.AllowInvalidUTF8(true)) // the browser has gone
}

func writeHeader(w http.ResponseWriter, code int, contentType string) {
	if code == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(code)
}
