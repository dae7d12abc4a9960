// The top of every view: whether what it shows is current, and the monitor's warnings.
import { element, setText, updateChildren } from './dom.js';
import { Refusal } from './server.js';
import { recall, remember } from './storage.js';
import { count, fullTime } from './words.js';

const byId = id => document.getElementById(id);
const dismissed = () => (recall('dismissed') ?? '').split('\n');

// Each loss is news. A risk that is reported again is still the one that was dismissed.
const keyOf = ({ time, text, isLoss }) => JSON.stringify(isLoss ? [time, text] : [text]);

export function showStatus({ isStuck, isConnected, trouble, broker, refused, warnings }) {
  document.body.classList.remove('stale');
  if (isStuck) {
    showLink('silent', 'Monitor stuck', `${trouble} No readings arrive until that ends.`);
  } else if (isConnected) {
    showLink('live', 'Broker connected', '');
  } else {
    showLink('silent', 'Broker down', trouble ? `${trouble} No readings arrive until it is back.` : '');
  }

  byId('broker').title = broker;
  setText(byId('refused-count'), refused ? count(refused) : '');
  const wanted = warnings.filter(warning => !dismissed().includes(keyOf(warning)));
  updateChildren(byId('warnings'), wanted, keyOf, createWarning);
}

/** The time is that of the last answer, if one came. */
export function showFailure(error, time) {
  document.body.classList.add('stale');
  if (error instanceof Refusal) {
    showLink('unknown', '', error.message);
  } else {
    const since = time ? ` Its last answer is from ${fullTime(time)}.` : '';
    showLink('silent', 'Server lost', `This page has lost the server, and keeps trying.${since}`);
  }
}

export function showLink(state, text, alarm) {
  byId('broker').dataset.state = state;
  setText(byId('broker'), text);
  setText(byId('alarm'), alarm);
}

function createWarning(warning) {
  const item = element('li', { className: 'notice' }, `${fullTime(warning.time)}: ${warning.text}`);
  item.append(element('button', { onclick: dismiss }, 'Dismiss'));
  return item;

  function dismiss() {
    remember('dismissed', [...dismissed(), keyOf(warning)].slice(-50).join('\n'));
    item.remove();
  }
}
