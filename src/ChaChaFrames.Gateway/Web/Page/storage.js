// What the browser remembers. One that forbids storage remembers it until the page is closed.

const memory = new Map();

export function recall(name) {
  try {
    return memory.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, text) {
  try {
    localStorage.setItem(name, text);
  } catch {
    memory.set(name, text);
  }
}
