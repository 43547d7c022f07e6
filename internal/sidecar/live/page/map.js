// Draws the map on two canvases: the ground, which changes only with the view, and the traffic above it.

import { kindOf } from "./words.js";

const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(`--${name}`);
const markerColours = { idle: colour("idle"), driving: colour("calm"), held: colour("warn"), stuck: colour("grave") };
const roadStyles = { trail: ["#1f2b33", 0.7], track: ["#293741", 0.9], road: ["#384a56", 1.3], main: ["#4f6473", 1.9] };
const font = `11.5px ${getComputedStyle(document.body).fontFamily}`;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Scales are in pixels for each metre.
const minScale = 1e-4, maxScale = 12, closeScale = 5;
// A vehicle that has moved more metres than this between two frames jumps there.
const maxGlide = 400;
const pickRadius = 14;
// More labels than this would hide the map.
const maxLabels = 40;

export class MapView {
  #ground; #traffic; #onChoose;
  #width = 0; #height = 0;
  // The view's centre in metres, and its scale. It fits the whole map until the user moves it.
  #x = 0; #y = 0; #scale = 0.1; #fitted = true;
  #towns = []; #roads = {}; #bounds = null;
  #vehicles = new Map(); #places = []; #incidents = [];
  #chosen = null; #leftAlone = new Set();
  // The vehicles glide to their new positions from #arrived, for #glide milliseconds.
  #arrived = 0; #glide = 0;
  #groundStale = true; #drawRequested = false;

