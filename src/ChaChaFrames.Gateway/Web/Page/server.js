import { recall, remember } from './storage.js';

const patience = 4000;

/** The server answered, and said no. Any other error means that it is not known what the server did. */
export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

// A token from a link or the form. It replaces the kept one only when the server has taken it.
let offered;

export const hasToken = () => Boolean(offered ?? recall('token'));

export function offerToken(text) {
  // A header cannot carry other characters, and no token has them.
  offered = text.trim().replace(/[^!-~]/g, '?');
}

/** Gives { view, status }. With a body it is a POST, which is never repeated unless its token was refused. */
export async function ask(path, body) {
  const token = offered ?? recall('token') ?? '';
  const response = await fetch(`api/${path}`, {
    method: body ? 'POST' : 'GET',
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(patience),
  });
  if (token === offered && response.ok) {
    remember('token', token);
    offered = undefined;
  } else if (token === offered && response.status === 401 && recall('token')) {
    offered = undefined;
    return ask(path, body);
  }

  if (response.status > 500) {
    throw new Error('A proxy could not reach the server.');
  }

  if (!response.ok) {
    throw new Refusal(response.status, await response.text());
  }

  return response.json();
}
