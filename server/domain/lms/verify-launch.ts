// What a platform's signed token says, once it is known to be genuine and meant for us.

import type { JWTPayload, JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type App, perApp } from '../../base/app.ts';
import { askPlatform, platformUrl } from '../../base/lti/platform-calls.ts';
import { addressIn, textOf } from '../accounts/claims.ts';
import type { Platform } from './platforms.ts';

export const LTI = 'https://purl.imsglobal.org/spec/lti/claim';
export const DEEP_LINKING = 'https://purl.imsglobal.org/spec/lti-dl/claim';
const GRADES = 'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint';
const KEYS_CACHED_MS = 10 * 60_000;
const CLOCK_TOLERANCE_SECONDS = 5;

export interface Launch {
  platformId: number;
  deploymentId: string;
  isMoodle: boolean;
  /** All but the subject may be empty, and none of them is verified. */
  person: { subject: string; name: string; email: string; rosterId: string };
  course: { contextId: string; title: string };
  /** What the link names, by short names. Any teacher in the LMS can type these. */
  target: { contest: string; problem: string };
  /** Where the link's marks go, if it has a column in the LMS's gradebook. */
  lineItem: string | null;
  /** Set where a teacher is choosing what a new link leads to. */
  choosing: { returnUrl: string; data: string | undefined } | null;
}

const id = z.string().min(1).max(255);
const loose = z.unknown().optional();

const claimsSchema = z.looseObject({
  sub: id,
  [`${LTI}/version` as const]: z.literal('1.3.0'),
  [`${LTI}/deployment_id` as const]: id,
});
const partsSchema = z.object({
  type: z.enum(['LtiResourceLinkRequest', 'LtiDeepLinkingRequest']),
  context: z.object({ id, title: loose }),
  // PHP writes an empty object as a list.
  custom: z.object({ contest: loose, problem: loose }).catch({}),
  lis: z.object({ person_sourcedid: loose }).catch({}),
  product: z.object({ product_family_code: loose }).catch({}),
  grades: z.object({ lineitem: platformUrl.optional() }).catch({}),
});
const choosingSchema = z.object({ deep_link_return_url: platformUrl, data: z.string().max(8000).nullish() });

const keySetsOf = perApp(
  () =>
    new LRUCache<string, JWTVerifyGetKey>({
      max: 100,
      ttl: KEYS_CACHED_MS,
      ignoreFetchAbort: true,
      async fetchMethod(url) {
        const keySet = await askPlatform(z.object({ keys: z.array(z.looseObject({ kty: z.string() })) }), url);
        return (await import('jose')).createLocalJWKSet(keySet);
      },
    }),
);

async function verifySignature(app: App, platform: Platform, token: string): Promise<JWTPayload> {
  const { errors, jwtVerify } = await import('jose');
  const verify = async (forceRefresh: boolean): Promise<JWTPayload> => {
    const { payload } = await jwtVerify(token, await keySetsOf(app).forceFetch(platform.keysUrl, { forceRefresh }), {
      algorithms: ['RS256'],
      issuer: platform.issuer,
      audience: platform.clientId,
      requiredClaims: ['exp', 'iat'],
      currentDate: new Date(app.clock()),
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
    });
    return payload;
  };
  return verify(false).catch((error: unknown) => {
    // The platform may have changed its keys since they were fetched.
    if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWSSignatureVerificationFailed)
      return verify(true);
    throw error;
  });
}

function read<Schema extends z.ZodType>(schema: Schema, claims: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(claims);
  if (error) throw new Error(`its claim ${error.issues[0]?.path.join('.')} is missing or not valid`);
  return data;
}

const oneLine = (claim: unknown): string =>
  textOf(claim)
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .slice(0, 100)
    .toWellFormed();

/** Throws an error whose message is the cause, for the log. */
export async function verifyLaunch(app: App, platform: Platform, token: string, nonce: string): Promise<Launch> {
  const claims = await verifySignature(app, platform, token);
  if (claims.nonce !== nonce) throw new Error('its nonce is not that of this login');
  if ((claims.azp ?? ([claims.aud].flat().length === 1 && platform.clientId)) !== platform.clientId)
    throw new Error('it is addressed to another client');
  const { sub: subject } = read(claimsSchema, claims);
  const deploymentId = textOf(claims[`${LTI}/deployment_id`]);
  if (platform.deploymentId && deploymentId !== platform.deploymentId)
    throw new Error(`its deployment id is ${deploymentId}, and the registered one ${platform.deploymentId}`);
  const { type, context, custom, lis, product, grades } = read(partsSchema, {
    type: claims[`${LTI}/message_type`],
    context: claims[`${LTI}/context`],
    custom: claims[`${LTI}/custom`],
    lis: claims[`${LTI}/lis`],
    product: claims[`${LTI}/tool_platform`],
    grades: claims[GRADES],
  });
  const choosing =
    type === 'LtiDeepLinkingRequest' && read(choosingSchema, claims[`${DEEP_LINKING}/deep_linking_settings`]);
  return {
    platformId: platform.id,
    deploymentId,
    isMoodle: product.product_family_code === 'moodle',
    person: {
      subject,
      name: oneLine(textOf(claims.name) || `${textOf(claims.given_name)} ${textOf(claims.family_name)}`),
      email: addressIn(claims.email),
      rosterId: textOf(lis.person_sourcedid),
    },
    course: { contextId: context.id, title: oneLine(context.title) },
    target: { contest: oneLine(custom.contest), problem: oneLine(custom.problem) },
    lineItem: grades.lineitem ?? null,
    choosing: choosing ? { returnUrl: choosing.deep_link_return_url, data: choosing.data ?? undefined } : null,
  };
}
