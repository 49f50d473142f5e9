// The addresses that an LMS knows: registering, the two steps of a launch, and our keys.

import type { Request } from 'express';
import { say } from '../../../common/words/say.ts';
import { publicKeys } from '../../base/lti/tool-keys.ts';
import { newToken } from '../../domain/accounts/tokens.ts';
import { beginLogin, LAUNCH_MS, loginFields, receiveLaunch, refuseLaunch } from '../../domain/lms/logins.ts';
import { registerPlatform } from '../../domain/lms/registration.ts';
import { readCookie, setCookie } from '../http/caller.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { siteAddress } from '../http/site-address.ts';
import { inFrame, outcomesOf, sendChoice, sendFramePage } from './frame-page.ts';

export const LAUNCH_COOKIE = 'linejudge_launch';

/** Browsers say so only over TLS and to localhost. For the others, the page's script finds out. */
function mayBeFramed({ headers }: Request): boolean {
  const destination = headers['sec-fetch-dest'];
  return destination ? /frame$/.test(destination) : /^Mozilla/.test(headers['user-agent'] ?? '');
}

/** The site cannot be framed, and a frame may get no cookies. So a framed launch begins again in a window. */
function login(call: AnyCall): void {
  const { app, request, response } = call;
  const { data: fields } = loginFields.safeParse(request.method === 'GET' ? request.query : request.body);
  if (!fields) refuseLaunch(app, 'its login has no iss or login_hint');
  if (fields.frame === undefined && mayBeFramed(request)) {
    const frame = newToken();
    const href = `${siteAddress(call)}/lti/login?${new URLSearchParams({ ...(fields as Record<string, string>), frame })}`;
    sendFramePage(call, {
      message: say('This opens in a window of its own.'),
      window: { href, watch: `/lti/frames/${frame}` },
    });
    return;
  }
  // Launches in several tabs share the cookie.
  const browser = readCookie(request, LAUNCH_COOKIE)?.slice(0, 100) || newToken();
  const address = beginLogin(app, siteAddress(call), fields, browser);
  setCookie(call, LAUNCH_COOKIE, browser, LAUNCH_MS);
  response.redirect(303, address);
}

/** A browser sends no cookie of ours with another site's form, but does with the redirect after it. */
async function launch({ app, request, response }: AnyCall): Promise<void> {
  response.redirect(303, `/lti/launches/${await receiveLaunch(app, request.body)}`);
}

function showOutcome(call: AnyCall): void {
  const outcome = outcomesOf(call.app).get(call.param('frame'));
  if (outcome?.reply) sendChoice(call, outcome.reply);
  else call.response.status(outcome ? 204 : 202).end();
}

async function register(call: AnyCall): Promise<void> {
  await registerPlatform(call.app, siteAddress(call), call.request.query);
  sendFramePage(call, { message: 'The judge is registered. Now activate it in the list of tools.', closes: true });
}

const open = { access: 'anyone', isOpenBeforeEnrolling: true } as const;
const posted = { ...open, method: 'post', isCrossSite: true } as const;

export const ltiRoutes: Route[] = [
  { ...open, method: 'get', path: '/lti/register', handle: inFrame(register) },
  { ...open, method: 'get', path: '/lti/login', handle: inFrame(login) },
  { ...posted, path: '/lti/login', handle: inFrame(login) },
  { ...posted, path: '/lti/launch', handle: inFrame(launch) },
  { ...open, method: 'get', path: '/lti/frames/:frame', handle: showOutcome },
  {
    ...open,
    method: 'get',
    path: '/lti/keys',
    priority: 'first',
    handle: async ({ app, response }: AnyCall) => void response.json(await publicKeys(app)),
  },
];
