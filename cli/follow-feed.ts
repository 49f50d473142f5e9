import { unescape as decoded } from 'node:querystring';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Feed, readFeed } from '../server/domain/exports/read-feed.ts';
import { UsageError } from './errors.ts';

const MAX_FRUITLESS_TRIES = 5;
const RETRY_MS = 200;

/** The judge no longer knows the token at which this reader stopped. */
class Restarted extends Error {}

/** Accepts a contest's address in place of its feed's. */
function requestFor(given: string): { url: URL; headers: Record<string, string> } {
  const url = URL.parse(given);
  if (!url) throw new UsageError('That is not an address. Give one such as https://example.org/ccs/contests/cup.');
  const login = Buffer.from(`${decoded(url.username)}:${decoded(url.password)}`);
  const headers: Record<string, string> = url.username ? { authorization: `Basic ${login.toString('base64')}` } : {};
  url.username = '';
  url.password = '';
  url.pathname = url.pathname.replace(/(\/contests\/[^/]+)\/?$/, '$1/event-feed');
  return { url, headers };
}

/** Yields the feed's lines until a keep-alive or the end of updates. Resumes if the connection is cut. */
async function* linesFrom(given: string): AsyncIterable<string> {
  const { url, headers } = requestFor(given);
  for (let tries = 0; tries < MAX_FRUITLESS_TRIES; await sleep(RETRY_MS * tries++)) {
    const asked = url.searchParams.get('since_token');
    const response = await fetch(url, { headers }).catch(() => null);
    if (response?.status === 400 && url.searchParams.has('since_token')) throw new Restarted();
    if (response && !response.ok)
      throw new UsageError(
        `${url.host} answered ${response.status}. Check that the address is like ${url.origin}/ccs/contests/NAME, and put user:password@ before the host if it needs a login.`,
      );
    if (!response?.body) continue;
    if (
      /^(text\/html|application\/json)/.test(response.headers.get('content-type') ?? '') &&
      !/feed/.test(url.pathname)
    )
      throw new UsageError(
        `That address is not an event feed. Give a contest's address in the API, such as ${url.origin}/ccs/contests/NAME.`,
      );
    const input = Readable.fromWeb(response.body as never);
    try {
      let lastToken: string | null | undefined;
      for await (const line of createInterface({ input })) {
        if (!line.trim()) return;
        const { token, data } = JSON.parse(line);
        yield line;
        if (data?.end_of_updates) return;
        if (token) url.searchParams.set('since_token', token);
        lastToken = token ?? null;
      }
      // A plain file has no tokens, or is sent whole again.
      if (lastToken === asked) return;
    } catch {
      // The connection was cut, perhaps within a line.
    } finally {
      input.on('error', () => {}).destroy();
      if (url.searchParams.get('since_token') !== asked) tries = 0;
    }
  }
  throw new UsageError(`No event feed can be read from ${url.host}. Check the address, and that the judge is running.`);
}

export function followFeed(address: string): Promise<Feed> {
  return readFeed(linesFrom(address)).catch((error: unknown) =>
    error instanceof Restarted ? followFeed(address) : Promise.reject(error),
  );
}
