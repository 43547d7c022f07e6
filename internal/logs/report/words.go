package report

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// This file and the others named *words.go hold the wording that the terminal and the page share.

const notMeasured = "not measured"

// Count formats a number of things.
func Count(n int, thing string) string {
	switch {
	case n == 1:
		return "1 " + thing
	case strings.HasSuffix(thing, "ch"):
		return fmt.Sprintf("%d %ses", n, thing)
	default:
		return fmt.Sprintf("%d %ss", n, thing)
	}
}

// Duration formats a time in seconds.
func Duration(seconds float64) string {
	if seconds < 120 {
		return fmt.Sprintf("%.0f s", seconds)
	}
	return Amount(seconds/60) + " min"
}

// Amount formats a figure with as many decimals as its size calls for.
func Amount(x float64) string {
	switch {
	case x == math.Trunc(x) || x >= 10:
		return fmt.Sprintf("%.0f", x)
	case x >= 1:
		return fmt.Sprintf("%.1f", x)
	default:
		return fmt.Sprintf("%.2g", x)
	}
}

// Few joins the first three names, and counts the rest.
func Few(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// counted formats each name with its count, the commonest first.
func counted[K ~string](counts map[K]int) []string {
	return mapped(commonest(counts), func(name K) string { return fmt.Sprint(string(name), " ", counts[name]) })
}

// Title names a mission.
func (m *Mission) Title() string {
	title := cmp.Or(m.Name, "unnamed")
	if !strings.Contains(strings.ToLower(title), strings.ToLower(m.World)) {
		title += " on " + m.World
	}
	return title
}

// Version names the mission's build and winch's policy, as far as the logs give them.
func (m *Mission) Version() string {
	var parts []string
	if strings.HasPrefix(m.Build, "build") {
		parts = append(parts, m.Build)
	} else if m.Build != "" {
		parts = append(parts, "build "+m.Build)
	}
	if m.Policy != "" {
		parts = append(parts, m.Policy+" policy")
	}
	return strings.Join(parts, ", ")
}

// Mode says when winch only observed, or that the logs cannot tell. It is empty if winch never did.
func (m *Mission) Mode() string {
	switch {
	case m.Observed:
		return "Winch only observed this mission: it moved nothing."
	case len(m.ObservedMinutes) > 0:
		return "Winch was paused or only observing in " + Few(mapped(m.ObservedMinutes, minutesWords)) + ", and moved nothing then."
	case m.modeUnknown:
		return "Winch may only have observed: just the server's log says. If so, nothing below was carried out."
	default:
		return ""
	}
}

func minutesWords(r [2]int) string {
	if r[0] == r[1] {
		return fmt.Sprint("minute ", r[0])
	}
	return fmt.Sprintf("minutes %d to %d", r[0], r[1])
}

// Caveats returns what a reader should know about the logs behind a mission.
func (r *Report) Caveats(m *Mission) (caveats []string) {
	if m.recorded {
		caveats = append(caveats, "This is a recording, replayed by this version of winch. Another version may have decided otherwise.")
	}
	if absent := m.absent(); absent != "" && m.Eventful {
		caveats = append(caveats, absent)
	}
	if t := m.Summary.ServerTotals; t != nil {
		caveats = append(caveats, fmt.Sprintf("WASPSCALE says recov=%d at minute %d. That counts only the server's recoveries and vehicles set upright.", t.Recoveries, t.Minute))
	}
	if m.Observed && m.Summary.LostEstimated && m.Eventful {
		caveats = append(caveats, "This policy sees only a part of the time lost. Observe with POLICY=adaptive to see every vehicle, its position and the cause.")
	}
	if len(m.Doubtful) > 0 {
		caveats = append(caveats, "The lines of "+Few(m.Doubtful)+" mostly do not fit the server's, and may be of another match.")
	}
	if m.UntiedLines > 0 {
		caveats = append(caveats, "STUCKSTAT, as WASP and the reference policy write it, names no team, and for "+Count(m.UntiedLines, "such line")+" no other line shows which is meant.")
	}
	if len(m.UnknownTokens) > 0 {
		caveats = append(caveats, "Tokens that this version does not know, with their number of lines: "+Few(counted(m.UnknownTokens))+".")
	}
	return append(caveats, r.logCaveats()...)
}

func (r *Report) logCaveats() (caveats []string) {
	if r.DamagedLines > 0 {
		caveats = append(caveats, fmt.Sprintf("%s skipped, the first at %s:%d.", Count(r.DamagedLines, "damaged line"), r.Damaged[0].File, r.Damaged[0].Line))
	}
	if r.Unmatched > 0 {
		left := Count(r.Unmatched, "mission")
		if r.moreUnmatched {
			left = "at least " + left
		}
		caveats = append(caveats, "Left out: "+left+" in clients' logs that the server's does not have.")
	}
	return caveats
}

// Files names the first few logs.
func (r *Report) Files() string { return Few(mapped(r.Logs, func(l LogInfo) string { return l.File })) }

// Nothing says that the logs have no recovery lines, and what they have instead.
func (r *Report) Nothing() []string {
	if r.filtered {
		return append([]string{"No recovery lines of that side, team or town in " + r.Files() + "."}, r.logCaveats()...)
	}
	lines := []string{"No recovery lines in " + r.Files() + "."}
	switch {
	case len(r.Missions) > 0:
		lines = append(lines, Count(len(r.Missions)+r.skipped, "mission")+" started, but no AI team got an order or was found stuck.")
		last := r.Missions[len(r.Missions)-1]
		if last.Observed {
			lines = append(lines, "Winch only observed the last mission.")
		}
		return append(lines, r.Caveats(last)...)
	case len(r.Complaints) == 0:
		lines = append(lines, "A log of WASP Warfare, or of a mission with winch, has AICOMSTAT lines.",
			"If it is UTF-16 with no byte order mark, give --encoding utf-16le.")
	}
	return append(lines, r.logCaveats()...)
}
