import { lostRequest } from './aged.js';
import { createChart } from './chart.js';
import { element, fromTemplate, markPressed, onPress, setText, updateChildren } from './dom.js';
import { Refusal } from './server.js';
import { ago, fullTime, isolated, valueText, withUnit } from './words.js';

/**
 * One register of a device. Its value and its switch are set only in show, from what the node reported. Pressing a
 * button changes neither.
 */
export function registerCard(register, send) {
  const node = fromTemplate('register').firstElementChild;
  const find = selector => node.querySelector(selector);
  const [toggle, form, field, status] = [find('.switch'), find('form'), find('input'), find('.request')];
  let lastRequest;

  // What only this browser knows: a request on its way to the server, or one that the server did not take.
  let own;

  // An empty text is a value too, and would erase the node's.
  let isEdited = false;

  node.dataset.register = register.name;
  setText(find('h2'), register.name);
  find('.read').setAttribute('aria-label', `Read ${register.name}`);
  toggle.setAttribute('aria-label', `Switch ${register.name}`);
  field.setAttribute('aria-label', `New value of ${register.name}`);
  field.required = register.type !== 'string';
  toggle.hidden = !(register.isWritable && register.isSwitch);
  form.hidden = !register.isWritable || register.isSwitch;
  find('figure').hidden = register.type === 'string';
  find('.value').classList.toggle('string', register.type === 'string');

  onPress(toggle, request);
  find('.read').addEventListener('click', () => request(null));
  field.addEventListener('input', () => isEdited = true);
  form.addEventListener('submit', event => {
    event.preventDefault();
    if (field.value === '' && !isEdited) {
      own = { state: 'notSent', failure: 'Type the new value first.', before: lastRequest?.time };
      showRequest();
      return;
    }

    isEdited = false;
    request(field.value);
  });

  async function request(value) {
    if (status.dataset.state === 'pending') {
      return;
    }

    const before = lastRequest?.time;
    own = { state: 'pending', asked: value, before };
    showRequest();
    try {
      lastRequest = (await send(value)).view.requests[register.id];
      own = undefined;
    } catch (error) {
      own = error instanceof Refusal
        ? { state: 'notSent', failure: error.message, before }
        : { ...lostRequest(value), before };
    }

    showRequest();
  }

  function showRequest() {
    const shown = own ?? (lastRequest?.isOutdated ? undefined : lastRequest);
    status.dataset.state = shown?.state ?? '';
    setText(status, shown ? describe(register, shown) : '');

    // Not `disabled`, which would drop the keyboard's focus.
    for (const button of node.querySelectorAll('button')) {
      button.setAttribute('aria-disabled', shown?.state === 'pending');
    }
  }

  return {
    node,
    chart: register.type === 'string' ? null : createChart(find('figure'), register),
    show(value, request, earlier, isFromServer) {
      find('.value').classList.toggle('unknown', !value);
      setText(find('.text'), value ? valueText(register, value.text) : 'Not reported');
      setText(find('.unit'), (value && register.unit) || '');
      node.classList.toggle('old', Boolean(value?.isOld));
      setText(find('time'), value ? ago(value.age) : '');
      markPressed(toggle, value?.text);
      // The server knows of a write before it leaves, so once it answers again it knows best.
      const isSuperseded = (request && request.time !== own?.before) || own?.state === 'unanswered';
      if (isFromServer && isSuperseded) {
        own = undefined;
      }

      lastRequest = request;
      showRequest();

      // The browser's own word on a request hides the server's last, but not its warning.
      const isHidden = own && request?.state === 'unanswered' && request.asked !== null && !request.isOutdated;
      const writes = isHidden ? [...earlier, request] : earlier;
      updateChildren(find('.earlier'), writes, write => `${write.time} ${write.asked}`, write =>
        element('p', { className: 'warning' }, describe(register, { ...write, state: 'unanswered' })));
    },
  };
}

function describe(register, { state, asked, answer, failure, time, isWaiting }) {
  const amount = text => isolated(withUnit(register, text));
  const what = asked === null ? 'read' : `set to ${amount(asked)}`;
  const when = time ? ` (${fullTime(time)})` : '';
  switch (state) {
    case 'pending':
      return isWaiting ? `Waiting: ${what}, after the earlier requests to this device.` : `Pending: ${what}…`;
    case 'confirmed':
      return asked === null || asked === answer
        ? `Confirmed: ${amount(answer)}${when}`
        : `Confirmed as ${amount(answer)}, not ${amount(asked)}${when}`;
    case 'refused':
      return `Refused by the device: ${what}${when}`;
    case 'unanswered':
      return `No answer: ${what}${when}. ${asked === null ? '' : 'It may still take effect. '}${failure ?? ''}`.trim();
    default:
      return `Not sent${when}. ${failure}`;
  }
}
