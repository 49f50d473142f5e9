// Sends the owed marks to their LMS, one at a time and only the latest of each.

import { z } from 'zod';
import { getOrInsert } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import { askPlatform, callPlatform, PlatformFault } from '../../base/lti/platform-calls.ts';
import { signAsTool } from '../../base/lti/tool-keys.ts';
import { retryDelay, startOutbox } from '../../base/outbox.ts';
import { contestsBeingRechecked, followMarks, oweMarks } from './owe-marks.ts';
import { identityIssuer, isPlatformsOwn, type Platform, platformById, SCORE_SCOPE } from './platforms.ts';

const MAX_PAUSE_MS = 60_000;
const MAX_RETRY_AFTER_MS = 3600_000;

/** What Moodle and Canvas usually mean by a status. */
const LIKELY_CAUSES: Record<number, string> = {
  400: 'Are they a student of the course?',
  404: 'Has the link been deleted?',
  422: 'Are they a student of the course?',
  500: 'Is the column locked?',
};
/** The status of a mark that the judge itself will not send. */
const NOT_SENDABLE = 499;

interface OwedMark {
  columnId: number;
  userId: number;
  points: number;
  maximum: number;
  tries: number;
  stampedAt: number;
  url: string;
  platformId: number;
}

interface Connection {
  token: { value: string; expiresAt: number } | null;
  /** How many calls in a row have failed. Nothing is sent to the platform until `pausedUntil`. */
  failures: number;
  pausedUntil: number;
}

const connectionsOf = perApp(() => new Map<number, Connection>());

const NEXT = `SELECT column_id AS columnId, user_id AS userId, points, maximum, tries, stamped_at AS stampedAt, url,
    platform_id AS platformId
  FROM lms_marks CROSS JOIN lms_columns k ON k.id = column_id CROSS JOIN lms_courses c ON c.id = k.course_id
  WHERE next_try_at <= ? AND platform_id NOT IN (SELECT value FROM json_each(?))
    AND contest_id NOT IN (SELECT value FROM json_each(?)) ORDER BY next_try_at LIMIT 1`;
const THE_MARK = 'column_id = @columnId AND user_id = @userId';
const SETTLE = `UPDATE lms_marks SET next_try_at = @nextTryAt, tries = tries + 1, error = @error
  WHERE ${THE_MARK} AND points = @points AND maximum = @maximum`;
/** A mark that has changed while it was being sent stays owed, behind the others. */
const REQUEUE = `UPDATE lms_marks SET next_try_at = max(next_try_at, @now) WHERE ${THE_MARK}`;

const tokenReply = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number().catch(300) });

async function accessToken(app: App, { clientId, tokenUrl }: Platform, connection: Connection): Promise<string> {
  if (connection.token && connection.token.expiresAt > app.clock()) return connection.token.value;
  const body = new URLSearchParams({
    grant_type: 'client_credentials',
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await signAsTool(app, { iss: clientId, sub: clientId, aud: tokenUrl }),
    scope: SCORE_SCOPE,
  });
  // Whatever the status, the fault is not this mark's.
  const reply = await askPlatform(tokenReply, tokenUrl, {}, body).catch((fault: PlatformFault) => {
    const hint = fault.status ? " Can the LMS fetch the judge's keys?" : '';
    throw new PlatformFault(`No token was given.${hint} ${fault.message}`, 0, fault.retryAfterMs);
  });
  connection.token = { value: reply.access_token, expiresAt: app.clock() + 900 * reply.expires_in };
  return reply.access_token;
}

