// Polls the sidecar and shows its status. Every name from the game goes into the page as textContent.

import { call, hasToken, setToken, TokenError } from "./api.js";
import { MapView } from "./map.js";
import * as words from "./words.js";

const pollMilliseconds = 500;
const maxRows = 50;

const $ = (selector, parent = document) => parent.querySelector(selector);

let status = null;
// The map shows the server and world that key names. mapID and frames say what has been fetched for it.
let view = { key: "" };
// controls counts their uses, so that a poll that was overtaken by one is dropped.
let controls = 0;

const map = new MapView($("#ground"), $("#traffic"), choose);

function currentServer() {
  const { servers } = status;
  const connected = servers.find((server) => server.link.health !== "disconnected");
  return servers.find((server) => `#${server.number}` === location.hash) ?? connected ?? servers[0];
}

async function poll() {
  try {
    await refresh();
    showTrouble(null);
  } catch (error) {
    view.frames = null; // a sidecar that has restarted counts them afresh
    showTrouble(error);
  }
  setTimeout(poll, document.hidden ? 10 * pollMilliseconds : pollMilliseconds);
}

async function refresh() {
  const controlsBefore = controls, answer = await call("status");
  if (controls !== controlsBefore) return;
  status = answer;
  show();
  const server = currentServer(), asked = view;
  if (!server) return;
  const frames = `${server.map_id} ${server.frames} ${server.link.health}`;
  if (asked.mapID !== server.map_id) loadAtlas(server, asked);
  if (asked.frames === frames) return;
  const positions = await call(`servers/${server.number}/positions`);
  if (view !== asked) return;
  Object.assign(view, positions, { frames });
  map.setPositions(positions);
  show();
}

// The roads of a large map take a while, so the polls do not wait for them.
async function loadAtlas(server, asked) {
  asked.mapID = server.map_id;
  try {
    const atlas = await call(`servers/${server.number}/map`, { seconds: 60 });
    if (view !== asked || asked.mapID !== server.map_id) return;
    Object.assign(view, { towns: atlas.towns, surveyed: atlas.roads.length > 0 });
    map.setAtlas(atlas);
  } catch {
    asked.mapID = null; // the next poll tries again
  }
}

async function control(path, body) {
  try {
    status = await call(path, { body });
    controls++;
    showBanner("#failure", "");
    show();
  } catch (error) {
    showBanner("#failure", `That did not work: ${error.message}`);
    setTimeout(() => showBanner("#failure", ""), 8000);
  }
}

function choose(id, pos) {
  view.chosen = id;
  if (pos) {
    map.closeIn(pos);
    $("#map").scrollIntoView({ block: "nearest" });
  }
  show();
}

// Chooses a vehicle and closes in on it, or on a place if it has gone.
function closeIn(id, place) {
  const vehicle = view.vehicles.find((v) => v.id === id);
  choose(id, vehicle ? [vehicle.x, vehicle.y] : place);
}

function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text; // which keeps the user's selection
}

function showBanner(selector, text) {
  $(selector).hidden = !text;
  setText($(selector), text);
}

function showTrouble(error) {
  const locked = error instanceof TokenError, offline = Boolean(error) && !locked;
  if (locked) {
    status = null;
    for (const selector of ["#server", "#empty", "#pause-all", "#mistake"]) $(selector).hidden = true;
    $("#servers").replaceChildren();
  }
  $("#login").hidden = !locked;
  $("#wrong-token").hidden = !hasToken();
  document.body.classList.toggle("stale", offline);
  showBanner("#offline", offline ? "The sidecar does not answer, so what you see is out of date. Trying again…" : "");
  if (error) document.title = "winch";
}

// Makes a list hold an element for each item. An element lasts as long as its key, so that it keeps the focus and a click.
function showList(list, template, items, keyOf, fill) {
  const keys = items.map((item) => String(keyOf(item))), wanted = new Set(keys), kept = new Map();
  for (const element of [...list.children]) {
    if (wanted.has(element.dataset.key) && !kept.has(element.dataset.key)) kept.set(element.dataset.key, element);
    else element.remove();
  }
  items.forEach((item, i) => {
    const element = kept.get(keys[i]) ?? $(template).content.firstElementChild.cloneNode(true);
    kept.delete(keys[i]);
    element.dataset.key = keys[i];
    if (list.children[i] !== element) list.insertBefore(element, list.children[i] ?? null);
    fill(element, item);
  });
}

