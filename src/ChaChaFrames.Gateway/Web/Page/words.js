// Values and times as people read them.

const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const seconds = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

export const clockTime = time => clock.format(time);
export const dayOf = time => day.format(time);
export const fullTime = time => `${day.format(time)}, ${seconds.format(time)}`;
export const count = number => number.toLocaleString('en');

export const notKnown = 'This is not known while the server is lost.';

/** The server measures ages, so a clock that is wrong or is set changes none. */
export function ago(milliseconds) {
  if (milliseconds === null) {
    return 'age unknown';
  }

  const age = milliseconds / 1000;
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([size]) => age >= size) ?? [1, 's'];
  return age < 2 ? 'just now' : `${Math.floor(age / size)} ${unit} ago`;
}

/** A switch that reports anything but 0 or 1 shows that number. */
export const valueText = (register, text) => (register.isSwitch && { 0: 'Off', 1: 'On' }[text]) || text;

export const withUnit = (register, text) => `${valueText(register, text)} ${register.unit ?? ''}`.trimEnd();

/** Right-to-left text inside a sentence would reorder what follows it. */
export const isolated = text => /[\u0590-\uFFFF]/.test(text) ? `\u2068${text}\u2069` : text;

export const rounded = (number, digits) => Number(number.toPrecision(digits));

/** A stored value with the digits that the node sent, and none from widening its 32 bits. */
export function exact(register, number) {
  const candidates = register.type === 'real' ? [6, 7, 8, 9].map(digits => rounded(number, digits)) : [];
  return candidates.find(candidate => Math.fround(candidate) === number) ?? number;
}

/** A mean to a hundredth of its range or better, and never outside that. */
export function meanIn(mean, low, high) {
  const digits = 2 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low)));
  return Math.min(high, Math.max(low, rounded(mean, Math.min(Math.max(digits, 3), 15))));
}
