// Turns the sidecar's figures and names into an admin's words.

const causes = {
  obstacle: "Against an obstacle", water: "In the water", "no-driver": "No driver",
  "crew-left-behind": "Crew left behind", "no-path": "Driver finds no path", halted: "Halted with nothing in its way",
  "off-route": "Off its route", immobile: "Broken or out of fuel", queueing: "In a queue", waiting: "Told to wait",
  fighting: "In a fight", frozen: "Not simulated", boarding: "Men are boarding", yielding: "Yielding to a player",
};

const remedies = {
  replan: "a new plan", push: "a push", detour: "a detour", reroute: "a new route", tow: "a tow", teleport: "a teleport",
  right: "righting", "swap-driver": "a new driver", remount: "remounting",
};

const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

export const cause = (name) => causes[name] ?? capitalised(name);
const remedy = (name) => remedies[name] ?? name;

export const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

export function duration(seconds) {
  const s = Math.round(seconds);
  if (s < 100) return `${s} s`;
  if (s < 100 * 60) return `${Math.round(s / 60)} min`;
  return `${(s / 3600).toFixed(s < 100 * 3600 ? 1 : 0)} h`;
}

export const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

// The kind of marker, and of tone, that a vehicle's state gets.
export const kindOf = (state) => ({ recovering: "stuck", resting: "stuck", suppressed: "held", idle: "idle" })[state] ?? "driving";

export function vehicleState(vehicle) {
  return vehicle.cause ? cause(vehicle.cause) : capitalised(kindOf(vehicle.state));
}

// Says what winch is doing about an incident. acting is false if it may send the vehicle nothing.
export function progress(incident, acting) {
  if (incident.state === "suppressed") return "on hold";
  if (!acting) return incident.remedy ? `would try ${remedy(incident.remedy)}` : "not acted on";
  if (incident.state === "resting") return "nothing has worked yet";
  return incident.remedy && incident.helped ? `trying ${remedy(incident.remedy)}` : "no remedy yet";
}

export function outcome(incident) {
  if (incident.outcome === "freed") return { tone: "good", text: `freed after ${remedy(incident.remedy)}` };
  if (incident.outcome === "unaided") return { tone: "", text: "got free unaided" };
  return { tone: "warn", text: "not freed" };
}

// Says at a glance what winch is doing for a server.
export function mode(server, settings) {
  const words = (tone, headline, explanation) => ({ tone, headline, explanation });
  const age = duration(server.link.frame_age_seconds);
  if (server.link.health === "disconnected") {
    return words("idle", "The game server has disconnected", `It was last heard ${age} ago. Its mission may have ended.`);
  }
  if (server.mode === "over") return words("idle", "The match is over", "Winch starts again with the next mission.");
  if (server.mode === "paused") return words("warn", "Paused", "Winch still watches, but moves nothing until you resume.");
  if (server.link.health === "silent") {
    return words("grave", "The game server has gone silent", `No frame has come for ${age}. It may be hung, paused or between missions.`);
  }
  if (server.mode === "paused-in-game") {
    return words("warn", "Paused by an admin in the game", "Winch still watches, but moves nothing until it is resumed in the game.");
  }
  if (server.mode === "observing") {
    const how = settings.switch_on ? ` To switch it on, ${settings.switch_on}.` : "";
    return words("calm", "Observing only", `Winch finds stuck vehicles, but moves nothing.${how}`);
  }
  return words("good", "Winch is on", `It is watching ${count(server.teams, "team")} on ${server.world}, and frees their vehicles when they get stuck.`);
}

export function link({ health, lag_seconds, step_seconds, refused, bad_lines }) {
  const parts = [`lag ${lag_seconds.toFixed(1)} s`, `${(1000 * step_seconds).toFixed(2)} ms a frame`];
  if (refused) parts.push(`${count(refused, "command")} refused`);
  if (bad_lines) parts.push(count(bad_lines, "bad line"));
  return {
    tone: { good: "good", lagging: "warn", silent: "grave" }[health] ?? "idle",
    value: health === "disconnected" ? "Down" : capitalised(health),
    note: health === "disconnected" ? "no frames are coming" : parts.join(" · "),
  };
}

// With less travel than this on either side, one unlucky vehicle decides a comparison.
const enoughTravel = 2 * 3600;

export const stuckShare = (totals) => (totals.travel_seconds ? Math.min(1, totals.lost_seconds / totals.travel_seconds) : 0);

// Returns the share of the time lost that acting has saved, or null if it is too early to tell.
export function saving({ acting, observing }) {
  if (Math.min(acting.travel_seconds, observing.travel_seconds) < enoughTravel) return null;
  return stuckShare(acting) < stuckShare(observing) ? 1 - stuckShare(acting) / stuckShare(observing) : 0;
}

export function verdict(today) {
  const { acting, observing } = today, saved = saving(today);
  if (!acting.travel_seconds && !observing.travel_seconds) return "No vehicle has travelled yet.";
  if (!observing.travel_seconds) return "To compare, pause winch or let it observe for a while.";
  if (!acting.travel_seconds) return "This is what stuck vehicles cost without winch. Switch it on to compare.";
  if (saved === null) return "It is too early to tell: each needs 2 hours of travel.";
  if (saved === 0) return "Today vehicles have lost no less time while winch acted.";
  return `Today vehicles have lost ${percent(saved)} less time while winch acted.`;
}
