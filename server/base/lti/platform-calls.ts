// The judge's requests to an LMS, each within limits of time and size.

import { z } from 'zod';
import { version } from '../../../common/package-root.ts';
import { isLoopback } from '../addresses.ts';

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_QUOTED = 200;

function isSafe(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname)));
}

/** Keys and marks cross a network only encrypted. */
export const platformUrl = z.string().trim().max(2000).refine(isSafe, 'Use a whole address that starts with https://.');

/** `status` is 0 where no reply came. */
export class PlatformFault extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

async function readReply({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error('its reply is larger than 256 KiB');
    chunks.push(chunk);
  }
  return `${Buffer.concat(chunks)}`;
}

/** Returns the reply's text. A redirect is not followed, as it could lead anywhere. */
export async function callPlatform(
  url: string,
  headers: Record<string, string> = {},
  body: string | URLSearchParams | null = null,
): Promise<string> {
  const { host } = new URL(url);
  const request: RequestInit = {
    method: body === null ? 'GET' : 'POST',
    // Canvas refuses a request that has no User-Agent.
    headers: { 'User-Agent': `Linejudge/${version}`, ...headers },
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const unreachable = ({ cause, message }: Error): never => {
    throw new PlatformFault(`${host} cannot be reached: ${(cause as Error | undefined)?.message ?? message}`);
  };
  const response = await fetch(url, request).catch(unreachable);
  const text = await readReply(response).catch(unreachable);
  if (response.ok) return text;
  // Moodle gives its reason in the status line.
  const reason = `${response.statusText} ${text.startsWith('<') ? '' : text}`.replace(/\s+/g, ' ').trim();
  const retryAfterMs = 1000 * (Number(response.headers.get('retry-after')) || 0);
  const message = `${host} answered ${response.status} ${reason.slice(0, MAX_QUOTED).toWellFormed()}`;
  throw new PlatformFault(message, response.status, retryAfterMs);
}

export async function askPlatform<Schema extends z.ZodType>(
  schema: Schema,
  ...[url, headers, body]: Parameters<typeof callPlatform>
): Promise<z.output<Schema>> {
  const text = await callPlatform(url, { Accept: 'application/json', ...headers }, body);
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const fault = error instanceof z.ZodError ? `has no valid ${error.issues[0]?.path.join('.')}` : 'is not JSON';
    throw new PlatformFault(`The reply of ${new URL(url).host} ${fault}`);
  }
}
