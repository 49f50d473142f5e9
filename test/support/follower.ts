import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

/** Reads a live feed from a token until it has caught up, or is cut off after `most` events. */
export async function readLive(url, { token, authorization, most = Number.POSITIVE_INFINITY } = {}) {
  const response = await fetch(`${url}/event-feed${token ? `?since_token=${token}` : ''}`, {
    headers: authorization ? { authorization } : {},
  });
  const [input, events] = [Readable.fromWeb(response.body), []];
  for await (const line of createInterface({ input })) {
    if (!line || !response.ok || events.length >= most) break;
    events.push(JSON.parse(line));
  }
  input.on('error', () => {}).destroy();
  return { status: response.status, events };
}
