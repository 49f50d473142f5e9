import { setTimeout as sleep } from 'node:timers/promises';
import { Declined, UsageError } from '../errors.ts';
import type { Login } from './saved-login.ts';

const MAX_WAITS = 10;

/** The password is right, and the account has a second factor. */
export class CodeRequired extends Declined {}

/** Calls the API, waiting where the judge asks for that. `body` is a function, since a stream cannot be sent twice. */
export async function call(
  { url, token }: Login,
  method: string,
  path: string,
  body?: () => RequestInit,
): Promise<Response> {
  for (let waits = 0; ; waits++) {
    const init = body?.() ?? {};
    const headers = { ...init.headers, authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/api/v1${path}`, { ...init, method, headers, redirect: 'error' }).catch(
      (error: Error) => {
        const cause = (error.cause as Error | undefined)?.message ?? error.message;
        throw new UsageError(`${url} cannot be reached (${cause}). Check the address, and that the judge is running.`);
      },
    );
    if (response.ok) return response;
    const { error } = (await response.json().catch(() => ({}))) as { error?: { code: string; message: string } };
    if (!error)
      throw new UsageError(
        `${url} answered ${response.status}, and does not look like a Linejudge. Check the address.`,
      );
    if (error.code === 'not-signed-in')
      throw new UsageError(`The token is not valid, or was revoked. Run: linejudge login ${url}`);
    if (error.code === 'otp-required') throw new CodeRequired(error.message);
    const seconds = Number(response.headers.get('retry-after'));
    if (!seconds || waits === MAX_WAITS) throw new (response.status === 404 ? UsageError : Declined)(error.message);
    console.error(`${error.message} Waiting…`);
    await sleep(seconds * 1000);
  }
}

export async function get<Reply>(login: Login, path: string): Promise<Reply> {
  return (await call(login, 'GET', path)).json() as Promise<Reply>;
}
