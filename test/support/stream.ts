import { onTestFinished } from 'vitest';

/**
 * Opens a page's event stream as `client`. The returned list grows as events arrive; the clock's ticks are left out.
 * Its `hasEnded` turns true when the server ends the stream.
 */
export async function watch(client, path) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetch(client.url + path, {
    headers: client.cookie ? { cookie: client.cookie } : {},
    signal: stop.signal,
  });
  const events = [];
  (async () => {
    let rest = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const frames = (rest + text).split('\n\n');
      rest = frames.pop();
      for (const frame of frames) {
        const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(frame);
        if (name !== 'time') events.push({ name, data: JSON.parse(data) });
      }
    }
  })()
    .catch(() => {})
    .then(() => Object.defineProperty(events, 'hasEnded', { value: true }));
  return events;
}