  // onChoose gets the id of a vehicle that was clicked, or null.
  constructor(ground, traffic, onChoose) {
    this.#ground = ground;
    this.#traffic = traffic;
    this.#onChoose = onChoose;
    new ResizeObserver(() => this.#resize()).observe(traffic);
    this.#listen(traffic);
  }

  // Forgets everything, for another server or another map.
  clear() {
    this.#vehicles = new Map();
    this.#places = [];
    this.#incidents = [];
    this.#fitted = true;
    this.setAtlas({ towns: [], roads: [] });
  }

  setAtlas({ towns, roads }) {
    this.#towns = towns;
    this.#roads = {};
    this.#bounds = null;
    for (const town of towns) this.#include(town.pos);
    for (const road of roads) {
      const path = (this.#roads[road.kind ?? "road"] ??= new Path2D());
      road.points.forEach((point, i) => {
        path[i ? "lineTo" : "moveTo"](point[0], point[1]);
        this.#include(point);
      });
    }
    this.#includeVehicles();
    this.#viewChanged();
  }

  setPositions({ vehicles, places }) {
    const now = performance.now(), before = this.#vehicles;
    let farthest = 0;
    this.#vehicles = new Map();
    for (const vehicle of vehicles) {
      const old = before.get(vehicle.id), from = old ? this.#positionOf(old, now) : [vehicle.x, vehicle.y];
      const moved = Math.hypot(vehicle.x - from[0], vehicle.y - from[1]);
      if (moved < maxGlide) farthest = Math.max(farthest, moved);
      this.#vehicles.set(vehicle.id, { ...vehicle, kind: kindOf(vehicle.state), from: moved < maxGlide ? from : [vehicle.x, vehicle.y] });
    }
    // From far out nothing would be seen of a glide, and the page may share its processor with the game.
    const visible = farthest * this.#scale > 3 && !lessMotion.matches;
    this.#glide = visible ? Math.min(now - this.#arrived, 1500) : 0;
    this.#arrived = now;
    this.#places = places;
    if (this.#includeVehicles() && this.#fitted) this.#viewChanged();
    this.#requestDraw();
  }

  setMarks(incidents, leftAlone, chosen) {
    this.#incidents = incidents;
    this.#leftAlone = leftAlone;
    this.#chosen = chosen;
    this.#requestDraw();
  }

  fit() {
    this.#fitted = true;
    this.#viewChanged();
  }

  closeIn([x, y]) {
    this.#moveTo(x, y, Math.max(this.#scale, closeScale));
  }

  // Zooms about a point of the canvas, which stays where it is.
  zoom(factor, px = this.#width / 2, py = this.#height / 2) {
    const scale = Math.min(Math.max(this.#scale * factor, minScale), maxScale), shift = 1 / this.#scale - 1 / scale;
    this.#moveTo(this.#x + (px - this.#width / 2) * shift, this.#y - (py - this.#height / 2) * shift, scale);
  }

  #moveTo(x, y, scale) {
    [this.#x, this.#y, this.#scale, this.#fitted] = [x, y, scale, false];
    this.#viewChanged();
  }

  // Widens the bounds to hold a point and some ground round it, and returns whether they changed.
  #include([x, y], margin = 0) {
    const b = (this.#bounds ??= { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity });
    if (x >= b.left && x <= b.right && y >= b.bottom && y <= b.top) return false;
    [b.left, b.right] = [Math.min(b.left, x - margin), Math.max(b.right, x + margin)];
    [b.bottom, b.top] = [Math.min(b.bottom, y - margin), Math.max(b.top, y + margin)];
    return true;
  }

  #includeVehicles() {
    let changed = false;
    for (const vehicle of this.#vehicles.values()) changed = this.#include([vehicle.x, vehicle.y], 200) || changed;
    return changed;
  }

  #resize() {
    [this.#width, this.#height] = [this.#traffic.clientWidth, this.#traffic.clientHeight];
    for (const canvas of [this.#ground, this.#traffic]) {
      canvas.width = this.#width * devicePixelRatio;
      canvas.height = this.#height * devicePixelRatio;
    }
    this.#viewChanged();
  }

  #viewChanged() {
    const b = this.#bounds;
    if (this.#fitted && b) {
      const across = (this.#width - 40) / Math.max(b.right - b.left, 400), down = (this.#height - 70) / Math.max(b.top - b.bottom, 400);
      this.#scale = Math.max(Math.min(across, down), minScale);
      this.#x = (b.left + b.right) / 2;
      this.#y = (b.bottom + b.top) / 2 + 10 / this.#scale;
    }
    this.#groundStale = true;
    this.#requestDraw();
  }

  #listen(canvas) {
    let last = null, dragged = 0;
    canvas.onpointerdown = (event) => {
      [last, dragged] = [event, 0];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (last?.pointerId !== event.pointerId) {
        canvas.classList.toggle("pointing", this.#vehicleAt(event) !== null);
        return;
      }
      const dx = event.clientX - last.clientX, dy = event.clientY - last.clientY;
      [last, dragged] = [event, dragged + Math.hypot(dx, dy)];
      if (dragged > 4) this.#moveTo(this.#x - dx / this.#scale, this.#y + dy / this.#scale, this.#scale);
    };
    canvas.onpointerup = (event) => {
      if (last && dragged <= 4) this.#onChoose(this.#vehicleAt(event));
      last = null;
    };
    canvas.onpointercancel = () => (last = null);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX, event.offsetY);
    }, { passive: false });
  }

  #vehicleAt({ offsetX, offsetY }) {
    const now = performance.now();
    let nearest = null, least = pickRadius;
    for (const vehicle of this.#vehicles.values()) {
      const [x, y] = this.#toCanvas(this.#positionOf(vehicle, now)), distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least) [nearest, least] = [vehicle.id, distance];
    }
    return nearest;
  }

  #positionOf({ x, y, from }, now) {
    const part = this.#glide ? Math.min(1, (now - this.#arrived) / this.#glide) : 1;
    return [from[0] + (x - from[0]) * part, from[1] + (y - from[1]) * part];
  }

  #toCanvas([x, y]) {
    return [this.#width / 2 + (x - this.#x) * this.#scale, this.#height / 2 - (y - this.#y) * this.#scale];
  }

  #inView([x, y]) {
    return x > -20 && y > -20 && x < this.#width + 20 && y < this.#height + 20;
  }

