import { fromTemplate, setText, updateChildren } from './dom.js';
import { ago, count, fullTime, notKnown } from './words.js';

/** One row for each sender and reason, of all senders or of the one in the query. */
export function refusalsView(root, query) {
  document.title = 'Refused frames · chacha-frames';
  root.replaceChildren(fromTemplate('refusals'));
  const find = selector => root.querySelector(selector);
  if (query.has('device')) {
    setText(find('h1'), `Refused frames of device ${query.get('device')}`);
  }

  function showGroups(groups, ifNone) {
    const createRow = () => fromTemplate('refusal-row').firstElementChild;
    updateChildren(find('tbody'), groups, ({ group }) => group, createRow, fillRow);
    find('.empty').hidden = groups.length > 0;
    setText(find('.empty'), ifNone);
  }

  return {
    path: () => `refusals?${query}`,
    show: groups => showGroups(groups, 'No frame has been refused since the monitor started.'),
    showNothing: () => showGroups([], notKnown),
  };
}

function fillRow(row, group) {
  const find = selector => row.querySelector(selector);
  find('a').hidden = !group.id;
  find('a').href = `#/device/${group.number}`;
  setText(find('a'), group.id ?? '');
  setText(find('.number'), group.number === null ? 'No number' : `#${group.number}`);
  setText(find('.times'), `${count(group.count)} ×`);
  setText(find('time'), `last ${ago(group.age)}`);
  find('time').title = fullTime(group.time);
  setText(find('.reason'), group.reason);
  setText(find('.remedy'), group.remedy);
  setText(find('code'), group.command ?? '');
}
