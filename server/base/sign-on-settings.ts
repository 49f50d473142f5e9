import { isLoopback } from './addresses.ts';
import { SetupError } from './setup-error.ts';

export const CALLBACK_PATH = '/sign-in/sso/callback';
export const GOOGLE_ISSUER = 'https://accounts.google.com';

/** Single sign-on through OpenID Connect. */
export interface SignOn {
  issuer: URL;
  clientId: string;
  clientSecret: string | undefined;
  /** Where the provider sends the browser back to. */
  callback: string;
  /** Every address that the issuer gives counts as verified. */
  trustsEmail: boolean;
  /** The e-mail domains that may sign in. Empty allows any. */
  domains: string[];
  /** The claim that holds a roster's id. */
  idClaim: string | null;
  scopes: string;
  contestantsHavePasswords: boolean;
}

export type Environment = Record<string, string | undefined>;

function addressIn(env: Environment, name: string): URL | null {
  const text = env[name]?.trim();
  const url = text ? URL.parse(text) : null;
  if (!text || /^https?:$/.test(url?.protocol ?? '')) return url;
  throw new SetupError(`${name} is "${text}". Set it to an address such as https://example.org, or leave it out.`);
}

export const readPublicAddress = (env: Environment): string | null => addressIn(env, 'LINEJUDGE_URL')?.origin ?? null;

/** Entra's paths for many tenants, and the id of the tenant that holds all personal Microsoft accounts. */
const OPEN_TENANTS = /^\/(common|organizations|consumers|9188040d-6c67-4c5b-b112-36a304b66dad)(\/|$)/i;

/** Whether anybody can get an account at this provider, and choose its address. */
const isOpenToAll = ({ origin, pathname }: URL): boolean =>
  origin === GOOGLE_ISSUER || (origin === 'https://login.microsoftonline.com' && OPEN_TENANTS.test(pathname));

export function readSignOn(
  env: Environment,
  { contestantsHavePasswords, trustsEmail }: Pick<SignOn, 'contestantsHavePasswords' | 'trustsEmail'>,
): SignOn | null {
  const issuer = addressIn(env, 'LINEJUDGE_OIDC_ISSUER');
  const clientId = env.LINEJUDGE_OIDC_CLIENT_ID?.trim();
  if (!issuer && contestantsHavePasswords) return null;
  if (!issuer || !clientId || !readPublicAddress(env))
    throw new SetupError(
      'Single sign-on needs LINEJUDGE_OIDC_ISSUER, LINEJUDGE_OIDC_CLIENT_ID and LINEJUDGE_URL. Set all three.',
    );
  if (issuer.protocol === 'http:' && !isLoopback(issuer.hostname))
    throw new SetupError('LINEJUDGE_OIDC_ISSUER must start with https://, unless it is on this machine.');
  if (trustsEmail && isOpenToAll(issuer))
    throw new SetupError(
      `Anybody can have an account at ${issuer.href}, so LINEJUDGE_OIDC_TRUST_EMAIL would let them claim another's ` +
        "here. Leave it out or, for Entra, set LINEJUDGE_OIDC_ISSUER to your own tenant's.",
    );
  return {
    issuer,
    clientId,
    clientSecret: env.LINEJUDGE_OIDC_CLIENT_SECRET || undefined,
    callback: readPublicAddress(env) + CALLBACK_PATH,
    trustsEmail,
    domains: env.LINEJUDGE_OIDC_DOMAINS?.toLowerCase().match(/[^\s,@]+/g) ?? [],
    idClaim: env.LINEJUDGE_OIDC_ID_CLAIM?.trim() || null,
    scopes: `openid email profile ${env.LINEJUDGE_OIDC_SCOPES ?? ''}`.trim(),
    contestantsHavePasswords,
  };
}
