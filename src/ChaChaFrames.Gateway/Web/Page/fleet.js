import { element, fromTemplate, markPressed, onPress, setText, updateChildren } from './dom.js';
import { showPresence } from './presence.js';
import { ago, count, notKnown, valueText } from './words.js';

/** The list as it was left, for the way back from a device. */
export let fleetAddress = '#/';

/** The search, the filter and the page live in the address, so Back and bookmarks keep them. */
export function fleetView(root, query, moveTo) {
  document.title = 'Devices · chacha-frames';
  root.replaceChildren(fromTemplate('fleet'));
  const find = selector => root.querySelector(selector);
  const [search, filters, body] = [find('input'), find('.filters'), find('tbody')];
  let page = 1;
  let lastPage = 1;
  let columns;

  function change(name, value) {
    query.delete('page');
    query.delete(name);
    if (value) {
      query.set(name, value);
    }

    moveTo(fleetAddress = addressOf(query), name !== 'search');
  }

  function turnTo(wanted) {
    if (wanted >= 1 && wanted <= lastPage) {
      change('page', wanted);
    }
  }

  fleetAddress = addressOf(query);
  search.value = query.get('search') ?? '';
  search.addEventListener('input', () => change('search', search.value));
  onPress(filters, only => change('only', only));
  find('.previous').addEventListener('click', () => turnTo(page - 1));
  find('.next').addEventListener('click', () => turnTo(page + 1));

  function showColumns(registers) {
    // After a restart the devices file may be another.
    if (columns !== JSON.stringify(registers)) {
      columns = JSON.stringify(registers);
      const head = find('thead tr');
      head.replaceChildren(
        ...[...head.cells].slice(0, 2),
        ...registers.map(register => element('th', { scope: 'col', className: 'reading' }, register.name)));
      body.replaceChildren();
    }
  }

  // A filter is marked together with its rows, never over those of another.
  function showRows(devices, registers, ifNone) {
    markPressed(filters, query.get('only') ?? '');
    updateChildren(
      body,
      devices,
      device => device.number,
      device => createRow(device, registers),
      (row, device) => fillRow(row, device, registers));
    find('.empty').hidden = devices.length > 0;
    setText(find('.empty'), ifNone);
  }

  function showCounts(counts) {
    const all = counts && Object.values(counts).reduce((sum, next) => sum + next);
    for (const button of filters.children) {
      setText(button.firstElementChild, counts ? count(counts[button.value] ?? all) : '');
    }

    find('[value=unknown]').hidden = !counts?.unknown && query.get('only') !== 'unknown';
    filters.classList.toggle('has-silent', counts?.silent > 0);
  }

  function showPager({ matches, skipped, pageSize, devices }) {
    page = 1 + skipped / pageSize;
    lastPage = Math.ceil(matches / pageSize);
    find('.pager').hidden = lastPage <= 1;
    find('.previous').setAttribute('aria-disabled', page <= 1);
    find('.next').setAttribute('aria-disabled', page >= lastPage);
    setText(find('.range'), `${count(skipped + 1)}–${count(skipped + devices.length)} of ${count(matches)}`);
  }

  return {
    path: () => `devices?${query}`,
    show(fleet) {
      showColumns(fleet.registers);
      showRows(fleet.devices, fleet.registers, fleet.counts ? 'No device matches.' : notKnown);
      showCounts(fleet.counts);
      showPager(fleet);
    },
    showNothing() {
      showRows([], [], notKnown);
      showCounts(null);
      find('.pager').hidden = true;
    },
  };
}

const addressOf = query => query.size > 0 ? `#/?${query}` : '#/';

function createRow(device, registers) {
  const row = fromTemplate('fleet-row').firstElementChild;
  row.querySelector('a').href = `#/device/${device.number}`;
  setText(row.querySelector('.number'), `#${device.number}`);
  for (const register of registers) {
    const cell = fromTemplate('fleet-cell').firstElementChild;
    cell.dataset.label = register.name;
    row.append(cell);
  }

  return row;
}

function fillRow(row, device, registers) {
  row.dataset.state = device.presence;
  setText(row.querySelector('a'), device.id);
  showPresence(row.cells[1], device);
  registers.forEach((register, i) => {
    const cell = row.cells[2 + i];
    const value = device.values[register.id];
    cell.classList.toggle('current', device.presence === 'live' && value?.isOld === false);
    cell.classList.toggle('on', register.isSwitch && value?.text === '1');
    setText(cell.querySelector('bdi'), value ? valueText(register, value.text) : '–');
    setText(cell.querySelector('.unit'), (value && register.unit) || '');
    setText(cell.querySelector('time'), value?.isOld ? ago(value.age) : '');
  });
}
