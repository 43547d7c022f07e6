// Package browser starts Chromium for the tests of the pages.
package browser

import (
	"context"
	"net/url"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// ReboundName stands for another site that has pointed its name at this machine.
const ReboundName = "rebound.test"

// Start returns the context of a Chromium with a wide window, which can reach only loopback. It skips the
// test if there is no Chromium. A script error fails the test, as does a request that is not allowed.
func Start(tb testing.TB, allowed func(*url.URL) bool) context.Context {
	tb.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		tb.Skip("needs chromium on the path")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute) // only so that a failure ends
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+ReboundName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	tb.Cleanup(cancel)

	var faults sync.Map
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults.Store(e.ExceptionDetails.Exception.Description, true)
		case *network.EventRequestWillBeSent:
			to, err := url.Parse(e.Request.URL)
			if err != nil || to.Scheme != "data" && !allowed(to) {
				faults.Store("a request for "+e.Request.URL, true)
			}
		}
	}))
	tb.Cleanup(cancel)
	tb.Cleanup(func() {
		for fault := range faults.Range {
			tb.Error(fault)
		}
	})
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1440, 900)); err != nil {
		tb.Fatal(err)
	}
	return ctx
}