async function postScore(app: App, mark: OwedMark, connection: Connection): Promise<void> {
  const { db } = app;
  const platform = platformById(app, mark.platformId);
  const url = new URL(mark.url);
  if (!isPlatformsOwn(platform, mark.url))
    throw new PlatformFault(`${url.origin} is not registered. An admin can add it under Admin → LMS`, NOT_SENDABLE);
  const sql = 'SELECT subject FROM identities WHERE user_id = ? AND issuer = ?';
  const [subject] = db.column<string>(sql, mark.userId, identityIssuer(platform));
  if (!subject) throw new PlatformFault('The account is no longer tied to anybody in the LMS', NOT_SENDABLE);
  const token = await accessToken(app, platform, connection);
  // Moodle takes only a score from a later whole second. It also keeps one that was slow on its way from replacing a newer one.
  const stampedAt = Math.max(app.clock(), mark.stampedAt - (mark.stampedAt % 1000) + 1000);
  await db.sharedTransaction(() =>
    db.run(`UPDATE lms_marks SET stamped_at = @stampedAt WHERE ${THE_MARK}`, { ...mark, stampedAt }),
  );
  // Moodle's address has a query, which stays.
  url.pathname = `${url.pathname.replace(/\/$/, '')}/scores`;
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/vnd.ims.lis.v1.score+json' };
  const score = {
    userId: subject,
    scoreGiven: mark.points,
    scoreMaximum: mark.maximum,
    timestamp: new Date(stampedAt).toISOString(),
    activityProgress: 'Completed',
    gradingProgress: 'FullyGraded',
  };
  await callPlatform(url.href, headers, JSON.stringify(score));
}

/** Moodle says 409 and Canvas 400 where they have a later score, as when their clock is ahead of ours. */
const isTooEarly = ({ status, message }: PlatformFault): boolean =>
  status === 409 || (status === 400 && /timestamp(?!")/i.test(message));

/** Canvas throttles with 403 or 429, and 401 means that the token has ended early. */
const mayPass = ({ status }: PlatformFault): boolean =>
  status < 400 || status >= 500 || [401, 403, 408, 429].includes(status);

/** Returns when to try the mark again, or null if it is refused. */
function nextTryAfter(app: App, mark: OwedMark, connection: Connection, fault: PlatformFault): number | null {
  if (!mayPass(fault) && !isTooEarly(fault)) return null;
  if (fault.status === 401) connection.token = null;
  const pause = Math.min(MAX_PAUSE_MS, retryDelay(++connection.failures));
  const until = app.clock() + Math.max(pause, Math.min(MAX_RETRY_AFTER_MS, fault.retryAfterMs));
  // One course may be closed for good while the LMS is well, and must not hold up the others.
  const isPlatformWide =
    fault.status === 0 || fault.status === 429 || fault.retryAfterMs > 0 || /rate limit/i.test(fault.message);
  if (isPlatformWide) connection.pausedUntil = until;
  else if (!isTooEarly(fault))
    app.db.run('UPDATE lms_marks SET next_try_at = max(next_try_at, ?) WHERE column_id = ?', until, mark.columnId);
  return app.clock() + retryDelay(mark.tries + 1);
}

async function sendNext(app: App): Promise<boolean> {
  const { db, clock } = app;
  const connections = connectionsOf(app);
  const paused = [...connections].filter(([, { pausedUntil }]) => pausedUntil > clock()).map(([id]) => id);
  const mark = db.get<OwedMark>(NEXT, clock(), JSON.stringify(paused), JSON.stringify(contestsBeingRechecked(app)));
  if (!mark) return false;
  const connection = getOrInsert(connections, mark.platformId, () => ({ token: null, failures: 0, pausedUntil: 0 }));
  const outcome = { nextTryAt: null as number | null, error: '' };
  try {
    await postScore(app, mark, connection);
    connection.failures = 0;
  } catch (fault) {
    if (!(fault instanceof PlatformFault)) throw fault;
    app.log.warn(
      { platformId: mark.platformId, status: fault.status },
      'An LMS did not take a mark. The gradebook says why',
    );
    outcome.nextTryAt = nextTryAfter(app, mark, connection, fault);
    outcome.error = [LIKELY_CAUSES[fault.status], fault.message].filter(Boolean).join(' ');
  }
  await db.sharedTransaction(
    () => db.run(SETTLE, { ...mark, ...outcome }) || db.run(REQUEUE, { ...mark, now: clock() }),
  );
  return true;
}

/** Lifts the pauses, for when somebody has mended the cause. */
export function resumeSending(app: App): void {
  connectionsOf(app).clear();
}

/** Returns a function that stops it. */
export function startSendingMarks(app: App): () => void {
  app.db.run('UPDATE lms_marks SET next_try_at = @now WHERE next_try_at > @now', { now: app.clock() });
  const stops = [
    followMarks(app),
    startOutbox(app, () => oweMarks(app).then(() => false)),
    startOutbox(app, () => sendNext(app)),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