  #requestDraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    requestAnimationFrame(() => {
      const now = performance.now();
      this.#drawRequested = false;
      if (this.#groundStale) this.#drawGround();
      this.#groundStale = false;
      this.#drawTraffic(now);
      if (now < this.#arrived + this.#glide) this.#requestDraw();
    });
  }

  #wipe(canvas) {
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.#width, this.#height);
    Object.assign(pen, { font, lineJoin: "round", textBaseline: "middle" });
    return pen;
  }

  #drawGround() {
    const pen = this.#wipe(this.#ground);
    pen.save();
    pen.transform(this.#scale, 0, 0, -this.#scale, ...this.#toCanvas([0, 0]));
    for (const [kind, [stroke, width]] of Object.entries(roadStyles)) {
      // From close by, a road has about its true width.
      Object.assign(pen, { strokeStyle: stroke, lineWidth: Math.max(width / this.#scale, 4 * width) });
      if (this.#roads[kind]) pen.stroke(this.#roads[kind]);
    }
    pen.restore();
    const taken = [];
    pen.fillStyle = colour("dim");
    for (const town of this.#towns) {
      const at = this.#toCanvas(town.pos);
      if (!this.#inView(at)) continue;
      pen.fillRect(at[0] - 1.5, at[1] - 1.5, 3, 3);
      this.#label(pen, town.id, at, 7, taken);
    }
    this.#drawScale(pen);
  }

  #drawScale(pen) {
    const power = 10 ** Math.floor(Math.log10(110 / this.#scale));
    const metres = power * [5, 2, 1].find((n) => n === 1 || n * power * this.#scale <= 110);
    pen.fillRect(14, this.#height - 14, metres * this.#scale, 1.5);
    pen.fillText(metres < 1000 ? `${metres} m` : `${metres / 1000} km`, 14, this.#height - 24);
  }

  // Writes a text beside a point, on the side that has room, unless it would cover one that is in taken.
  #label(pen, text, [x, y], gap, taken) {
    if (taken.length >= maxLabels) return;
    const shown = text.slice(0, 30), width = pen.measureText(shown).width;
    const left = x + gap + width < this.#width - 4 ? x + gap : x - gap - width;
    const clipped = left < 0 || y < 8 || y > this.#height - 8;
    if (clipped || taken.some((box) => left < box.right + 6 && left + width + 6 > box.left && Math.abs(y - box.y) < 14)) return;
    taken.push({ left, right: left + width, y });
    pen.save();
    pen.fillStyle = `${colour("land")}e0`;
    pen.fillRect(left - 3, y - 8, width + 6, 15);
    pen.restore();
    pen.fillText(shown, left, y);
  }

  #drawTraffic(now) {
    const pen = this.#wipe(this.#traffic), shown = { idle: [], driving: [], held: [], stuck: [] };
    for (const vehicle of this.#vehicles.values()) {
      const at = this.#toCanvas(this.#positionOf(vehicle, now));
      if (this.#inView(at)) shown[vehicle.kind].push({ vehicle, at });
    }
    this.#drawPlaces(pen);
    pen.fillStyle = `${markerColours.stuck}38`;
    for (const { at } of shown.stuck) circle(pen, at, 11).fill();
    const size = this.#scale > 0.5 ? 8 : this.#vehicles.size > 300 ? 4 : 5.5;
    for (const [kind, markers] of Object.entries(shown)) {
      pen.fillStyle = markerColours[kind];
      for (const { vehicle, at } of markers) arrow(pen, at, vehicle.dir, size).fill();
    }
    const all = Object.values(shown).flat();
    for (const { vehicle, at } of all) {
      const chosen = vehicle.id === this.#chosen;
      if (!chosen && !this.#leftAlone.has(vehicle.id)) continue;
      Object.assign(pen, { strokeStyle: colour(chosen ? "text" : "dim"), lineWidth: 1.5 });
      pen.setLineDash(chosen ? [] : [3, 3]);
      circle(pen, at, 13).stroke();
    }
    pen.setLineDash([]);
    const taken = [], labelled = this.#scale > 0.5 ? all.reverse() : shown.stuck;
    pen.fillStyle = colour("text");
    for (const { vehicle, at } of labelled.length > maxLabels ? [] : labelled) this.#label(pen, vehicle.team, at, 16, taken);
    this.#drawPaths(pen);
  }

  #drawPlaces(pen) {
    Object.assign(pen, { strokeStyle: `${colour("spot")}a0`, lineWidth: 1.2 });
    for (const place of this.#places) {
      const [x, y] = this.#toCanvas(place.pos), r = Math.max(3 + Math.min(place.count ?? 1, 5), 8 * this.#scale);
      line(pen, [[x - r, y], [x, y - r], [x + r, y], [x, y + r], [x - r, y]]).stroke();
    }
  }

  #drawPaths(pen) {
    Object.assign(pen, { strokeStyle: colour("good"), fillStyle: colour("good"), lineWidth: 2 });
    for (const { path, helped } of this.#incidents) {
      if (!path) continue;
      const points = path.map((point) => this.#toCanvas(point));
      pen.setLineDash(helped ? [] : [5, 4]);
      line(pen, points).stroke();
      circle(pen, points.at(-1), 3).fill();
    }
    pen.setLineDash([]);
  }
}

// Each of these makes a path for the caller to fill or stroke.

function line(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  return pen;
}

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}

// An arrowhead that points to a heading in degrees.
function arrow(pen, [x, y], heading, size) {
  const dx = size * Math.sin((heading * Math.PI) / 180), dy = -size * Math.cos((heading * Math.PI) / 180);
  const point = (ahead, right) => [x + ahead * dx - right * dy, y + ahead * dy + right * dx];
  return line(pen, [point(1.1, 0), point(-0.9, 0.8), point(-0.45, 0), point(-0.9, -0.8)]);
}
