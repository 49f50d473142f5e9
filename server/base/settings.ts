import { resolve } from 'node:path';
import type { RunLimits } from '../../common/programs/program.ts';
import { type MailSettings, readMail } from './mail-settings.ts';
import { SetupError } from './setup-error.ts';
import { type Environment, readPublicAddress, readSignOn, type SignOn } from './sign-on-settings.ts';

const MIB = 2 ** 20;

export interface Limits {
  outputBytes: number;
  uploadBytes: number;
  uploadFiles: number;
  inputBytes: number;
  attachmentBytes: number;
  packageBytes: number;
  packageFiles: number;
  submissionsPerMinute: number;
  storedBytes: number;
  storedOutputs: number;
  run: RunLimits;
}

export interface Settings {
  host: string;
  port: number;
  dataFolder: string;
  adminPassword: string | null;
  redisUrl: string | null;
  /** The queue to use. With null, it is chosen by what is available. */
  queue: string | null;
  /** A TLS proxy stands in front, so cookies are Secure and its forwarding headers are believed. */
  behindProxy: boolean;
  publicAddress: string | null;
  signOn: SignOn | null;
  mail: MailSettings | null;
  logLevel: string;
  limits: Limits;
}

export function wholeNumber(env: Environment, name: string, fallback: number, least = 1, most = 2 ** 30): number {
  const text = env[name]?.trim();
  if (!text) return fallback;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new SetupError(`${name} is "${text}". Set it to a whole number from ${least} to ${most}, or leave it out.`);
}

function oneOf(env: Environment, name: string, choices: string[]): string | null {
  const text = env[name]?.trim();
  if (!text || choices.includes(text)) return text || null;
  throw new SetupError(`${name} is "${text}". Set it to ${choices.join(' or ')}, or leave it out.`);
}

export function readLimits(env: Environment): Limits {
  const outputBytes = wholeNumber(env, 'LINEJUDGE_OUTPUT_MIB', 256) * MIB;
  const inputBytes = wholeNumber(env, 'LINEJUDGE_INPUT_MIB', 256) * MIB;
  const uploadBytes = wholeNumber(env, 'LINEJUDGE_UPLOAD_MIB', 1024) * MIB;
  return {
    outputBytes,
    inputBytes,
    uploadBytes,
    uploadFiles: wholeNumber(env, 'LINEJUDGE_UPLOAD_FILES', 5000),
    attachmentBytes: wholeNumber(env, 'LINEJUDGE_ATTACHMENT_MIB', 2048) * MIB,
    packageBytes: wholeNumber(env, 'LINEJUDGE_PACKAGE_MIB', 4096) * MIB,
    packageFiles: wholeNumber(env, 'LINEJUDGE_PACKAGE_FILES', 20_000),
    submissionsPerMinute: wholeNumber(env, 'LINEJUDGE_SUBMISSIONS_PER_MINUTE', 30),
    storedBytes: wholeNumber(env, 'LINEJUDGE_STORED_MIB', 4096) * MIB,
    storedOutputs: wholeNumber(env, 'LINEJUDGE_STORED_OUTPUTS', 30_000),
    run: {
      seconds: wholeNumber(env, 'LINEJUDGE_RUN_SECONDS', 60, 1, 86_400),
      memoryBytes: wholeNumber(env, 'LINEJUDGE_RUN_MEMORY_MIB', 2048, 128) * MIB,
      // Above the output limit, so that an answer nobody could upload is a warning that says so.
      outputBytes: 2 * Math.max(outputBytes, inputBytes),
    },
  };
}

/** A character such as / in a password makes the URL unreadable, or turns part of the password into the host. */
function isUnambiguous(url: string): boolean {
  try {
    const { username, password, pathname, searchParams, hash } = new URL(url, 'redis://host');
    decodeURIComponent(username + password);
    for (const name of ['username', 'password']) searchParams.delete(name);
    return ![pathname, ...[...searchParams].flat(), hash].some((part) => part.includes('@'));
  } catch {
    return false;
  }
}

/** No error message repeats the URL, as it may hold a password. */
function readRedisUrl(env: Environment): string | null {
  const url = env.REDIS_URL?.trim();
  if (!url) return null;
  if (/^\/(?!\/)/.test(url) || (/^(rediss?:)?\/\//.test(url) && isUnambiguous(url))) return url;
  throw new SetupError(
    'REDIS_URL must look like redis://user:password@localhost:6379, or be the path of a Unix socket. ' +
      'In a password, write / as %2F, ? as %3F, # as %23 and % as %25.',
  );
}

export function readSettings(env: Environment): Settings {
  return {
    host: env.HOST?.trim() || '127.0.0.1',
    port: wholeNumber(env, 'PORT', 3000, 0, 65_535),
    dataFolder: resolve(env.LINEJUDGE_DATA || 'data'),
    adminPassword: env.LINEJUDGE_ADMIN_PASSWORD || null,
    redisUrl: readRedisUrl(env),
    queue: oneOf(env, 'LINEJUDGE_QUEUE', ['embedded', 'redis']),
    behindProxy: oneOf(env, 'LINEJUDGE_BEHIND_PROXY', ['true', 'false']) === 'true',
    publicAddress: readPublicAddress(env),
    signOn: readSignOn(env, {
      contestantsHavePasswords: oneOf(env, 'LINEJUDGE_PASSWORDS', ['all', 'staff']) !== 'staff',
      trustsEmail: oneOf(env, 'LINEJUDGE_OIDC_TRUST_EMAIL', ['true', 'false']) === 'true',
    }),
    mail: readMail(env),
    logLevel: oneOf(env, 'LINEJUDGE_LOG', ['debug', 'info', 'warn', 'error', 'silent']) ?? 'warn',
    limits: readLimits(env),
  };
}