function showRows(selector, rows) {
  showList($(selector), "#row", rows, (row) => row.key, (element, row) => {
    element.className = row.tone ?? "";
    setText($(".title b", element), row.title);
    setText($(".title span", element), row.subtitle);
    setText($(".detail", element), row.detail ?? "");
    setText($(".value", element), row.value ?? "");
    $(".show", element).onclick = row.show;
    setButton($(".button", element), row.action);
  });
}

function setButton(button, { label = "", act = null } = {}) {
  setText(button, label);
  button.onclick = act;
}

function pauseAction(paused, suffix, body) {
  return { label: (paused ? "Resume" : "Pause") + suffix, act: () => control(paused ? "resume" : "pause", body) };
}

function aloneAction(server, vehicle) {
  const alone = view.leftAlone.has(vehicle);
  return { label: alone ? "Help again" : "Leave alone", act: () => control("leave-alone", { server: server.number, vehicle, alone: !alone }) };
}

function show() {
  if (!status) return;
  const server = currentServer(), { error } = status.settings;
  showBanner("#mistake", error ? `The settings file has a mistake, and is not in use. ${error}` : "");
  showHeader(server);
  $("#empty").hidden = Boolean(server);
  $("#server").hidden = !server;
  if (!server) {
    document.title = "winch";
    return;
  }
  const key = `${server.number} ${server.world}`;
  if (view.key !== key) {
    view = { key, vehicles: [], places: [], towns: [], surveyed: true, chosen: null };
    map.clear();
  }
  view.leftAlone = new Set(server.left_alone.map((entry) => entry.vehicle));
  for (const showPart of [showMode, showFigures, showMap, showIncidents, showBenefit, showSpots]) showPart(server);
}

function showHeader(current) {
  showList($("#servers"), "#tab", status.servers, (server) => server.number, (tab, server) => {
    const { tone, headline } = words.mode(server, status.settings);
    Object.assign(tab, { className: tone, title: headline, ariaCurrent: server === current, onclick: () => (location.hash = server.number) });
    setText($(".name", tab), `${server.number} · ${server.world}`);
    setText($(".count", tab), server.stuck || "");
  });
  $("#pause-all").hidden = false;
  const allPaused = status.paused && status.servers.every((server) => server.paused);
  setButton($("#pause-all"), pauseAction(allPaused, " all", {}));
}

function showMode(server) {
  const { tone, headline, explanation } = words.mode(server, status.settings);
  $("#hero").className = `card ${tone}`;
  setText($("#headline"), headline);
  setText($("#explanation"), explanation);
  setButton($("#pause"), pauseAction(server.paused, "", { server: server.number }));
  $("#pause").classList.toggle("primary", server.paused);
  document.title = `${server.stuck ? `(${server.stuck}) ` : ""}${headline} · winch`;
  const since = new Date(server.today.since).toLocaleTimeString([], { timeStyle: "short" });
  setText($("#about"), `Today's totals are since ${since} · ${server.policy} policy · winch ${status.version}`);
}

function showFigure(selector, { tone = "", value, note }) {
  $(selector).className = `card ${tone}`;
  setText($(`${selector} b`), value);
  setText($(`${selector} p`), note);
}

function showFigures(server) {
  const { acting, observing } = server.today, total = (name) => acting[name] + observing[name];
  const watched = Object.values(server.states).reduce((sum, n) => sum + n, 0);
  showFigure("#figure-stuck", { tone: server.stuck ? "grave" : "", value: server.stuck, note: `of ${words.count(watched, "vehicle")} watched` });
  showFigure("#figure-freed", {
    tone: total("freed") ? "good" : "", value: total("freed"),
    note: `of ${words.count(total("incidents"), "incident")} · ${total("unaided")} unaided · ${total("not_freed")} not freed`,
  });
  const lost = total("lost_seconds"), saved = words.saving(server.today);
  const notes = [total("incidents") ? `${words.duration(lost / total("incidents"))} an incident` : "by all vehicles"];
  if (saved) notes.push(`${words.percent(saved)} less while acting`);
  showFigure("#figure-lost", { value: words.duration(lost), note: notes.join(" · ") });
  showFigure("#figure-link", words.link(server.link));
}

