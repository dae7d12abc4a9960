// Text from devices and their file enters the page only as text nodes and attribute values, never as markup.

export const fromTemplate = id => document.getElementById(id).content.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, which keeps a selection and does not make a screen reader repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/** Gives each item one child, in order. One that stays is left in place, and keeps focus, selection and a click. */
export function updateChildren(parent, items, keyOf, create, fill = () => {}) {
  const keys = items.map(item => String(keyOf(item)));
  const old = new Map([...parent.children].map(child => [child.dataset.key, child]));
  [...old].filter(([key]) => !keys.includes(key)).forEach(([, child]) => child.remove());
  items.forEach((item, i) => {
    const child = old.get(keys[i]) ?? create(item);
    child.dataset.key = keys[i];
    if (parent.children[i] !== child) {
      parent.insertBefore(child, parent.children[i] ?? null);
    }

    fill(child, item);
  });
}

export function markPressed(group, value) {
  for (const button of group.querySelectorAll('button')) {
    button.setAttribute('aria-pressed', button.value === value);
  }
}

export function onPress(group, pressed) {
  for (const button of group.querySelectorAll('button')) {
    button.addEventListener('click', () => pressed(button.value));
  }
}
