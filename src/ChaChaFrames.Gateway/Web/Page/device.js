import { fromTemplate, markPressed, onPress, setText } from './dom.js';
import { fleetAddress } from './fleet.js';
import { showPresence } from './presence.js';
import { registerCard } from './register.js';
import { ask, Refusal } from './server.js';
import { fullTime, notKnown } from './words.js';

const chartInterval = 3000;
let period = 'hour';

export function deviceView(root, number, refresh) {
  root.replaceChildren(fromTemplate('device'));
  const find = selector => root.querySelector(selector);
  const periods = find('.periods');
  let cards = [];
  let layout;
  let chartsDrawn = -Infinity;
  let drawnPeriod;

  find('.back').href = fleetAddress;
  setText(find('h1'), `Device ${number}`);
  onPress(periods, chosen => {
    period = chosen;
    drawCharts();
  });

  async function drawCharts() {
    chartsDrawn = performance.now();
    const wanted = period;
    const answer = await ask(`devices/${number}/history/${wanted}`).catch(error => ({ error }));
    if (wanted !== period) {
      return;
    }

    // A period is marked together with its charts, never over those of another.
    markPressed(periods, wanted);
    if (!answer.error) {
      cards.forEach(card => card.chart?.show(answer.view, answer.status.now, wanted));
    } else if (answer.error instanceof Refusal) {
      cards.forEach(card => card.chart?.fail(answer.error.message));
    } else if (wanted !== drawnPeriod) {
      cards.forEach(card => card.chart?.fail(notKnown));
    }

    drawnPeriod = wanted;
  }

  function createCards(registers) {
    const send = (register, value) => ask(`devices/${number}/registers/${register.id}`, { value }).finally(
      () => periods.isConnected && refresh());
    cards = registers.map(register => registerCard(register, value => send(register, value)));
    const nodes = writable => cards.filter((_, i) => registers[i].isWritable === writable).map(card => card.node);
    find('.writable').replaceChildren(...nodes(true));
    find('.read-only').replaceChildren(...nodes(false));
    chartsDrawn = -Infinity;
  }

  return {
    path: () => `devices/${number}`,
    showNothing() {},
    show({ registers, device, requests, unanswered, isAged }) {
      // After a restart the devices file may be another.
      if (layout !== JSON.stringify(registers)) {
        layout = JSON.stringify(registers);
        createCards(registers);
      }

      document.title = `${device.id} · chacha-frames`;
      setText(find('h1'), device.id);
      showPresence(find('.about'), device, 'heard ');
      setText(find('.about .number'), `#${device.number}`);
      setText(find('.notice'), caveatOf(device));
      find('.notice').hidden = !caveatOf(device);
      root.querySelectorAll('.cards').forEach(group => group.classList.toggle('live', device.presence === 'live'));

      registers.forEach(({ id }, i) => {
        const earlier = unanswered.filter(write => write.register === id);
        cards[i].show(device.values[id], requests[id], earlier, !isAged);
      });
      if (performance.now() - chartsDrawn > chartInterval) {
        drawCharts();
      }

      return Object.values(requests).some(request => request.state === 'pending');
    },
  };
}

function caveatOf({ presence, heard, age }) {
  const last = 'These are the last values that it reported.';
  if (presence === 'silent') {
    return `Nothing has arrived since ${fullTime(heard)}. ${last}`;
  }

  if (presence !== 'unknown' || !heard) {
    return '';
  }

  const why = age === null ? ', since its last frame may have waited long at the broker' : '';
  return `It is not known whether this device is still there${why}. ${last}`;
}
