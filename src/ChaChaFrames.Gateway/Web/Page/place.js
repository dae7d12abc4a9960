// Where each list was scrolled to. The browser cannot restore that itself, since a list is filled after it opens.

const places = new Map();
const sheet = () => document.querySelector('.sheet');

history.scrollRestoration = 'manual';

export function keepPlace(address) {
  if (sheet()) {
    places.set(address, { page: scrollY, top: sheet().scrollTop, left: sheet().scrollLeft });
  }
}

export const forgetPlace = address => places.delete(address);

/** To the top, unless a place was kept. */
export function goToPlace(address) {
  const { page = 0, top = 0, left = 0 } = places.get(address) ?? {};
  sheet()?.scrollTo(left, top);
  scrollTo(0, page);
}
