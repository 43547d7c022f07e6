// Lists what a reader cannot see whole: text that is cut or runs out of its card or picture, and map labels that cover each other.
(() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() && e.getBoundingClientRect().width > 0);
  const faults = [];
  const note = (bad, what, e) => bad && faults.push(`${what}: ${e.textContent.trim().slice(0, 40) || e.tagName}`);
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;

  note(document.documentElement.scrollWidth > innerWidth, 'the page scrolls sideways', document.querySelector('.brand'));
  for (const e of shown('header *, main *')) {
    if (e instanceof SVGElement) continue;
    note(getComputedStyle(e).overflowX !== 'visible' && (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1), 'cut off', e);
    const card = e.parentElement.closest('.card');
    note(card && sticksOut(e.getBoundingClientRect(), card.getBoundingClientRect()), 'outside its card', e);
  }
  for (const figure of shown('.figure b')) note(figure.scrollWidth > figure.clientWidth, 'too wide', figure);

  const canvas = document.createElement('canvas').getContext('2d');
  for (const input of shown('input[placeholder]')) {
    const style = getComputedStyle(input);
    canvas.font = style.font;
    const clearButton = 16;
    const room = input.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - clearButton;
    note(canvas.measureText(input.placeholder).width > room, 'the placeholder is cut off', input);
  }

  for (const text of shown('svg text')) {
    const [inner, outer] = [text.getBoundingClientRect(), text.ownerSVGElement.getBoundingClientRect()];
    note(sticksOut(inner, outer) || inner.top < outer.top || inner.bottom > outer.bottom, 'outside its picture', text);
  }
  const labels = shown('.wide text, .narrow text, .spot text, text.km, .picture > text');
  labels.forEach((label, i) => {
    const a = label.getBoundingClientRect();
    const covers = (b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    note(labels.slice(0, i).some((other) => covers(other.getBoundingClientRect())), 'covers another label', label);
  });
  return faults;
})();
