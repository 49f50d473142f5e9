// Dynamic registration: an admin pastes a single-use address into the LMS, and the two exchange their details.

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { askPlatform, PlatformFault, platformUrl } from '../../base/lti/platform-calls.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { digestOf, newToken } from '../accounts/tokens.ts';
import { siteOf } from '../site/site.ts';
import { addPlatform, type Platform, platformFields, SCORE_SCOPE, toolAddresses } from './platforms.ts';

const LIFETIME_MS = 7 * 24 * 3600_000;
const RETRY_MS = 3600_000;
const TOOL = 'https://purl.imsglobal.org/spec/lti-tool-configuration';
const CANVAS = 'https://canvas.instructure.com/lti';

const requestFields = z.object({
  openid_configuration: platformUrl,
  registration_token: z
    .string()
    .regex(/^[!-~]*$/)
    .max(8000)
    .optional(),
});

const configuration = z.object({
  issuer: z.string(),
  authorization_endpoint: platformUrl,
  token_endpoint: platformUrl,
  jwks_uri: platformUrl,
  registration_endpoint: platformUrl,
});

const registered = z.object({
  client_id: z.union([z.string(), z.number()]),
  [TOOL]: z.object({ deployment_id: z.union([z.string(), z.number()]).nullish() }).optional(),
});

export function newRegistrationAddress({ db, clock }: App, origin: string): string {
  const token = newToken();
  db.run('DELETE FROM platform_invitations WHERE expires_at <= ?', clock());
  db.run('INSERT INTO platform_invitations VALUES (?, ?)', digestOf(token), clock() + LIFETIME_MS);
  return `${origin}/lti/register?token=${token}`;
}

/** Moodle sends names and addresses only if `claims` asks for them, and Canvas only at a public privacy level. */
function toolDescription(app: App, origin: string): object {
  const { login, launch, keys } = toolAddresses(origin);
  const { name, logoHash } = siteOf(app);
  const choosing = { type: 'LtiDeepLinkingRequest', target_link_uri: launch, label: name };
  return {
    application_type: 'web',
    response_types: ['id_token'],
    grant_types: ['implicit', 'client_credentials'],
    initiate_login_uri: login,
    redirect_uris: [launch],
    client_name: name,
    jwks_uri: keys,
    logo_uri: origin + (logoHash ? '/site/logo' : '/static/icon.svg'),
    token_endpoint_auth_method: 'private_key_jwt',
    scope: SCORE_SCOPE,
    [TOOL]: {
      domain: new URL(origin).host,
      target_link_uri: launch,
      claims: ['iss', 'sub', 'name', 'given_name', 'family_name', 'email'],
      messages: [{ ...choosing, placements: ['assignment_selection', 'link_selection'] }],
      [`${CANVAS}/privacy_level`]: 'public',
    },
  };
}

async function exchange(app: App, origin: string, query: z.output<typeof requestFields>): Promise<Platform> {
  const headers: Record<string, string> = query.registration_token
    ? { Authorization: `Bearer ${query.registration_token}` }
    : {};
  const lms = await askPlatform(configuration, query.openid_configuration, headers);
  const description = JSON.stringify(toolDescription(app, origin));
  const asJson = { ...headers, 'Content-Type': 'application/json' };
  const reply = await askPlatform(registered, lms.registration_endpoint, asJson, description);
  const fields = {
    issuer: lms.issuer,
    clientId: `${reply.client_id}`,
    deploymentId: `${reply[TOOL]?.deployment_id ?? ''}`,
    authUrl: lms.authorization_endpoint,
    tokenUrl: lms.token_endpoint,
    keysUrl: lms.jwks_uri,
    siteUrl: new URL(query.openid_configuration).origin,
  };
  return addPlatform(app, parse(platformFields, fields));
}

/** Nothing is called without an admin's token. If the exchange fails, the address may be tried again for an hour. */
export async function registerPlatform(app: App, origin: string, query: Record<string, unknown>): Promise<Platform> {
  const digest = digestOf(`${query.token}`);
  const sql = 'SELECT expires_at FROM platform_invitations WHERE digest = ? AND expires_at > ?';
  const expiresAt = app.db.number(sql, digest, app.clock());
  if (!expiresAt)
    throw new Refusal(
      403,
      'forbidden',
      'This address has been used, or has expired. Make a new one under Admin → LMS.',
    );
  if (!query.openid_configuration)
    throw invalid('Paste this address into your LMS, where it registers an LTI 1.3 tool.');
  const fields = parse(requestFields, query);
  app.db.run('DELETE FROM platform_invitations WHERE digest = ?', digest);
  return exchange(app, origin, fields).catch((error: unknown) => {
    app.db.run('INSERT INTO platform_invitations VALUES (?, ?)', digest, Math.min(expiresAt, app.clock() + RETRY_MS));
    throw error instanceof PlatformFault ? new Refusal(502, 'lms-failed', `${error.message}. Try again.`) : error;
  });
}
