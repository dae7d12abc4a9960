import { setText } from './dom.js';
import { ago, count } from './words.js';

const names = { live: 'Live', silent: 'Silent', unheard: 'Never heard', unknown: 'Unknown' };

/** Fills the badge, the age and the link to refusals, which the list and a device's own view both have. */
export function showPresence(parent, { number, presence, heard, age, refused }, verb = '') {
  const [badge, time, link] = ['.badge', 'time', '.refused'].map(selector => parent.querySelector(selector));
  badge.dataset.state = presence;
  setText(badge, presence === 'unheard' && refused ? 'Only refused' : names[presence]);
  const when = age === null ? ago(age) : verb + ago(age);
  setText(time, heard ? when : '');
  link.hidden = !refused;
  link.href = `#/refused?device=${number}`;
  setText(link, `${count(refused)} refused`);
}
