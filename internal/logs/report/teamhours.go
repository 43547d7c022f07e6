package report

// watchedTime sums the team-seconds that the adaptive policy's WASPSCALE lines give.
type watchedTime struct {
	// total is up to the last line, which came at the game time at and gave the figure last.
	total, at, last float64
	// teams is how many there were between the last two lines.
	teams float64
}

func (w *watchedTime) note(now, teamSecs float64) {
	gained := teamSecs - w.last
	if gained < 0 { // a new engine counts from nothing
		gained = teamSecs
	}
	if now > w.at {
		w.teams = gained / (now - w.at)
	}
	w.total += gained
	w.at, w.last = now, teamSecs
}

// hours returns the team-hours up to a minute. The teams of the last line are taken to have stayed.
func (w *watchedTime) hours(minute int) float64 {
	const period = 300 // seconds between two lines; after that the sidecar is gone
	since := min(max(0, float64(60*minute)-w.at), period)
	return (w.total + w.teams*since) / 3600
}

// sight counts the time since a team's last line as time in play, unless the name has been silent too long.
func (c *commander) sight(t *team, minute int) {
	c.teamMinutes += c.minutesInPlay(t, minute)
	t.inPlay, t.lastSeen = true, minute
}

func (c *commander) minutesInPlay(t *team, now int) int {
	gap := now - t.lastSeen
	if !t.inPlay || gap < 0 || gap > silence || !c.filter.admits(t.teamKey, t.town) {
		return 0
	}
	return gap
}

// minutesUntil sums the minutes that the teams were in play.
func (c *commander) minutesUntil(now int) int {
	minutes := c.teamMinutes
	for _, t := range c.teams {
		minutes += c.minutesInPlay(t, now)
	}
	return minutes
}

// The ways in which team-hours are known, the best first.
const (
	hoursCounted    = "counted"     // by winch
	hoursFromOrders = "from-orders" // each team is in play from its first line to its last
	hoursAtLeast    = "at-least"    // only the teams that got stuck are known
)

// teamHours returns how many hours of play a mission had, summed over its teams, and how that is known.
func (r *run) teamHours(m *Mission, filter Filter) (hours float64, basis string) {
	switch {
	case r.watched.total > 0 && !filter.narrows():
		return r.watched.hours(m.Minutes), hoursCounted
	case r.commander != nil && len(r.commander.roster) > 0:
		return float64(r.commander.minutesUntil(m.Minutes)) / 60, hoursFromOrders
	default:
		return float64(len(m.Teams)*m.Minutes) / 60, hoursAtLeast
	}
}
