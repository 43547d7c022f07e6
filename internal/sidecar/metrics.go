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
	"github.com/winch/winch/internal/sidecar/incident"
	"github.com/winch/winch/internal/sidecar/live"
)

type metrics struct {
	registry                            *prometheus.Registry
	strikes, recoveries, refusals       prometheus.Counter
	badLines, broken, turnedAway        prometheus.Counter
	incidents, freed, unaided, notFreed prometheus.Counter
	lost, travel                        prometheus.Counter
	commands, withheld, causes          *prometheus.CounterVec
	step                                prometheus.Histogram
}

func newMetrics(board *live.Board) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(hostGauges{board}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	named := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Name: "winch_" + name + "_total", Help: help}
	}
	return &metrics{
		registry:   registry,
		strikes:    with.NewCounter(named("strikes", "Strikes against teams that were stuck, parked or circling.")),
		recoveries: with.NewCounter(named("recoveries", "Recoveries begun and AI vehicles righted, on any machine; none while observing or paused.")),
		refusals:   with.NewCounter(named("refusals", "Commands that a host did not carry out.")),
		badLines:   with.NewCounter(named("bad_lines", "Lines that could not be used.")),
		broken:     with.NewCounter(named("broken_values", "Things left out of a frame for a broken number.")),
		turnedAway: with.NewCounter(named("hosts_turned_away", "Connections refused for want of room.")),
		incidents:  with.NewCounter(named("incidents", "Times that a vehicle was found stuck.")),
		freed:      with.NewCounter(named("freed", "Incidents in which the vehicle got going after a remedy was sent.")),
		unaided:    with.NewCounter(named("unaided", "Incidents in which the vehicle got going with no remedy sent.")),
		notFreed:   with.NewCounter(named("not_freed", "Incidents that ended with the vehicle still stuck, dead or gone.")),
		lost:       with.NewCounter(named("lost_seconds", "Vehicle-seconds of game time lost to incidents.")),
		travel:     with.NewCounter(named("travel_seconds", "Vehicle-seconds of game time in which a vehicle meant to move.")),
		commands:   with.NewCounterVec(named("commands", "Commands sent."), []string{"do"}),
		withheld:   with.NewCounterVec(named("commands_withheld", "Commands decided on and not sent, while observing or paused or for a vehicle left alone."), []string{"do"}),
		causes:     with.NewCounterVec(named("causes", "Causes that the adaptive policy named."), []string{"cause"}),
		step: with.NewHistogram(prometheus.HistogramOpts{
			Name: "winch_step_seconds", Help: "Time that the engine took over a frame.", Buckets: prometheus.ExponentialBuckets(25e-6, 2, 13),
		}),
	}
}

// count takes a step. The engine logs a recovery even if its commands are withheld, and such a one is not counted.
func (m *metrics) count(frame *game.Frame, result engine.Result, observing bool, took time.Duration) {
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
			if !observing && !frame.Paused {
				m.recoveries.Inc()
			}
		case game.EventCause:
			m.causes.WithLabelValues(e.Reason).Inc()
		}
	}
}

func (m *metrics) countIncidents(change incident.Change) {
	m.incidents.Add(float64(len(change.Begun)))
	m.lost.Add(change.Lost)
	m.travel.Add(change.Travel)
	for _, in := range change.Ended {
		switch in.Outcome {
		case incident.Freed:
			m.freed.Inc()
		case incident.Unaided:
			m.unaided.Inc()
		case incident.NotFreed:
			m.notFreed.Inc()
		}
	}
}

// hostGauges reads the board when it is asked, so that one that has gone leaves no series behind.
type hostGauges struct{ board *live.Board }

var (
	byHost        = []string{"host", "world"}
	missionsGauge = prometheus.NewDesc("winch_missions", "Hosts with a mission under way.", nil, nil)
	teamsGauge    = prometheus.NewDesc("winch_teams", "Teams in a host's last frame.", byHost, nil)
	ageGauge      = prometheus.NewDesc("winch_last_frame_age_seconds", "Time since a host's last frame.", byHost, nil)
	lagGauge      = prometheus.NewDesc("winch_lag_seconds", "Age within which nine in ten of a host's teams were sampled.", byHost, nil)
	stuckGauge    = prometheus.NewDesc("winch_stuck_vehicles", "Incidents under way on a host.", byHost, nil)
	actingGauge   = prometheus.NewDesc("winch_acting", "1 if winch sends a host commands, and 0 if it observes or is paused.", byHost, nil)
)

func (g hostGauges) Describe(out chan<- *prometheus.Desc) {
	for _, gauge := range []*prometheus.Desc{missionsGauge, teamsGauge, ageGauge, lagGauge, stuckGauge, actingGauge} {
		out <- gauge
	}
}

func (g hostGauges) Collect(out chan<- prometheus.Metric) {
	missions := 0.0
	for _, s := range g.board.Status().Servers {
		if s.Link.Health == live.HealthDisconnected {
			continue
		}
		missions++
		acting := 0.0
		if s.Mode == live.ModeActing {
			acting = 1
		}
		for gauge, value := range map[*prometheus.Desc]float64{
			teamsGauge: float64(s.Teams), ageGauge: s.Link.FrameAge, lagGauge: s.Link.Lag, stuckGauge: float64(s.Stuck), actingGauge: acting,
		} {
			out <- prometheus.MustNewConstMetric(gauge, prometheus.GaugeValue, value, strconv.Itoa(s.Number), s.World)
		}
	}
	out <- prometheus.MustNewConstMetric(missionsGauge, prometheus.GaugeValue, missions)
}

// Monitor returns the handler of /metrics and /healthz, which are open to all,
// and of the live page, which asks for the token unless that is empty.
func (s *Server) Monitor(token string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.Handle("/", s.Board.Handler(token))
	return mux
}
