// The judge's side of OpenID Connect, for providers as they are rather than as the standard has them.

import type { Configuration, ServerMetadata } from 'openid-client';
import type { Logger } from 'pino';
import { faultOf, issuerNamedIn, ProviderFault, refusesClient, statusOf } from './provider-faults.ts';
import type { SignOn } from './sign-on-settings.ts';

export type Claims = { iss: string; sub: string } & Record<string, unknown>;

/** The secrets that bind a sign-in's two halves to one browser. */
export interface Flow {
  state: string;
  nonce: string;
  verifier: string;
}

/** How the client's secret is sent: in the request's body, or as Basic credentials. */
type SecretMethod = 'body' | 'basic';

const TIMEOUT_SECONDS = 8;
/** Sign-ins within this time share one discovery, which also tells that the provider is up. */
const DISCOVERY_MS = 2000;

const library = (): Promise<typeof import('openid-client')> => import('openid-client');
const withoutLastSlash = ({ href }: URL): string => href.replace(/\/$/, '');

/** The ID token and the userinfo endpoint each verify only the address that they give themselves. */
function claimsAbout(address: unknown, claims: Record<string, unknown>): Record<string, unknown> {
  const { email_verified: _verified, xms_edov: _domainVerified, ...rest } = claims;
  return claims.email === address ? claims : rest;
}

function rethrow(error: unknown): never {
  throw faultOf(error, refusesClient(error) ? 'Check LINEJUDGE_OIDC_CLIENT_ID and LINEJUDGE_OIDC_CLIENT_SECRET.' : '');
}

export class IdentityProvider {
  /** The library fixes the way of sending the secret when it discovers, so each way has its own. */
  private readonly discoveries = new Map<SecretMethod, { until: number; configuration: Promise<Configuration> }>();
  private acceptedMethod: SecretMethod | null = null;

  constructor(
    private readonly signOn: SignOn,
    private readonly clock: () => number,
  ) {}

  /** Where to send the browser, and what it must bring back. */
  async begin(): Promise<{ address: URL; flow: Flow }> {
    const [configuration, oidc] = await Promise.all([this.configuration(), library()]);
    const flow = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const address = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.signOn.callback,
      scope: this.signOn.scopes,
      state: flow.state,
      nonce: flow.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(flow.verifier),
      code_challenge_method: 'S256',
    });
    return { address, flow };
  }

  /** Says who has signed in, given the address at which their browser came back. */
  async finish(address: URL, flow: Flow, log: Logger): Promise<Claims> {
    const [configuration, oidc] = await Promise.all([this.configuration(), library()]);
    const checks = { expectedState: flow.state, expectedNonce: flow.nonce, pkceCodeVerifier: flow.verifier };
    const tokens = await this.asClient((client) => oidc.authorizationCodeGrant(client, address, checks)).catch(rethrow);
    const signed = tokens.claims() as Claims;
    if (!configuration.serverMetadata().userinfo_endpoint) return signed;
    try {
      const more = await oidc.fetchUserInfo(configuration, tokens.access_token, signed.sub);
      const address = signed.email ?? more.email;
      return { ...claimsAbout(address, more), ...claimsAbout(address, signed), iss: signed.iss, sub: signed.sub };
    } catch (error) {
      this.refuseIfIncomplete(signed, error);
      log.info({ reason: faultOf(error).message }, 'The userinfo endpoint failed, so the ID token alone was used');
      return signed;
    }
  }

  /** Presents a made-up code, which a provider refuses in other words than it does a wrong client id or secret. */
  async check(): Promise<ServerMetadata> {
    const [configuration, oidc] = await Promise.all([this.configuration(), library()]);
    const trial = {
      code: 'linejudge-doctor',
      redirect_uri: this.signOn.callback,
      code_verifier: oidc.randomPKCECodeVerifier(),
    };
    await this.asClient((client) => oidc.genericGrantRequest(client, 'authorization_code', trial)).catch(
      (error: unknown) => {
        if (refusesClient(error) || statusOf(error) !== 400) rethrow(error);
      },
    );
    return configuration.serverMetadata();
  }

  private configuration(method: SecretMethod = 'basic'): Promise<Configuration> {
    const known = this.discoveries.get(method);
    if (known && this.clock() < known.until) return known.configuration;
    const configuration = this.discover(method);
    this.discoveries.set(method, { until: this.clock() + DISCOVERY_MS, configuration });
    return configuration;
  }

  private async discover(method: SecretMethod): Promise<Configuration> {
    const { issuer, clientId, clientSecret } = this.signOn;
    const oidc = await library();
    const withSecret = method === 'body' ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    const discoverAt = (address: URL): Promise<Configuration> =>
      oidc.discovery(address, clientId, undefined, clientSecret ? withSecret(clientSecret) : oidc.None(), {
        timeout: TIMEOUT_SECONDS,
        execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
      });
    return discoverAt(issuer).catch((error: unknown) => {
      const named = issuerNamedIn(error);
      // Both spellings have the same discovery document, so the provider's own is no other issuer.
      if (named && withoutLastSlash(named) === withoutLastSlash(issuer)) return discoverAt(named).catch(rethrow);
      const { kind, message } = faultOf(error);
      const cause = named ? `The provider calls itself ${named.href}.` : message;
      throw new ProviderFault(kind, `${cause} Check LINEJUDGE_OIDC_ISSUER, which is ${issuer.href}.`);
    });
  }

  /**
   * Google does not decode Basic credentials, so the secret goes in the body where that is offered. Authelia and Okta
   * offer both ways but allow each client only one, so a refusal is followed by the other.
   */
  private async asClient<Reply>(request: (client: Configuration) => Promise<Reply>): Promise<Reply> {
    const offered = (await this.configuration()).serverMetadata().token_endpoint_auth_methods_supported;
    const first = this.acceptedMethod ?? (offered?.includes('client_secret_post') ? 'body' : 'basic');
    const send = async (method: SecretMethod): Promise<Reply> => {
      const reply = await request(await this.configuration(method));
      this.acceptedMethod = method;
      return reply;
    };
    return send(first).catch((error: unknown) => {
      if (!this.signOn.clientSecret || !refusesClient(error)) throw error;
      // The first refusal is the one to quote, as the second may only be of the method.
      return send(first === 'body' ? 'basic' : 'body').catch((second: unknown) => {
        throw refusesClient(second) ? error : second;
      });
    });
  }

  /**
   * Without the claims that find a roster's account, its owner would get a new one. An endpoint that refuses, as ADFS's
   * does, will never give more, so either claim has to do. One that is down may hold the other.
   */
  private refuseIfIncomplete(signed: Claims, error: unknown): void {
    const { idClaim } = this.signOn;
    const wanted = idClaim ? ['email', idClaim] : ['email'];
    const missing = wanted.filter((name) => !signed[name]);
    const { kind, message } = faultOf(error);
    if (missing.length === 0 || (kind !== 'unreachable' && missing.length < wanted.length)) return;
    throw new ProviderFault(
      kind === 'unreachable' ? kind : 'misconfigured',
      `The ID token lacks ${missing.join(' and ')}, and the userinfo endpoint failed. ${message} ` +
        'Have the provider put those claims in the ID token.',
    );
  }
}
