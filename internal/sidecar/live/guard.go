package live

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// guard decides who may see the page, which shows where the enemy is, and use its controls.
type guard struct {
	// token is empty if only this machine can connect.
	token   string
	origins http.CrossOriginProtection
}

var errToken = errors.New("this sidecar needs its token")

// admit returns the status with which to refuse a request, and why; or 200 and nil.
func (g *guard) admit(r *http.Request, token string) (int, error) {
	switch {
	case g.token == "" && !namesLoopback(r.Host):
		// A site that points its own name at 127.0.0.1 is of one origin with this page, but still sends that name.
		return http.StatusForbidden, errors.New("without a token, the page is only at 127.0.0.1, [::1] or localhost")
	case g.token != "" && subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) != 1:
		return http.StatusUnauthorized, errToken
	default:
		return http.StatusOK, nil
	}
}

// admitCall is admit for the API. The token is never in a cookie, so a browser cannot be tricked into sending it.
func (g *guard) admitCall(r *http.Request) (int, error) {
	asPost := *r
	asPost.Method = http.MethodPost // Check would let any GET through
	if err := g.origins.Check(&asPost); err != nil {
		return http.StatusForbidden, errors.New("a page of another origin may not use the sidecar")
	}
	return g.admit(r, bearer(r))
}

func bearer(r *http.Request) string {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return token
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name) // a name gives the zero address
	return address.IsLoopback() || strings.EqualFold(name, "localhost")
}

// protect has the browser load nothing from elsewhere, and show nothing of the answer to another site.
func protect(header http.Header) {
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}