function showMap(server) {
  const counts = { stuck: 0, held: 0, driving: 0, idle: 0 };
  for (const [state, n] of Object.entries(server.states)) counts[words.kindOf(state)] += n;
  for (const [kind, n] of Object.entries(counts)) setText($(`#legend .${kind} b`), n);
  $("#no-roads").hidden = view.surveyed;
  map.setMarks(server.incidents, view.leftAlone, view.chosen);

  const vehicle = view.vehicles.find((v) => v.id === view.chosen);
  $("#chosen").hidden = !vehicle;
  if (!vehicle) return;
  setText($("#chosen b"), `${vehicle.team} · ${vehicle.name}`);
  setText($("#chosen p"), `${vehicle.side} · ${words.vehicleState(vehicle)} · ${coordinates([vehicle.x, vehicle.y])}`);
  setButton($("#chosen button"), aloneAction(server, vehicle.id));
}

function showIncidents(server) {
  const about = (incident) => ({ title: incident.team, subtitle: incident.name, value: words.duration(incident.lost_seconds) });
  setText($("#more"), server.stuck > maxRows ? `the ${maxRows} oldest of ${server.stuck}` : "");
  showRows("#incidents", server.incidents.slice(0, maxRows).map((incident) => {
    const progress = view.leftAlone.has(incident.vehicle) ? "left alone" : words.progress(incident, server.mode === "acting");
    return {
      ...about(incident), key: incident.vehicle, tone: words.kindOf(incident.state), detail: `${words.cause(incident.cause)} · ${progress}`,
      show: () => closeIn(incident.vehicle, incident.pos), action: aloneAction(server, incident.vehicle),
    };
  }));
  showRows("#recent", server.recent.map((incident) => {
    const { tone, text } = words.outcome(incident);
    return {
      ...about(incident), key: `${incident.vehicle} ${incident.since}`, tone, detail: `${words.cause(incident.cause)} · ${text}`,
      show: () => choose(null, incident.pos),
    };
  }));
  showRows("#left-alone", server.left_alone.map(({ vehicle, name, team }) => (
    { key: vehicle, title: team, subtitle: name, show: () => closeIn(vehicle), action: aloneAction(server, vehicle) }
  )));
}

function showBenefit({ today }) {
  const longest = Math.max(words.stuckShare(today.acting), words.stuckShare(today.observing), 0.4);
  for (const name of ["acting", "observing"]) {
    const meter = $(`#meter-${name}`), totals = today[name], share = words.stuckShare(totals);
    setText($("b", meter), totals.travel_seconds ? words.percent(share) : "–");
    setText($("small", meter), totals.travel_seconds ? `${words.duration(totals.lost_seconds)} of ${words.duration(totals.travel_seconds)}` : "not yet today");
    $("i", meter).style.width = `${(100 * share) / longest}%`;
  }
  setText($("#verdict"), words.verdict(today));
}

const coordinates = ([x, y]) => `${Math.round(x)}, ${Math.round(y)}`;

function nearestTown([x, y]) {
  let nearest = null, least = 2000;
  for (const town of view.towns) {
    const distance = Math.hypot(town.pos[0] - x, town.pos[1] - y);
    if (distance < least) [nearest, least] = [town.id, distance];
  }
  return nearest;
}

function showSpots() {
  const trapped = (place) => place.count ?? 1;
  const worst = [...view.places].sort((a, b) => trapped(b) - trapped(a)).slice(0, maxRows);
  setText($("#spot-count"), view.places.length > maxRows ? `the ${maxRows} worst of ${view.places.length}` : "");
  showRows("#spots", worst.map((place) => {
    const town = nearestTown(place.pos);
    return {
      key: place.pos, title: town ? `Near ${town}` : "In the open", subtitle: coordinates(place.pos), detail: words.cause(place.cause ?? "obstacle"),
      value: words.count(trapped(place), "vehicle"), show: () => choose(null, place.pos),
    };
  }));
}

// Each press of Enter goes to the next vehicle that matches.
function find(input) {
  const wanted = input.value.trim().toLowerCase();
  const matches = view.vehicles.filter((v) => `${v.team} ${v.name} ${v.id}`.toLowerCase().includes(wanted));
  const next = matches[(matches.findIndex((v) => v.id === view.chosen) + 1) % matches.length];
  input.setCustomValidity(next ? "" : "No watched vehicle matches.");
  if (next) closeIn(next.id);
  else input.reportValidity();
}

$("#find").oninput = (event) => event.target.setCustomValidity("");
$("#find").onkeydown = (event) => {
  if (event.key === "Enter") find(event.target);
};
$("#zoom-in").onclick = () => map.zoom(2);
$("#zoom-out").onclick = () => map.zoom(0.5);
$("#zoom-fit").onclick = () => map.fit();
$("#login").onsubmit = (event) => {
  event.preventDefault();
  setToken($("#token").value);
  location.reload();
};
addEventListener("hashchange", show);
poll();
