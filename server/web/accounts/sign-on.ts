import type { Configuration } from 'openid-client';
import { queryWith } from '../../../common/format.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import type { SignOn } from '../../base/sign-on-settings.ts';
import type { Claims } from '../../domain/accounts/identities.ts';
import { actOnIdentity } from '../../domain/accounts/identities.ts';
import { readCookie, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { signInAs } from './pages.ts';

const CALLBACK = '/sign-in/sso/callback';
const COOKIE = 'linejudge_sign_on';
const FLOW_MS = 15 * 60_000;
const TIMEOUT_SECONDS = 8;

const library = (): Promise<typeof import('openid-client')> => import('openid-client');
const signOnOf = ({ settings }: App): SignOn => settings.signOn ?? notFound('page');

function unreachable(app: App, error: unknown): Refusal {
  app.log.warn({ reason: String(error) }, 'The identity provider did not answer as it should');
  return new Refusal(
    503,
    'provider-down',
    say(
      'The identity provider cannot be reached just now. Try again soon. Staff can still sign in with their passwords.',
    ),
  );
}

/** Those who sign in within a few seconds share one look, which also tells that the provider is up. */
const lookOf = perApp((): { until: number; configuration: Promise<Configuration> | null } => ({
  until: 0,
  configuration: null,
}));

async function configurationOf(app: App): Promise<Configuration> {
  const [{ issuer, clientId, clientSecret }, look, oidc] = [signOnOf(app), lookOf(app), await library()];
  if (!look.configuration || app.clock() >= look.until) {
    const options = {
      timeout: TIMEOUT_SECONDS,
      execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
    };
    // Every provider must take the secret this way.
    const authentication = clientSecret ? oidc.ClientSecretBasic(clientSecret) : oidc.None();
    look.configuration = oidc.discovery(issuer, clientId, undefined, authentication, options);
    look.until = app.clock() + 2000;
  }
  return look.configuration.catch((error: unknown) => Promise.reject(unreachable(app, error)));
}

async function begin(call: AnyCall): Promise<void> {
  const { app, request, response } = call;
  const [{ scopes }, site] = [signOnOf(app), app.settings.publicAddress as string];
  // The cookie must be set where the provider sends the browser back to.
  if (request.host !== new URL(site).host && !queryText(request, 'here'))
    return response.redirect(303, `${site}/sign-in/sso${queryWith({ next: queryText(request, 'next') }, { here: 1 })}`);
  const [configuration, oidc] = await Promise.all([configurationOf(app), library()]);
  const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
  setCookie(call, COOKIE, [state, nonce, verifier, queryText(request, 'next')].join(' '), FLOW_MS);
  const challenge = { code_challenge: await oidc.calculatePKCECodeChallenge(verifier), code_challenge_method: 'S256' };
  const parameters = { redirect_uri: site + CALLBACK, scope: scopes, state, nonce, ...challenge };
  response.redirect(303, oidc.buildAuthorizationUrl(configuration, parameters).href);
}

async function finish(call: AnyCall): Promise<void> {
  const { app, request } = call;
  const signOn = signOnOf(app);
  const [expectedState, expectedNonce = '', pkceCodeVerifier = '', next = ''] =
    readCookie(request, COOKIE)?.split(' ') ?? [];
  if (!expectedState || expectedState !== queryText(request, 'state'))
    throw new Refusal(
      400,
      'sign-on-stale',
      say('This sign-in was not begun in this browser, or took too long. Sign in again.'),
    );
  setCookie(call, COOKIE, '', 0);
  const [configuration, oidc] = await Promise.all([configurationOf(app), library()]);
  const claims = await (async (): Promise<Claims> => {
    const address = new URL(request.originalUrl, app.settings.publicAddress as string);
    const tokens = await oidc.authorizationCodeGrant(configuration, address, {
      expectedState,
      expectedNonce,
      pkceCodeVerifier,
    });
    const signed = tokens.claims() as Claims;
    const more = configuration.serverMetadata().userinfo_endpoint
      ? await oidc.fetchUserInfo(configuration, tokens.access_token, signed.sub)
      : {};
    return { ...more, ...signed };
  })().catch((error: unknown) => {
    const isRefusal = error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError;
    throw isRefusal
      ? new Refusal(403, 'sign-on-refused', say('The identity provider did not sign you in. Try again.'))
      : unreachable(app, error);
  });
  await signInAs(call, next, (act) => actOnIdentity(app, signOn, claims, act));
}

export const signOnPages: Route[] = [
  { method: 'get', path: '/sign-in/sso', access: 'anyone', handle: begin },
  { method: 'get', path: CALLBACK, access: 'anyone', handle: finish },
];
