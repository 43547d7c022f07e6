// Courses for the proving ground's --courses flag: other shapes, bends, and players elsewhere.
// The road runs along +x unless it has corners. A box is [x, y, length, width, height, turn].
const sign = (between) => (between(0, 1) < 0.5 ? -1 : 1);
const at = (layOut) => (between) => layOut(between(180, 260), between);
const cup = (x, depth, half) => [[x, 0, 1, 2 * half, 2], [x - depth / 2, half, depth, 1, 2], [x - depth / 2, -half, depth, 1, 2]];
const rocks = (x, between) => [[x, 0, 2, 5, 2], ...Array.from({ length: 8 }, () => [x + between(-15, 35), sign(between) * between(7, 25), 3, 3, 2, between(0, 3)])];

export default {
  switchbacks: () => ({ healthy: true, corners: [[0, 0], [120, 0], [120, 30], [0, 30], [0, 60], [120, 60], [120, 90], [700, 90]] }),
  'slow-bends': () => ({ healthy: true, crawl: [150, 230], corners: [[0, 0], [200, 0], [200, 40], [100, 40], [100, 80], [700, 80]] }),
  'long-gate': (between) => ({ healthy: true, gate: { x: 300, secs: between(100, 170) } }),

  'long-wall': at((x, between) => ({ boxes: [[x, between(-8, 8), 1, between(40, 60), 2]] })),
  'slanted-wall': at((x, between) => ({ boxes: [[x, between(-2, 2), 1, between(18, 30), 2, sign(between) * between(0.3, 0.9)]] })),
  'one-way-round': at((x, between) => ({ boxes: [[x, sign(between) * 56, 1, 120, 2]] })),
  house: at((x, between) => ({ boxes: [[x, between(-3, 3), between(20, 40), between(10, 18), 4]] })),
  hook: at((x, between) => ({ boxes: [[x, 0, 1, 16, 2], [x - 10, sign(between) * 8, 20, 1, 2]] })),
  'deep-pocket': at((x, between) => ({ boxes: cup(x, between(15, 24), between(5, 8)) })),
  alley: at((x, between) => ({ boxes: cup(x, between(25, 40), 3.5) })),
  funnel: at((x, between) => { const a = between(0.5, 1), n = between(6, 12); return { boxes: [1, -1].map((s) => [x - n * Math.sin(a), s * n * Math.cos(a), 1, 2 * n + 1, 2, s * a]) }; }),
  chicane: at((x, between) => { const s = sign(between); return { boxes: [[x, 9 * s, 1, 24, 2], [x + between(12, 25), -11 * s, 1, 24, 2]] }; }),
  'wall-and-hedge': at((x, between) => ({ boxes: [[x, 0, 1, 12, 2], [x, sign(between) * between(6, 10), between(50, 90), 1, 2]], player: [x + 30, 60] })),
  'on-a-corner': (between) => ({ corners: [[0, 0], [250, 0], [250 + between(-200, 400), sign(between) * 600]], boxes: [[250, 0, between(8, 16), between(8, 16), 3, between(0, 3)]] }),
  'two-walls': at((x, between) => ({ boxes: [[x, 0, 1, 16, 2], [x + between(25, 70), between(-6, 6), 1, 20, 2]] })),
  rocks: at((x, between) => ({ boxes: rocks(x, between) })),
  'at-the-start': (between) => ({ boxes: [[between(4, 12), 0, 1, 12, 2]] }),
  'near-the-end': (between) => ({ boxes: [[between(790, 920), between(-2, 2), 1, between(4, 16), 2]] }),
  'before-a-bend': (between) => ({ corners: [[0, 0], [250, 0], [250, sign(between) * 600]], boxes: [[between(225, 240), 0, 1, 16, 2]] }),
  'after-a-bend': (between) => ({ corners: [[0, 0], [250, 0], [250, 600]], boxes: [[250, between(18, 40), 18, 1, 2]] }),
  'leading-away': (between) => ({ corners: [[0, 0], [300, 0], [300, 80], [-300, 80], [-300, 160], [700, 160]], boxes: [[between(-100, 100), 80, 1, 18, 2]] }),
  'pocket-watched': at((x, between) => ({ boxes: cup(x, between(10, 18), 6), player: [x - 30, 25] })),
  'long-wall-watched': at((x, between) => ({ boxes: [[x, between(-5, 5), 1, between(40, 70), 2]], player: [x + 110, 0] })),
  'street-watched': at((x, between) => ({ boxes: [[x, between(-1, 1), 2, 3, 2], [x, 8, 240, 1, 2], [x, -8, 240, 1, 2]], player: [x, 30] })),
  'alley-watched': at((x, between) => ({ boxes: cup(x, between(15, 30), 4), player: [x, 30] })),
  'rocks-watched': at((x, between) => ({ boxes: rocks(x, between), player: [x, 50] })),
  'fence-watched': at((x, between) => ({ boxes: [[x, between(-10, 10), 1, between(90, 130), 2]], player: [x - 20, 4] })),
  'bellied-watched': at((x) => ({ mishap: { x, kind: 'bellied' }, player: [x, -30] })),
  'roof-watched': at((x) => ({ mishap: { x, kind: 'roof' }, player: [x + 10, 20] })),
  'pond-watched': at((x) => ({ mishap: { x, kind: 'pond' }, player: [x, -30] })),
  'landing-watched': at((x) => ({ mishap: { x, kind: 'pond' }, player: [x + 80, -50] })),
};
