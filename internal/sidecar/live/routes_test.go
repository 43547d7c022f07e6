package live

import (
	"cmp"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/winch/winch/internal/sidecar/incident"
)

const token = "0123456789abcdef"

// request is a line such as "GET /", with a body after a space, and headers as "Name: value".
func request(h http.Handler, line string, headers ...string) *httptest.ResponseRecorder {
	parts := append(strings.SplitN(line, " ", 3), "")
	r := httptest.NewRequest(parts[0], "http://127.0.0.1:7417"+parts[1], strings.NewReader(parts[2]))
	r.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestEveryCallIsGuarded(t *testing.T) {
	const bearer = "Authorization: Bearer " + token
	for _, c := range []struct {
		token   string
		headers []string
		want    int
	}{
		{"", nil, 200},
		{"", []string{"Host: LOCALHOST:1", "Origin: http://LOCALHOST:1"}, 200},
		{"", []string{"Host: [::1]:7417", "Sec-Fetch-Site: same-origin"}, 200},
		{"", []string{"Host: rebound.test:7417", "Sec-Fetch-Site: same-origin"}, 403},
		{"", []string{"Host: 127.0.0.1.rebound.test"}, 403},
		{"", []string{"Host: 0.0.0.0:7417"}, 403},
		{"", []string{"Origin: http://127.0.0.1:8080"}, 403},
		{"", []string{"Origin: null"}, 403},
		{"", []string{"Sec-Fetch-Site: same-site"}, 403},
		{token, nil, 401},
		{token, []string{bearer + "0"}, 401},
		{token, []string{"Cookie: token=" + token}, 401},
		{token, []string{bearer, "Host: arma.test"}, 200},
		{token, []string{bearer, "Sec-Fetch-Site: cross-site"}, 403},
	} {
		b := newBoard()
		play(join(b, "Secretland"), 0, incident.Change{})
		for pattern := range b.calls() {
			line := strings.Replace(pattern, "{number}", "1", 1) + ` {"server":1,"vehicle":"v"}`
			got := request(b.Handler(c.token), line, c.headers...)
			s := b.Status().Servers[0]
			leaked := strings.Contains(got.Body.String(), "Secretland") || s.Paused || len(s.LeftAlone) > 0
			if got.Code != c.want || c.want != 200 && leaked {
				t.Errorf("%s with %q: %d %s", line, c.headers, got.Code, got.Body)
			}
		}
	}
}

func TestThePageNeedsTheTokenAndCannotBeFramed(t *testing.T) {
	h := newBoard().Handler(token)
	page := request(h, "GET /?token="+token)
	expect(t, []int{page.Code, request(h, "GET /").Code, request(h, "GET /api/status?token="+token).Code, request(h, "GET /page/none.js").Code}, 200, 401, 401, 404)
	expect(t, []int{request(newBoard().Handler(""), "GET /", "Host: rebound.test").Code}, 403)
	if policy := page.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
		t.Error(policy)
	}
}

func TestABadControlSaysWhyAndChangesNothing(t *testing.T) {
	b := newBoard()
	play(join(b, "A"), 0, incident.Change{})
	h := b.Handler("")
	for line, want := range map[string]string{
		`POST /api/pause {"server":2}`:                              "there is no server 2",
		`POST /api/pause {"server":0}`:                              "there is no server 0",
		`POST /api/pause {"sever":1}`:                               "the body must be an object such as",
		`POST /api/pause`:                                           "the body must be an object such as",
		`POST /api/pause ` + strings.Repeat(" ", maxRequest) + "{}": "too large",
		`POST /api/leave-alone {"vehicle":"v"}`:                     "server: missing",
		`POST /api/leave-alone {"server":1,"vehicle":"w"}`:          "server 1 has no vehicle",
		`GET /api/servers/x/map`:                                    "there is no server",
		`GET /api/pause`:                                            "Method Not Allowed",
	} {
		if got := request(h, line); got.Code < 400 || !strings.Contains(got.Body.String(), want) {
			t.Errorf("%.60s: %d %s", line, got.Code, got.Body)
		}
	}
	expect(t, []int{request(h, "POST /api/pause {}", "Content-Type: text/plain").Code}, 400)
	expect(t, []Mode{b.Status().Servers[0].Mode}, ModeActing)
}

// stalledBrowser never takes what is written to it, until release is closed.
type stalledBrowser struct {
	http.ResponseWriter
	stalled chan<- bool
	release <-chan bool
}

func (w stalledBrowser) Write([]byte) (int, error) {
	w.stalled <- true
	<-w.release
	return 0, errors.New("gone")
}

func TestAStalledBrowserDelaysNoFrame(t *testing.T) {
	b := newBoard()
	f := join(b, "A")
	stalled, release := make(chan bool, 100), make(chan bool)
	defer close(release)
	for _, path := range []string{"status", "servers/1/map", "servers/1/positions"} {
		r := httptest.NewRequest(http.MethodGet, "http://localhost/api/"+path, nil)
		go b.Handler("").ServeHTTP(stalledBrowser{httptest.NewRecorder(), stalled, release}, r)
		<-stalled
		play(f, 0, incident.Change{})
	}
	expect(t, []int{b.Status().Servers[0].Frames}, 3)
}

func TestTheClientTellsWhatItReached(t *testing.T) {
	sidecar, older := httptest.NewServer(newBoard().Handler(token)), httptest.NewServer(http.NotFoundHandler())
	defer sidecar.Close()
	defer older.Close()
	status, err := Client{sidecar.Listener.Addr().String(), token}.Pause(t.Context(), 0, true)
	if !status.Paused || status.Version != "v1" || err != nil {
		t.Error(status, err)
	}
	_, err = Client{Address: sidecar.Listener.Addr().String()}.Status(t.Context())
	if !errors.Is(err, ErrToken) {
		t.Error(err)
	}
	client := Client{Address: older.Listener.Addr().String()}
	_, err = client.Status(t.Context())
	if err == nil || !strings.Contains(err.Error(), "not the metrics address of a sidecar with a live page") {
		t.Error(err)
	}
}
