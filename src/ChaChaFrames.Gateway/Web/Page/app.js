// Chooses the view that the address names, and polls for it. A view is { path(), show(data), showNothing() }, where
// show may return true to be asked again sooner.
import { aged } from './aged.js';
import { showFailure, showLink, showStatus } from './banner.js';
import { fromTemplate, setText } from './dom.js';
import { deviceView } from './device.js';
import { fleetView } from './fleet.js';
import { forgetPlace, goToPlace, keepPlace } from './place.js';
import { refusalsView } from './refusals.js';
import { ask, hasToken, offerToken } from './server.js';

const root = document.getElementById('view');
let view;
let timer;
let last;

// The address of what is on the screen. The browser's own has already changed when it tells of a step.
let drawnAddress;

// Only the newest poll may draw: an older one can answer later, or be for a view that has gone.
let newestPoll = 0;

const address = () => location.hash || '#/';

function openView() {
  if (location.hash.startsWith('#token=')) {
    offerToken(new URLSearchParams(location.hash.slice(1)).get('token'));
    history.replaceState(null, '', '#/');
  }

  const [path, search] = location.hash.slice(1).split('?');
  const query = new URLSearchParams(search);
  const number = /^\/device\/(\d+)$/.exec(path)?.[1];
  const isRefusals = path === '/refused';
  document.getElementById('to-fleet').setAttribute('aria-current', !isRefusals);
  document.getElementById('to-refusals').setAttribute('aria-current', isRefusals);

  leaveAddress();
  if (number) {
    view = deviceView(root, number, poll);
  } else if (isRefusals) {
    view = refusalsView(root, query);
  } else {
    view = fleetView(root, query, moveTo);
  }

  poll();
}

function leaveAddress() {
  if (drawnAddress) {
    keepPlace(drawnAddress);
    drawnAddress = undefined;
  }
}

/** To the top of another state of the same view. Back undoes it only if it is a step of its own. */
function moveTo(next, isStep) {
  leaveAddress();
  forgetPlace(next);
  if (isStep && next !== address()) {
    history.pushState(null, '', next);
  } else {
    history.replaceState(null, '', next);
  }

  poll();
}

async function poll() {
  const thisPoll = ++newestPoll;
  const path = view.path();
  clearTimeout(timer);
  const answer = await ask(path).catch(error => ({ error }));
  if (thisPoll !== newestPoll) {
    return;
  }

  if (answer.error?.status === 401) {
    askForToken(answer.error.message);
    return;
  }

  let soon = false;
  if (answer.error) {
    showFailure(answer.error, last?.status.now);
    showWhatIsLeft(path);
  } else {
    last = { ...answer, path, received: performance.now() };
    showStatus(answer.status);
    soon = view.show(answer.view);
  }

  if (!drawnAddress) {
    drawnAddress = address();
    goToPlace(drawnAddress);
  }

  timer = setTimeout(poll, soon ? 200 : 1000);
}

function showWhatIsLeft(path) {
  if (last?.path === path) {
    view.show(aged(last.view, performance.now() - last.received));
  } else {
    view.showNothing();
  }
}

function askForToken(reason) {
  root.replaceChildren(fromTemplate('login'));
  showLink('unknown', '', '');
  setText(root.querySelector('.about'), reason);
  setText(root.querySelector('.request'), hasToken() ? 'The server refused the last token.' : '');
  root.querySelector('input').focus();
  root.querySelector('form').addEventListener('submit', event => {
    event.preventDefault();
    offerToken(root.querySelector('input').value);
    openView();
  });
}

addEventListener('hashchange', () => {
  openView();
  root.querySelector('h1').focus({ preventScroll: true });
});
openView();
