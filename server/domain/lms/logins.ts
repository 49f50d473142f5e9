// A launch from its first request to its end. It lives in memory, since a student only has to click again.

import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { say, type Text } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { newToken } from '../accounts/tokens.ts';
import { findPlatform, platformById, toolAddresses } from './platforms.ts';
import { type Launch, verifyLaunch } from './verify-launch.ts';

/** A teacher may have to sign in and choose within this time. */
export const LAUNCH_MS = 30 * 60_000;
const MAX_UNDER_WAY = 20_000;

export const loginFields = z.object({
  iss: z.string().max(500),
  client_id: z.string().max(200).optional(),
  login_hint: z.string().max(2000),
  lti_message_hint: z.string().max(8000).optional(),
  /** Set by our own page in the LMS's frame, when it opens a window. */
  frame: z.string().max(100).optional(),
});

interface Login {
  platformId: number;
  nonce: string;
  /** The secret in the cookie of the browser that began it. */
  browser: string;
  frame: string | undefined;
  beganAt: number;
}

export type ArrivedLaunch = Launch & Pick<Login, 'browser' | 'frame' | 'beganAt'>;

const underWayOf = perApp(() => ({
  logins: new LRUCache<string, Login>({ max: MAX_UNDER_WAY }),
  launches: new LRUCache<string, ArrivedLaunch>({ max: MAX_UNDER_WAY }),
}));

/** The operator gets the cause, and the visitor what they can do. */
export function refuseLaunch(app: App, reason: string, words?: Text): never {
  app.log.warn({ reason }, 'A launch from an LMS was refused');
  const otherwise = say(
    'This link could not be opened. Go back to your course, and open it again. If that fails, tell your teacher.',
  );
  throw new Refusal(403, 'launch-refused', words ?? otherwise);
}

/** Returns the address at the platform to send the browser to. */
export function beginLogin(app: App, origin: string, fields: z.output<typeof loginFields>, browser: string): string {
  const { iss, client_id, login_hint, lti_message_hint, frame } = fields;
  const platform =
    findPlatform(app, iss, client_id) ??
    refuseLaunch(app, `no one platform has the issuer ${iss} and the client id ${client_id}`);
  const state = newToken();
  const nonce = newToken();
  underWayOf(app).logins.set(state, { platformId: platform.id, nonce, browser, frame, beganAt: app.clock() });
  const url = new URL(platform.authUrl);
  const fixed = { scope: 'openid', response_type: 'id_token', response_mode: 'form_post', prompt: 'none' };
  const ours = { client_id: platform.clientId, redirect_uri: toolAddresses(origin).launch, state, nonce };
  for (const [name, value] of Object.entries({ ...fixed, ...ours, login_hint, lti_message_hint }))
    if (value !== undefined) url.searchParams.set(name, value);
  return url.href;
}

/** Takes the platform's reply, once. Returns a ticket for `launchOf`. */
export async function receiveLaunch(app: App, reply: Record<string, unknown>): Promise<string> {
  const { logins, launches } = underWayOf(app);
  const state = `${reply.state}`;
  const login = logins.get(state);
  logins.delete(state);
  if (!login || login.beganAt + LAUNCH_MS < app.clock())
    refuseLaunch(app, 'its state is unknown, expired or used already, as in a replay');
  if (typeof reply.id_token !== 'string')
    refuseLaunch(app, `it has no id_token. The LMS says: ${`${reply.error} ${reply.error_description}`.slice(0, 200)}`);
  const { platformId, nonce, ...browsers } = login;
  const launch = await verifyLaunch(app, platformById(app, platformId), reply.id_token, nonce).catch((error: Error) =>
    refuseLaunch(app, error.message),
  );
  const ticket = newToken();
  launches.set(ticket, { ...launch, ...browsers });
  return ticket;
}

/** Only the browser that began a launch may go on with it. Otherwise one person could sign another in as themselves. */
export function launchOf(app: App, ticket: string, browser: string | undefined): ArrivedLaunch {
  const launch = underWayOf(app).launches.get(ticket);
  if (!launch || launch.beganAt + LAUNCH_MS < app.clock()) refuseLaunch(app, 'it has expired, or is finished');
  if (launch.browser !== browser) refuseLaunch(app, 'it was begun in another browser, or cookies are blocked');
  return launch;
}

export function endLaunch(app: App, ticket: string): void {
  underWayOf(app).launches.delete(ticket);
}
