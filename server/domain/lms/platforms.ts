// The learning management systems that an admin has registered. LTI calls each a platform.

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { requiredLine, textLine } from '../../base/fields.ts';
import { platformUrl } from '../../base/lti/platform-calls.ts';
import { conflict, notFound } from '../../base/refusal.ts';

export const SCORE_SCOPE = 'https://purl.imsglobal.org/spec/lti-ags/scope/score';

const siteUrlField = z
  .union([z.literal(''), platformUrl], 'Use a whole address that starts with https://.')
  .default('')
  .describe("Where the school's own LMS is, if that is none of the other addresses' hosts.");

export const platformFields = z.strictObject({
  issuer: requiredLine(500),
  clientId: requiredLine(200),
  deploymentId: textLine(255).default('').describe('If it is empty, every deployment of this client may launch.'),
  authUrl: platformUrl,
  tokenUrl: platformUrl,
  keysUrl: platformUrl,
  siteUrl: siteUrlField,
});

export type Platform = z.output<typeof platformFields> & { id: number };

const PLATFORMS = `SELECT id, issuer, client_id AS clientId, deployment_id AS deploymentId, auth_url AS authUrl,
  token_url AS tokenUrl, keys_url AS keysUrl, site_url AS siteUrl FROM platforms`;

export const listPlatforms = ({ db }: App): Platform[] => db.all(`${PLATFORMS} ORDER BY id`);

export const platformById = ({ db }: App, id: number | string): Platform =>
  db.get<Platform>(`${PLATFORMS} WHERE id = ?`, id) ?? notFound('platform');

/** All hosted Canvas schools share one issuer. So without a client id, the issuer must have just one platform. */
export function findPlatform({ db }: App, issuer: string, clientId: string | undefined): Platform | undefined {
  const sql = `${PLATFORMS} WHERE issuer = ? AND client_id = coalesce(?, client_id) LIMIT 2`;
  const [platform, another] = db.all<Platform>(sql, issuer, clientId ?? null);
  return another ? undefined : platform;
}

export function addPlatform(app: App, fields: z.output<typeof platformFields>): Platform {
  if (findPlatform(app, fields.issuer, fields.clientId))
    throw conflict('This issuer and client id are registered already.').at('clientId');
  const sql = `INSERT INTO platforms (issuer, client_id, deployment_id, auth_url, token_url, keys_url, site_url)
    VALUES (@issuer, @clientId, @deploymentId, @authUrl, @tokenUrl, @keysUrl, @siteUrl)`;
  return { id: app.db.insert(sql, fields), ...fields };
}

export function changePlatform(
  { db }: App,
  { id }: Platform,
  change: Pick<Platform, 'deploymentId' | 'siteUrl'>,
): void {
  db.run('UPDATE platforms SET deployment_id = @deploymentId, site_url = @siteUrl WHERE id = @id', { ...change, id });
}

/** The platform's courses are untied. Accounts keep their identities, which work again if it is registered again. */
export function removePlatform({ db }: App, { id }: Platform): void {
  db.run('DELETE FROM platforms WHERE id = ?', id);
}

/** Whether an address lies at one of the hosts that were registered for this platform. */
export const isPlatformsOwn = ({ issuer, authUrl, tokenUrl, keysUrl, siteUrl }: Platform, url: string): boolean =>
  [issuer, authUrl, tokenUrl, keysUrl, siteUrl].some((own) => URL.parse(own)?.origin === new URL(url).origin);

/** An identity is its issuer, client and subject. This is what the table of identities holds as its issuer. */
export const identityIssuer = ({ issuer, clientId }: Platform): string => `${issuer} (LTI client ${clientId})`;

/** The judge's own addresses, as a platform must know them. */
export const toolAddresses = (origin: string): Record<'login' | 'launch' | 'keys', string> => ({
  login: `${origin}/lti/login`,
  launch: `${origin}/lti/launch`,
  keys: `${origin}/lti/keys`,
});
