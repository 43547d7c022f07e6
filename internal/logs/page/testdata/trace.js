// Traces the page, down to the end of its map, as a plain SVG: a picture that is text, and needs no browser.
(() => {
  const origin = document.querySelector('.top').getBoundingClientRect();
  const [width, height] = [document.documentElement.clientWidth, Math.ceil(origin.bottom + 14)];
  const n = (x) => Math.round(x * 10) / 10;
  const place = (r) => `x="${n(r.x)}" y="${n(r.y)}" width="${n(r.width)}" height="${n(r.height)}"`;
  const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const paint = (name, colour, opacity = 1) => { // in the one form that every viewer reads
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour === 'none' ? 'transparent' : colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = canvas.getImageData(0, 0, 1, 1).data;
    return a ? `${name}="rgb(${r},${g},${b})"` + (a * opacity < 255 ? ` ${name}-opacity="${(a * opacity / 255).toFixed(2)}"` : '') : `${name}="none"`;
  };
  const font = (s) => `font-size="${parseFloat(s.fontSize)}" font-weight="${s.fontWeight}"`;
  const out = [];

  function box(e, s) {
    const fill = paint('fill', s.backgroundColor);
    const stroke = paint('stroke', parseFloat(s.borderLeftWidth) ? s.borderLeftColor : 'none');
    const r = e.getBoundingClientRect();
    if (fill + stroke !== 'fill="none"stroke="none"') {
      out.push(`<rect ${place(r)} rx="${n(Math.min(parseFloat(s.borderRadius), r.height / 2))}" ${fill} ${stroke}/>`);
    }
  }

  function words(node, s) {
    const lines = new Map();
    for (const word of node.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const r = range.getBoundingClientRect();
      const line = lines.get(r.bottom) ?? { x: r.x, y: r.bottom - r.height * 0.22, words: [] };
      lines.set(r.bottom, { ...line, end: r.right, words: [...line.words, word[0]] });
    }
    for (const l of lines.values()) {
      out.push(`<text x="${n(l.x)}" y="${n(l.y)}" textLength="${n(l.end - l.x)}" ${font(s)} ${paint('fill', s.color)}>${escape(l.words.join(' '))}</text>`);
    }
  }

  function map(svg) {
    out.push(`<svg ${place(svg.getBoundingClientRect())} viewBox="${svg.getAttribute('viewBox')}">`);
    for (const e of [document.querySelector('.roads'), ...svg.querySelectorAll('path, circle, :not(.narrow) > text')]) {
      const s = getComputedStyle(e);
      const names = /^(d|c?[xy]|r)$/;
      let shape = [...e.attributes].filter((a) => names.test(a.name)).map((a) => `${a.name}="${a.value}"`).join(' ');
      if (e.matches('.roads')) shape += ` transform="${svg.querySelector('use[transform]').getAttribute('transform')}" vector-effect="non-scaling-stroke"`;
      out.push(e.tagName === 'text'
        ? `<text ${shape} dy="${s.dominantBaseline === 'auto' ? 0 : 5}" text-anchor="${s.textAnchor}" ${font(s)} ${paint('fill', s.fill)}>${escape(e.textContent)}</text>`
        : `<${e.tagName} ${shape} ${paint('fill', s.fill, s.fillOpacity)} ${paint('stroke', s.stroke, s.strokeOpacity)} stroke-width="${parseFloat(s.strokeWidth)}" opacity="${s.opacity}"/>`);
    }
    out.push('</svg>');
  }

  (function trace(e) {
    if (!e.checkVisibility() || e.getBoundingClientRect().top > height - 14 || e.matches('.defs, input')) return;
    if (e.tagName === 'svg') return map(e);
    const s = getComputedStyle(e);
    box(e, s);
    for (const child of e.childNodes) child.nodeType === Node.TEXT_NODE ? words(child, s) : child.tagName && trace(child);
  })(document.body);

  const background = paint('fill', getComputedStyle(document.body).backgroundColor);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Verdana, 'DejaVu Sans', sans-serif">\n`
    + `<rect width="${width}" height="${height}" ${background}/>\n${out.join('\n')}\n</svg>\n`;
})();
