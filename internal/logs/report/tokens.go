package report

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// waspTokenList has the tokens that WASP Warfare writes and winch does not, up
// to its commit c2cb5bb79. Where tokens differ only in a last number, that is left off.
//
//go:embed wasp-tokens.txt
var waspTokenList string

var waspTokens = func() map[string]bool {
	tokens := map[string]bool{}
	for token := range strings.FieldsSeq(waspTokenList) {
		tokens[token] = true
	}
	return tokens
}()

// isWASPToken reports whether only WASP itself writes a token.
func isWASPToken(token string) bool {
	return waspTokens[token] || waspTokens[strings.TrimRight(token, "0123456789")]
}

// The tokens of WASP's later builds that an episode depends on.
const (
	tokenDied        = "ASSAULT_DIED"
	tokenDwell       = "DWELL_ABANDON"
	tokenPlayerGuard = "UNSTUCK_PLAYER_GUARD"
)

// These tokens decide nothing, but belong among an episode's lines.
var (
	rallyTokens   = []string{"RALLY_ORDER", string(game.EventRallyFallback)}
	journeyTokens = []string{
		"JOURNEY_COMMIT", "ASSAULT_RETARGET", "RETARGET_RECYCLE", "FOOT_STAGE", "FOOT_STAGE_RECYCLE", "STRAND_FASTTRACK",
		"DISBAND_MERGE", string(game.EventOrderPublished),
	}
	recoveryTokens = []string{
		tokenPlayerGuard, "UNSTUCK_PLAYER_GUARD_OVERRIDDEN", "STUCK_NOROAD_STEP", "UNSTUCK_TIER_RESET", "STUCK_REPAIR",
		"TELEPORT_ORDER_FLUSH", "PATROL_RECYCLE_PLAYER_BLOCKED",
	}
)

// otherRecovery says what a line tells of, if that is one of WASP's recoveries that have no strike.
func otherRecovery(token, text string) string {
	switch token {
	case "PATROL_UNSTUCK":
		return "patrols moved"
	case "HIGHCLIMB_PULSE":
		return "pushes uphill"
	case "SURGICAL_UNSTUCK":
		return "wedged men moved"
	case "CONVOY_DRIVER_SWAP":
		return "convoy drivers replaced"
	case "AICOMSUPPLY:UNSTUCK":
		return "supply trucks moved"
	case "MHQRELOC":
		moves := []string{"|NUDGE|", "|STUCK_TELEPORT|", "|TELEPORT_STEP|"}
		if slices.ContainsFunc(moves, func(move string) bool { return strings.Contains(text, move) }) {
			return "MHQs moved"
		}
	}
	return ""
}
