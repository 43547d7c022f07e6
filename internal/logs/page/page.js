// The page reads whole without this script, which adds the filter and the choice of mission.
'use strict';

const filter = /** @type {HTMLInputElement | null} */ (document.getElementById('filter'));
const mission = /** @type {HTMLSelectElement | null} */ (document.getElementById('mission'));

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Shows the episodes that match the filter, and the lanes, tracks, marks and trouble spots that go with them. @returns {void} */
function applyFilter() {
  const wanted = (filter?.value ?? '').trim().toLowerCase();
  /** @param {HTMLElement} element @returns {boolean} */
  const matches = (element) => (element.dataset.keys ?? '').toLowerCase().includes(wanted);
  const teams = new Set(), spots = new Set();
  for (const episode of all('article:not([hidden]) details[data-keys]')) {
    episode.hidden = !matches(episode);
    if (episode.hidden) continue;
    teams.add(episode.dataset.team);
    spots.add(episode.dataset.spot);
  }
  for (const bar of all('.bar')) {
    bar.classList.toggle('faded', Boolean(document.getElementById((bar.getAttribute('href') ?? '').slice(1))?.hidden));
  }
  for (const element of all('.lane, .track, path.mark, g.spot, .spots tr[data-keys]')) {
    const [name] = (element.dataset.keys ?? '').split('\n');
    const shown = matches(element) || teams.has(name) || spots.has(name);
    if (element instanceof SVGElement) element.classList.toggle('faded', !shown);
    else element.hidden = !shown;
  }
  document.body.classList.toggle('filtered', wanted !== '');
}

/** @returns {void} */
function showMission() {
  for (const article of all('article[id]')) article.hidden = mission !== null && article.id !== mission.value;
  applyFilter();
}

/** Opens the episode that a link names, in whichever mission it is. @param {string} hash @returns {void} */
function reveal(hash) {
  const episode = document.getElementById(hash.slice(1));
  if (!(episode instanceof HTMLDetailsElement)) return;
  if (mission) mission.value = episode.closest('article')?.id ?? mission.value;
  if (filter && episode.hidden) filter.value = '';
  showMission();
  episode.open = true;
  episode.scrollIntoView();
}

document.addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  const pick = target.closest('[data-pick]')?.getAttribute('data-pick');
  if (pick && filter) {
    filter.value = filter.value === pick ? '' : pick;
    applyFilter();
  }
  reveal(target.closest('a[href^="#"]')?.getAttribute('href') ?? '');
});
filter?.addEventListener('input', applyFilter);
mission?.addEventListener('change', showMission);
showMission();
reveal(location.hash);
