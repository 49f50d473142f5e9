// The judge's own key, with which it signs what it sends to an LMS.

import { createPublicKey, generateKeyPair, type JsonWebKey, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { type App, perApp } from '../app.ts';
import { setSiteSetting, siteSetting } from '../database/site-settings.ts';

const LIFETIME_SECONDS = 300;

type Key = JsonWebKey & { kid: string };

/** The newest comes first. */
const storedKeys = ({ db }: App): Key[] => JSON.parse(siteSetting(db, 'lti-keys') ?? '[]');

export const toolKeyId = (app: App): string => storedKeys(app)[0]?.kid ?? '';

/** The key before stays published, for what it has just signed. */
export async function replaceToolKey(app: App): Promise<void> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  const key = { ...privateKey.export({ format: 'jwk' }), kid: randomUUID() };
  setSiteSetting(app.db, 'lti-keys', JSON.stringify([key, ...storedKeys(app).slice(0, 1)]));
}

const oneAtATime = perApp(() => pLimit(1));

/** The first key is made when it is first needed. */
const keysOf = (app: App): Promise<Key[]> =>
  oneAtATime(app)(async () => {
    if (storedKeys(app).length === 0) await replaceToolKey(app);
    return storedKeys(app);
  });

export async function publicKeys(app: App): Promise<{ keys: Key[] }> {
  const publicPart = (key: Key): JsonWebKey => createPublicKey({ key, format: 'jwk' }).export({ format: 'jwk' });
  return { keys: (await keysOf(app)).map((key) => ({ ...publicPart(key), kid: key.kid, alg: 'RS256', use: 'sig' })) };
}

export async function signAsTool(app: App, claims: Record<string, unknown>): Promise<string> {
  const [{ importJWK, SignJWT }, [key]] = await Promise.all([import('jose'), keysOf(app) as Promise<[Key]>]);
  const iat = Math.floor(app.clock() / 1000);
  return new SignJWT({ ...claims, iat, exp: iat + LIFETIME_SECONDS, jti: randomUUID() })
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: key.kid })
    .sign(await importJWK(key, 'RS256'));
}
