// Courses for the proving ground's --sighted host, given with --courses. A box is [x, y, length, width, height, turn, what].
// A course whose name starts with `walled` has no path, and needs a teleport. All others have one.
const sign = (between) => (between(0, 1) < 0.5 ? -1 : 1);
const at = (layOut) => (between) => {
  const x = between(180, 260);
  return { player: [x, 70], ...layOut(x, between) };
};
const cup = (x, depth, half, y = 0) => [[x, y, 1, 2 * half, 2], [x - depth / 2, y + half, depth, 1, 2], [x - depth / 2, y - half, depth, 1, 2]];
const gate = (x, y, gap) => [1, -1].map((s) => [x, y + s * (200 + gap / 2), 0.6, 400, 2]);
const times = (n, make) => Array.from({ length: n }, make);
// Things beside the road, and one on it.
const strewn = (x, between, n, small, large) => [[x, 0, 2, 5, 2], ...times(n, () => [x + between(-25, 45), sign(between) * (4 + large * 0.7 + between(0, 25)), between(small, large), between(small, large), 3, between(0, 3)])];

export default {
  switchbacks: () => ({ healthy: true, corners: [[0, 0], [120, 0], [120, 30], [0, 30], [0, 60], [120, 60], [120, 90], [700, 90]] }),
  'tight-street': () => ({ healthy: true, crawl: [150, 230], boxes: [[200, 2.6, 200, 1, 2], [200, -2.6, 200, 1, 2]] }),

  'long-wall': at((x, between) => ({ boxes: [[x, between(-8, 8), 1, between(50, 90), 2]] })),
  fence: at((x, between) => ({ boxes: [[x, between(-10, 10), 0.2, between(110, 150), 1.2]], player: [x - 20, 20] })),
  'steep-slant': at((x, between) => ({ boxes: [[x, between(-2, 2), 1, between(24, 50), 2, sign(between) * between(0.6, 1.1)]] })),
  'knee-high': at((x, between) => ({ boxes: [[x, between(-3, 3), 0.5, between(8, 24), 0.75]] })),
  post: at((x, between) => ({ boxes: [[x, between(-0.7, 0.7), 0.4, 0.4, 4]] })),
  house: at((x, between) => ({ boxes: [[x, between(-3, 3), between(15, 45), between(10, 26), 4]] })),
  hook: at((x, between) => ({ boxes: [[x, 0, 1, 16, 2], [x - 10, sign(between) * 8, 20, 1, 2]] })),
  'deep-pocket': at((x, between) => ({ boxes: cup(x, between(20, 34), between(4, 9), between(-1, 1)) })),
  'long-alley': at((x, between) => ({ boxes: cup(x, between(30, 55), between(2.3, 3)) })),
  courtyard: at((x, between) => ({ boxes: [...cup(x, 24, 12), ...[1, -1].map((s) => [x - 24, s * 7.5, 1, 9 - between(0, 1), 2])] })),
  funnel: at((x, between) => { const a = between(0.5, 1), n = between(6, 14); return { boxes: [1, -1].map((s) => [x - n * Math.sin(a), s * n * Math.cos(a), 1, 2 * n + 1, 2, s * a]) }; }),
  chicane: at((x, between) => { const s = sign(between); return { boxes: [[x, 17 * s, 1, 40, 2], [x + between(12, 25), -17 * s, 1, 40, 2]] }; }),
  'wall-and-hedge': at((x, between) => ({ boxes: [[x, 0, 1, 14, 2], [x, sign(between) * between(6, 8), between(50, 90), 1, 2]] })),
  'two-walls': at((x, between) => ({ boxes: [[x, 0, 1, 16, 2], [x + between(20, 70), between(-6, 6), 1, 20, 2]] })),
  'far-gate': at((x, between) => ({ boxes: gate(x, sign(between) * between(15, 50), between(4, 6)), player: [x - 30, 20] })),
  'gate-given-up-early': at((x, between) => ({ boxes: gate(x, between(-4, 4), 4.4), noPath: [x - between(30, 60), x + 2] })),
  rocks: at((x, between) => ({ boxes: strewn(x, between, 20, 1, 4) })),
  forest: at((x, between) => ({ boxes: strewn(x, between, 70, 0.4, 0.7) })),
  village: at((x, between) => ({ boxes: strewn(x, between, 12, 6, 12) })),
  'closed-street': at((x, between) => ({ boxes: [[x, 0, 2, 13, 1.6, 0, 'vehicle'], [x, 7, between(40, 70), 1, 2], [x, -7, between(40, 70), 1, 2]] })),
  roadblock: at((x, between) => ({ boxes: [...times(3, (_, i) => [x + 11 * i, (i % 2 ? -1 : 1) * 2.5, 2.4, 6.5, 1.6, between(-0.2, 0.2), 'vehicle']), [x, 8, 240, 1, 2], [x, -8, 240, 1, 2]] })),
  'narrow-bridge': at((x, between) => ({ boxes: [[x, sign(between) * 1.8, 4.5, 2.4, 1.6, between(-0.1, 0.1), 'vehicle']], water: [[x, 104, 120, 200], [x, -104, 120, 200]] })),
  'wall-by-a-lake': at((x, between) => { const s = sign(between); return { boxes: [[x, -12 * s, 1, 36, 2]], water: [[x, 106 * s, 200, 200]] }; }),
  crowd: at((x, between) => ({ boxes: [[x, 0, 2, 5, 2], ...times(12, () => [x + between(-18, 12), sign(between) * between(4, 14), 0.5, 0.5, 1.8, 0, 'man'])] })),
  'on-a-corner': (between) => ({ corners: [[0, 0], [250, 0], [250 + between(-200, 400), sign(between) * 600]], boxes: [[250, 0, between(8, 16), between(8, 16), 3, between(0, 3)]], player: [300, 0] }),
  'before-a-bend': (between) => ({ corners: [[0, 0], [250, 0], [250, sign(between) * 600]], boxes: [[between(225, 240), 0, 1, 16, 2]], player: [300, 0] }),
  'leading-away': (between) => ({ corners: [[0, 0], [300, 0], [300, 80], [-300, 80], [-300, 160], [700, 160]], boxes: [[between(-100, 100), 80, 1, 18, 2]], player: [0, 120] }),
  'at-the-start': (between) => ({ boxes: [[between(5, 12), 0, 1, 12, 2]], player: [0, 30] }),
  'near-the-end': (between) => ({ boxes: [[between(900, 965), between(-2, 2), 1, between(8, 16), 2]], player: [950, 40] }),
  'bellied-at-a-wall': at((x, between) => ({ mishap: { x, kind: 'bellied' }, boxes: [[x + between(8, 16), 0, 1, 24, 2]] })),
  'creep-to-a-wall': at((x, between) => ({ creep: { x, speed: between(0.05, 0.4) }, boxes: [[x + between(15, 40), 0, 1, 16, 2]] })),
  'walled-off': at((x) => ({ boxes: [[x, 0, 1, 1200, 2]], player: undefined })),
  'walled-by-a-river': at((x, between) => ({ boxes: [[x, 0, 2, 11, 2]], water: [[x, 305, 30, 600], [x, -305, 30, 600]], player: [x + between(550, 700), 0] })),
};
