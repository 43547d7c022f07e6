package sidecar

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

type metrics struct {
	registry                      *prometheus.Registry
	strikes, recoveries, refusals prometheus.Counter
	badLines, broken, turnedAway  prometheus.Counter
	commands, withheld, causes    *prometheus.CounterVec
	step                          prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(hostGauges{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	named := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Name: "winch_" + name + "_total", Help: help}
	}
	return &metrics{
		registry:   registry,
		strikes:    with.NewCounter(named("strikes", "Strikes against teams that were stuck, parked or circling.")),
		recoveries: with.NewCounter(named("recoveries", "Recoveries begun and AI vehicles righted, on any machine.")),
		refusals:   with.NewCounter(named("refusals", "Commands that a host did not carry out.")),
		badLines:   with.NewCounter(named("bad_lines", "Lines that could not be used.")),
		broken:     with.NewCounter(named("broken_values", "Things left out of a frame for a broken number.")),
		turnedAway: with.NewCounter(named("hosts_turned_away", "Connections refused for want of room.")),
		commands:   with.NewCounterVec(named("commands", "Commands sent."), []string{"do"}),
		withheld:   with.NewCounterVec(named("commands_withheld", "Commands decided on while observing, and not sent."), []string{"do"}),
		causes:     with.NewCounterVec(named("causes", "Causes that the adaptive policy named."), []string{"cause"}),
		step: with.NewHistogram(prometheus.HistogramOpts{
			Name: "winch_step_seconds", Help: "Time that the engine took over a frame.", Buckets: prometheus.ExponentialBuckets(25e-6, 2, 13),
		}),
	}
}

func (m *metrics) count(frame *game.Frame, result engine.Result, took time.Duration) {
	m.step.Observe(took.Seconds())
	m.refusals.Add(float64(len(frame.Refused)))
	for _, c := range result.Commands {
		m.commands.WithLabelValues(string(c.Do)).Inc()
	}
	for _, c := range result.Withheld {
		m.withheld.WithLabelValues(string(c.Do)).Inc()
	}
	for _, e := range result.Events {
		switch e.Kind {
		case game.EventStuck, game.EventParked, game.EventOrbiter:
			m.strikes.Inc()
		case game.EventFired, game.EventAutoFlip:
			m.recoveries.Inc()
		case game.EventCause:
			m.causes.WithLabelValues(e.Reason).Inc()
		}
	}
}

// hostGauges reads the hosts when it is asked, so that one that has gone leaves no series behind.
type hostGauges struct{ *Server }

var (
	missionsGauge = prometheus.NewDesc("winch_missions", "Hosts with a mission under way.", nil, nil)
	teamsGauge    = prometheus.NewDesc("winch_teams", "Teams in a host's last frame.", []string{"host", "world"}, nil)
	ageGauge      = prometheus.NewDesc("winch_last_frame_age_seconds", "Time since a host's last frame.", []string{"host", "world"}, nil)
)

func (g hostGauges) Describe(out chan<- *prometheus.Desc) {
	out <- missionsGauge
	out <- teamsGauge
	out <- ageGauge
}

func (g hostGauges) Collect(out chan<- prometheus.Metric) {
	g.mu.Lock()
	defer g.mu.Unlock()
	missions := 0.0
	for _, h := range g.hosts {
		if s := h.status.Load(); s != nil {
			missions++
			out <- prometheus.MustNewConstMetric(teamsGauge, prometheus.GaugeValue, float64(s.teams), strconv.Itoa(h.number), s.world)
			out <- prometheus.MustNewConstMetric(ageGauge, prometheus.GaugeValue, time.Since(s.heard).Seconds(), strconv.Itoa(h.number), s.world)
		}
	}
	out <- prometheus.MustNewConstMetric(missionsGauge, prometheus.GaugeValue, missions)
}

// Monitor returns the handler of /metrics and /healthz.
func (s *Server) Monitor() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	return mux
}
