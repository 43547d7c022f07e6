package report

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/trace"
	"github.com/winch/winch/internal/testkit/testenv"
)

// wedged is a team stopped by an obstacle at minute 4, as the adaptive policy logs it.
const wedged = "4 cause obstacle 1000,0; 4 strike 1; 4 fired 1"

func TestEpisodesWithCauses(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   []string
	}{
		"freed with no dispatch":      {wedged + "; 5 freed obstacle 30", []string{"4-5 freed [obstacle]"}},
		"freed before it arrives":     {"0 order X 900;" + wedged + "; 4 freed obstacle 9; 9 arrive X 9", []string{"4 freed [obstacle]"}},
		"the cause changes":           {wedged + "; 4 cause bellied 1003,0; 4 strike 1; 5 freed bellied 50", []string{"4-5 freed [obstacle bellied]"}},
		"twice at one place":          {wedged + "; 4 freed obstacle 9;" + wedged, []string{"4 freed [obstacle]", "4 unresolved [obstacle]"}},
		"two vehicles at once":        {wedged + "; 4 cause water 0,0; 4 strike 1; 4 freed obstacle 9; 6 freed water 99", []string{"4-6 freed [obstacle water]"}},
		"no line tells of its end":    {wedged + "; 20 cause water 0,0; 20 strike 1; 20 freed water 5", []string{"4 unresolved [obstacle]", "20 freed [water]"}},
		"a new order does not free":   {"0 order X 900;" + wedged + "; 6 order Y 900; 7 freed obstacle 170", []string{"4-7 freed [obstacle]"}},
		"still stuck after abandon":   {"0 order X 900;" + wedged + "; 6 abandon X; 6 order Y 900; 8 strike 1", []string{"4-6 abandoned [obstacle]", "8 unresolved [obstacle]"}},
		"a suppression is no episode": {"4 cause queueing 0,0; 5 freed queueing 30", nil},
		"two trucks at one wall":      {wedged + ";" + wedged + "; 4 freed obstacle 9; 5 freed obstacle 40", []string{"4-5 freed [obstacle]"}},
		"it arrives still stuck":      {"0 order X 900;" + wedged + "; 4 arrive X 245; 5 freed obstacle 60", []string{"4-5 freed [obstacle]"}},
		"an order just after":         {"0 order X 900;" + wedged + "; 4 freed obstacle 9; 5 order Y 900", []string{"4 freed [obstacle]"}},
		"the queue behind it clears":  {wedged + "; 4 cause queueing 980,0; 4 freed queueing 9", []string{"4 unresolved [obstacle]"}},
	} {
		t.Run(name, func(t *testing.T) {
			episodes := reportOn(t, Filter{}, c.script).Missions[0].Episodes
			same(t, mapped(episodes, func(e Episode) string { return fmt.Sprint(span(e), " ", e.Outcome, " ", e.Causes) }), c.want)
		})
	}
}

func TestIncidentsThatNameTheirVehicles(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"towed out":           {"4 truck obstacle v1; 4 tow 1 v1; 5 towed 45 v1", "freed: [v1 freed tow 45]"},
		"no remedy was tried": {"4 truck obstacle v1; 4 going 25 v1", "unaided: [v1 unaided  25]"},
		"destroyed":           {"4 truck obstacle v1; 4 tow 1 v1; 6 ended 130 v1", "ended: [v1 ended tow 130]"},
		"still stuck":         {"4 truck obstacle v1; 30 beat", "unresolved: [v1 still-stuck  1580]"},
		"its cause changes":   {"4 truck obstacle v1; 20 truck bellied v1; 21 towed 999 v1", "freed: [v1 freed tow 999]"},
		"two at one place":    {"4 truck obstacle v1; 4 truck water v2; 5 ended 70 v2; 6 towed 99 v1", "ended: [v1 freed tow 99 v2 ended  70]"},
		"another's end":       {"4 truck obstacle v1; 5 towed 70 v2", "unresolved: [v1 still-stuck  80]"},
		"a new sidecar":       {"4 truck obstacle v1; 6 beat; 6 linked; 30 beat", "unresolved: [v1 unresolved  140]"},
		"the team died":       {"4 truck obstacle v1; 6 died X; 30 beat", "died: [v1 unresolved  140]"},
		"an old log goes on":  {wedged + "; 12 strike 2; 19 beat", "unresolved: [ still-stuck  900]"},
		"an old log is quiet": {wedged + "; 12 strike 2; 40 beat", "unresolved: [ unresolved  480]"},
	} {
		t.Run(name, func(t *testing.T) {
			same(t, mapped(reportOn(t, Filter{}, c.script).Missions[0].Episodes, func(e Episode) string {
				return fmt.Sprint(e.Outcome, ": ", mapped(e.Incidents, func(in Incident) string {
					return fmt.Sprintf("%s %s %s %g", in.Vehicle, in.Outcome, in.Remedy, in.LostSeconds)
				}))
			}), []string{c.want})
		})
	}
}

func TestAnEpisodeStartsWhenItsVehicleStopped(t *testing.T) {
	log := strings.Replace(spell("29 truck creeping v1; 29 towed 290 v1"), "stood=20", "stood=270", 1)
	says(t, unwrapped(read(t, Filter{}, strings.NewReader(log), "-")), "minutes 25-29", "4.8 min lost")
}

