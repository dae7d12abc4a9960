import { setText } from './dom.js';
import { clockTime, dayOf, exact, fullTime, meanIn, rounded, valueText, withUnit } from './words.js';

const minute = 60_000;
const hour = 60 * minute;
const timeTicks = [1, 2, 5, 10, 15, 30].map(n => n * minute).concat([1, 2, 3, 6, 12, 24, 48, 96].map(n => n * hour));

// A young history is spread over the width, but over no fewer steps than this.
const fewestSteps = 10;

/** A line through each step's mean, over a band from its lowest reading to its highest. Gaps stay gaps. */
export function createChart(figure, register) {
  const [svg, caption, cursor] = ['svg', 'figcaption', '.cursor'].map(selector => figure.querySelector(selector));
  let points = [];
  let x;
  let y;
  let summary = '';
  let pointedTime;

  const amount = number => withUnit(register, number);

  function describePoint({ mean, low, high }) {
    if (low === high) {
      return amount(low);
    }

    return register.isSwitch ? 'switched' : `mean ${amount(meanIn(mean, low, high))}, ${low} to ${high}`;
  }

  function describeRange(low, high) {
    if (low === high) {
      return `${amount(low)} in every reading`;
    }

    return register.isSwitch ? 'Switched at least once' : `Between ${amount(low)} and ${amount(high)}`;
  }

  function pointAt(time) {
    pointedTime = time;
    const distance = point => Math.abs(point.time - time);
    const point = time && points.reduce((best, next) => distance(next) < distance(best) ? next : best, points[0]);
    cursor.setAttribute('visibility', point ? 'visible' : 'hidden');
    if (!point) {
      setText(caption, summary);
      return -1;
    }

    cursor.setAttribute('cx', x(point.time));
    cursor.setAttribute('cy', y(point.mean));
    setText(caption, `${fullTime(point.time)}: ${describePoint(point)}`);
    return points.indexOf(point);
  }

  function clear(message) {
    points = [];
    summary = message;
    figure.classList.add('blank');
    figure.setAttribute('aria-label', message);
    pointAt();
  }

  const follow = event => pointAt(x?.invert(event.clientX - svg.getBoundingClientRect().left));
  svg.addEventListener('pointerdown', follow);
  svg.addEventListener('pointermove', follow);

  // A finger leaves as soon as it lifts. Its point stays until something else is touched.
  svg.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && pointAt());
  figure.addEventListener('blur', () => pointAt());
  figure.addEventListener('keydown', ({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (move) {
      const index = pointAt(pointedTime);
      pointAt((index < 0 ? points.at(-1) : points[index + move] ?? points[index])?.time);
    }
  });

  return {
    fail: clear,
    show({ series, step, steps }, now, period) {
      if (!series[register.id]) {
        clear(`No readings in the last ${period}.`);
        return;
      }

      points = series[register.id].map(p => ({ ...p, low: exact(register, p.low), high: exact(register, p.high) }));
      figure.classList.remove('blank');
      const [low, high] = [Math.min(...points.map(p => p.low)), Math.max(...points.map(p => p.high))];
      const levels = register.isSwitch && low >= 0 && high <= 1 ? [0, 1] : roundLevels(low, high, register.type);
      const labels = levels.map(level => valueText(register, String(rounded(level, 12))));
      const { width, height } = svg.getBoundingClientRect();
      const left = 10 + 7 * Math.max(...labels.map(label => label.length));
      const start = Math.max(now - steps * step, Math.min(points[0].time, now - fewestSteps * step));
      x = scale(start, now, left, width - 6);
      y = scale(levels[0], levels.at(-1), height - 22, 8);

      svg.querySelector('.axes').replaceChildren(
        ...levels.flatMap((level, i) => [
          shape('line', { x1: left, x2: width, y1: y(level), y2: y(level) }),
          shape('text', { x: left - 8, y: y(level) + 4, 'text-anchor': 'end' }, labels[i]),
        ]),
        ...roundTimes(start, now, width / 70).filter(tick => x(tick.time) < width - 18).map(tick =>
          shape('text', { x: x(tick.time), y: height - 4, 'text-anchor': 'middle' }, tick.label)));

      const runs = unbrokenRuns(points, step);
      const through = (run, key) => run.map(point => `${x(point.time)},${y(point[key])}`).join('L');
      svg.querySelector('.line').setAttribute('d', runs.map(run => `M${through(run, 'mean')}`).join(''));
      svg.querySelector('.dots').setAttribute(
        'd', runs.filter(run => run.length === 1).map(run => `M${through(run, 'mean')}h0.01`).join(''));
      svg.querySelector('.band').setAttribute(
        'd', runs.map(run => `M${through(run, 'high')}L${through([...run].reverse(), 'low')}Z`).join(''));

      summary = describeRange(low, high);
      figure.setAttribute('aria-label', `${register.name} over the last ${period}. ${summary}.`);
      pointAt(pointedTime);
    },
  };
}

function scale(from, to, first, last) {
  const ratio = (last - first) / (to - from);
  return Object.assign(value => first + (value - from) * ratio, { invert: pixel => from + (pixel - first) / ratio });
}

/** Two to five round numbers that enclose the range. */
function roundLevels(low, high, type) {
  const rough = Math.max((high - low || Math.abs(high) / 10 || 3) / 3, type === 'integer' ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, i) => (first + i) * step);
}

/** Round in the browser's time zone, whose offset may change on the way. Every offset is in quarters of an hour. */
function roundTimes(start, end, most) {
  const step = timeTicks.find(size => (end - start) / size <= most) ?? timeTicks.at(-1);
  const stride = Math.min(step, 15 * minute);
  const ticks = [];
  for (let time = Math.ceil(start / stride) * stride; time <= end; time += stride) {
    if (stride === step || (time - new Date(time).getTimezoneOffset() * minute) % step === 0) {
      ticks.push({ time, label: step < 24 * hour ? clockTime(time) : dayOf(time) });
    }
  }

  return ticks;
}

/** A device that reports less often than once a step still gets a line: a gap is a pause well beyond its usual one. */
function unbrokenRuns(points, step) {
  const pauses = points.slice(1).map((point, i) => point.time - points[i].time);
  const usual = pauses.length < 3 ? step : [...pauses].sort((a, b) => a - b)[Math.floor(pauses.length / 2)];
  const runs = [[points[0]]];
  pauses.forEach((pause, i) => pause > 2 * usual ? runs.push([points[i + 1]]) : runs.at(-1).push(points[i + 1]));
  return runs;
}

function shape(tag, attributes, text = '') {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.textContent = text;
  return made;
}
