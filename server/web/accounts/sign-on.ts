import { queryWith } from '../../../common/format.ts';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { IdentityProvider } from '../../base/identity-provider.ts';
import { ProviderFault } from '../../base/provider-faults.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { CALLBACK_PATH, type SignOn } from '../../base/sign-on-settings.ts';
import { actOnIdentity } from '../../domain/accounts/identities.ts';
import { readCookie, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { signInAs } from './sessions.ts';

const COOKIE = 'linejudge_sign_on';
const FLOW_MS = 15 * 60_000;

const signOnOf = ({ settings }: App): SignOn => settings.signOn ?? notFound('page');
const providerOf = perApp((app) => new IdentityProvider(signOnOf(app), app.clock));

const REFUSALS: Record<ProviderFault['kind'], () => Refusal> = {
  unreachable: () =>
    new Refusal(
      503,
      'provider-down',
      say(
        'The identity provider cannot be reached just now. Try again soon. Staff can still sign in with their passwords.',
      ),
    ),
  declined: () => new Refusal(403, 'sign-on-refused', say('The identity provider did not sign you in. Try again.')),
  misconfigured: () =>
    new Refusal(
      503,
      'sign-on-misconfigured',
      say("Single sign-on is not set up correctly. Tell an admin, who will find the cause in the judge's log."),
    ),
};

/** The operator gets the provider's own words, and the visitor what they can do. */
function refuse(app: App, error: unknown): never {
  if (!(error instanceof ProviderFault)) throw error;
  app.log.warn({ reason: error.message }, 'Single sign-on failed');
  throw REFUSALS[error.kind]();
}

async function begin(call: AnyCall): Promise<void> {
  const { app, request, response } = call;
  const { host, origin } = new URL(signOnOf(app).callback);
  const next = queryText(request, 'next');
  // The cookie must be set where the provider sends the browser back to.
  if (request.host !== host && !queryText(request, 'here'))
    return response.redirect(303, `${origin}/sign-in/sso${queryWith({ next }, { here: 1 })}`);
  const { address, flow } = await providerOf(app)
    .begin()
    .catch((error: unknown) => refuse(app, error));
  setCookie(call, COOKIE, [flow.state, flow.nonce, flow.verifier, next].join(' '), FLOW_MS);
  response.redirect(303, address.href);
}

async function finish(call: AnyCall): Promise<void> {
  const { app, request } = call;
  const signOn = signOnOf(app);
  const [state, nonce = '', verifier = '', next = ''] = readCookie(request, COOKIE)?.split(' ') ?? [];
  if (!state || state !== queryText(request, 'state'))
    throw new Refusal(
      400,
      'sign-on-stale',
      say('This sign-in was not begun in this browser, or took too long. Sign in again.'),
    );
  setCookie(call, COOKIE, '', 0);
  const claims = await providerOf(app)
    .finish(new URL(request.originalUrl, signOn.callback), { state, nonce, verifier }, app.log)
    .catch((error: unknown) => refuse(app, error));
  await signInAs(call, next, (act) => actOnIdentity(app, signOn, claims, act));
}

export const signOnPages: Route[] = [
  { method: 'get', path: '/sign-in/sso', access: 'anyone', handle: begin },
  { method: 'get', path: CALLBACK_PATH, access: 'anyone', handle: finish },
];