func TestEveryCauseHasAdviceOrIsASuppression(t *testing.T) {
	source, err := os.ReadFile(filepath.Join(testenv.Root(t), "game", "event.go"))
	causes := regexp.MustCompile(`Cause\w+ += "(.*?)"`).FindAllStringSubmatch(string(source), -1)
	if err != nil || len(causes) < 10 {
		t.Fatal(causes, err)
	}
	for _, cause := range causes {
		if (fixes[cause[1]] != "") == slices.Contains(trace.Suppressions, cause[1]) {
			t.Errorf("%s must be either in fixes or in trace.Suppressions", cause[1])
		}
	}
}

func TestTimeLostIsEstimatedFromTheReferencesLines(t *testing.T) {
	s := reportOn(t, Filter{}, struck+"; 6 stuck 900 2; 6 strike 2; 6 reorder X 900; 20 stuck 900 3; 20 abandon X").Missions[0].Summary
	same(t, []any{*s.LostSeconds, s.LostEstimated}, []any{210.0 + 120 + 210, true})
}

func spotLines(spots []*Spot) []string {
	return mapped(spots, func(s *Spot) string { return s.World + " " + s.Where() + ": " + s.HowOften() + "; " + s.Why() })
}

func TestTroubleSpots(t *testing.T) {
	const (
		first  = "0 server M; 0 town X 700; 0 town Y 5000;" + wedged + "; 4 freed obstacle 10;" + wedged + "; 4 freed obstacle 30; 5 cause:B water 4000,1000"
		second = "0 server M;" + wedged + "; 5 cause:B bellied 1030,9; 5 cause:C queueing 1020,0; 6 cause:D fighting 0,0; 6 strike:D 1"
	)
	r := reportOn(t, Filter{}, first+";"+second)
	same(t, spotLines(r.Spots), []string{
		"W [1000,0], 300 m E of X: 4 incidents of 3 teams in 2 missions; obstacle 3, bellied 1",
		"W [4000,1000], 1414 m NW of Y: 1 incident of 1 team; water",
	})
	same(t, r.Missions[0].Summary.Causes, []CauseTally{{"obstacle", 2, 2, new(10.0), 40}, {"water", 1, 0, nil, 0}})
	same(t, r.Missions[1].Summary.Suppressions, map[string]int{"fighting": 1, "queueing": 1})

	r = reportOn(t, Filter{Mission: "2", Team: "b"}, first+";"+second)
	same(t, spotLines(r.Spots), []string{"W [1030,9]: 1 incident of 1 team; bellied"})
	r.AddTowns("Other", []game.Town{{ID: "Q"}})
	r.AddTowns("w", []game.Town{{ID: "Z", Pos: game.Vec{X: 1030, Y: 109}}})
	same(t, r.Spots[0].Near(), "100 m S of Z")
}

func TestEachWorldHasItsOwnSpots(t *testing.T) {
	on := func(world string) string {
		return strings.Replace(spell("0 server M;"+wedged), "worldName=W", "worldName="+world, 1)
	}
	r := read(t, Filter{}, strings.NewReader(on("altis")+on("Malden")+on("Altis")), "-")
	same(t, spotLines(r.Spots), []string{"Altis [1000,0]: 2 incidents of 2 teams in 2 missions; obstacle", "Malden [1000,0]: 1 incident of 1 team; obstacle"})
	if latest, all := r.Text(View{}), r.Text(View{Missions: true}); strings.Contains(latest, "Malden") || strings.Count(all, "1 trouble spot on") != 2 {
		t.Error(latest, all)
	}
}

func TestStopsAlongARoadDoNotChain(t *testing.T) {
	var stops []*Incident
	for x := -1000.0; x < 1000; x += 7 {
		stops = append(stops, &Incident{Pos: [2]float64{x, x / 3}})
	}
	spotOf := spotsByIncident(cluster(stops))
	for _, s := range stops {
		if d := s.vec().Dist(spotOf[s].Vec()); d > spotRadius+spotCell {
			t.Errorf("%v is %.0f m from its spot", s.vec(), d)
		}
	}
}

func TestALaterBuildsTimeoutGivesASpot(t *testing.T) {
	log := strings.NewReplacer("stuck=true", "stuck=true|pos=[7,8]", "stuck=false", "stuck=false|pos=[900,8]").Replace(spell("8 stranded X true; 8 stranded:B X false"))
	same(t, spotLines(read(t, Filter{}, strings.NewReader(log), "-").Spots), []string{" [7,8]: 1 incident of 1 team; unnamed"})
}

func TestForgottenMissionsStillCountAgainstTheirSpots(t *testing.T) {
	log := strings.Repeat("0 server M; 0 town X 700;"+wedged+";", 100) + strings.Repeat("0 server M;"+struck+";", 120) + "9 beat"
	same(t, spotLines(reportOn(t, Filter{Recent: true}, log).Spots), []string{"W [1000,0], 300 m E of X: 100 incidents of 100 teams in 100 missions; obstacle"})
}

func TestFollowingNamesASpotWhenItStopsAnother(t *testing.T) {
	l, f := NewLog("s.rpt", Filter{}), &Follower{}
	var text string
	for _, script := range []string{"0 server M;" + wedged, "4 freed obstacle 9", "6 cause:B obstacle 1002,0; 6 strike:B 1", "6 freed:B obstacle 9"} {
		feed(t, l, script)
		for _, news := range f.Update([]*Log{l}) {
			text += f.Text(news, false)
		}
	}
	if strings.Count(text, "  trouble spot  ") != 1 || !strings.Contains(text, "[1001,0]: 2 incidents of 2 teams; obstacle") || strings.Count(text, "9 s lost") != 2 {
		t.Error(text)
	}
}
