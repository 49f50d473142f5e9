import { randomUUID } from 'node:crypto';
import { type App, perApp } from '../../base/app.ts';
import { keepingCommitHook } from '../../base/database/commit-hooks.ts';
import { explainError } from '../../base/explain-error.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import { newPassword, storePassword } from '../accounts/manage.ts';
import { digestMadeUpPassword, digestPassword } from '../accounts/passwords.ts';
import { may } from '../accounts/permissions.ts';
import type { Actor, User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { mayAlterAccount } from '../contests/staff.ts';
import type { Layout } from './layout.ts';
import type { Roster } from './parse-roster.ts';
import type { PlannedRow } from './plan-roster.ts';
import type { SentRoster } from './roster-parser.ts';

const KEPT_MS = 3600_000;
const MAX_KEPT = 20;

export interface Slip {
  username: string;
  name: string;
  affiliation: string;
  password: string;
}

/** The file and how it was read, for reading it another way. */
export interface Source {
  sent: SentRoster;
  layout: Layout;
}

interface Previewed extends Pick<Roster, 'ignoredColumns' | 'warnings'> {
  plan: PlannedRow[];
  /** Null once the roster is confirmed. */
  source: Source | null;
}

/** A roster from its preview to its password slips. It lives in memory only, since it holds passwords as plain text. */
export interface Batch extends Previewed {
  id: string;
  contestId: number;
  /** Who confirmed it or, until then, previewed it. Only they and admins see its accounts and passwords. */
  actorId: number;
  state: 'preview' | 'working' | 'done' | 'failed';
  slips: Slip[];
  /** How many passwords are hashed. */
  done: number;
  failure: string | null;
  expiresAt: number;
}

const batchesOf = perApp(() => new Map<string, Batch>());

export function newBatch(app: App, actor: User, contest: Contest, previewed: Previewed): Batch {
  const batches = batchesOf(app);
  for (const [id, { state, expiresAt }] of batches) {
    if (state !== 'working' && (expiresAt < app.clock() || (state === 'preview' && batches.size >= MAX_KEPT)))
      batches.delete(id);
  }
  const batch: Batch = {
    id: randomUUID(),
    contestId: contest.id,
    actorId: actor.id,
    state: 'preview',
    ...previewed,
    slips: [],
    done: 0,
    failure: null,
    expiresAt: app.clock() + KEPT_MS,
  };
  batches.set(batch.id, batch);
  return batch;
}

/** The contest's batches that have not expired, oldest first. */
export const batchesIn = (app: App, contest: Contest): Batch[] =>
  [...batchesOf(app).values()].filter(
    ({ contestId, expiresAt }) => contestId === contest.id && expiresAt >= app.clock(),
  );

export const mayOpenBatch = (user: User, { actorId }: Batch): boolean => actorId === user.id || may(user, 'administer');

/** The batches that the user may open, oldest first. One is left out once a later one has given its people new passwords. */
export function batchesOpenTo(app: App, user: User, contest: Contest): Batch[] {
  const batches = batchesIn(app, contest);
  const done = batches.filter(({ state }) => state === 'done');
  const latestOf = new Map(done.flatMap((batch) => batch.slips.map(({ username }) => [username, batch] as const)));
  const isReplaced = (batch: Batch): boolean =>
    batch.state === 'done' && batch.slips.some(({ username }) => latestOf.get(username) !== batch);
  return batches.filter((batch) => mayOpenBatch(user, batch) && !isReplaced(batch));
}

/** The id of the contest's latest batch. Empty if none has been imported or reissued lately. */
export const latestBatchId = (app: App, contest: Contest): string =>
  [...batchesOf(app).values()].findLast(({ contestId, state }) => contestId === contest.id && state !== 'preview')
    ?.id ?? '';

/** A file whose columns are still to be chosen may name anybody. */
export function forgetRostersNaming(app: App, { id, username }: User): void {
  for (const [key, { plan, slips, source }] of batchesOf(app))
    if (
      (source && plan.length === 0) ||
      plan.some((row) => row.account?.id === id || row.freeUsername === username) ||
      slips.some((slip) => slip.username === username)
    )
      batchesOf(app).delete(key);
}

export function batchById(app: App, contest: Contest, id: string): Batch {
  const batch = batchesOf(app).get(id);
  if (batch?.contestId === contest.id && (batch.state === 'working' || batch.expiresAt >= app.clock())) return batch;
  const remedy = 'Upload the roster again; for lost slips, make new passwords on the contestants page.';
  throw new Refusal(
    404,
    'not-found',
    `A roster and its passwords are kept for an hour, and not over a restart. ${remedy}`,
  );
}

/**
 * Hashes the passwords in the background, taking turns with sign-ins, and then stores everything in one transaction. An
 * empty password is made up. `store` returns the slips that are still valid.
 */
export function makePasswords(
  app: App,
  actor: Actor,
  batch: Batch,
  wanted: Slip[],
  store: (digests: Map<Slip, string>) => Slip[],
): void {
  const slips = wanted.map(({ username, name, affiliation, password }) => ({ username, name, affiliation, password }));
  Object.assign(batch, { state: 'working', slips, actorId: actor.user.id });
  void keepingCommitHook(async () => {
    try {
      const digests = new Map<Slip, string>();
      for (const slip of slips) {
        const digestOf = slip.password ? digestPassword : digestMadeUpPassword;
        slip.password ||= newPassword();
        batch.done = digests.set(slip, await digestOf(slip.password)).size;
      }
      actor.confirm();
      batch.slips = app.db.transaction(() => store(digests));
      batch.state = 'done';
    } catch (error) {
      Object.assign(batch, { state: 'failed', slips: [], failure: explainError(error, app.log).message });
    }
    batch.expiresAt = app.clock() + KEPT_MS;
  });
}

type Unused = Omit<Slip, 'password'> & { id: number; digest: string };

/** The accounts that have never signed in, by username. A new password would cancel a mailed invitation, so those are spared. */
function neverSignedIn(app: App, actor: User, contest: Contest): Map<string, Unused> {
  const sql = `SELECT id, username, name, affiliation, password_digest AS digest, role FROM members JOIN users ON id = user_id
    WHERE contest_id = ? AND NOT has_signed_in AND NOT erased AND id NOT IN (
      SELECT user_id FROM mail_links WHERE purpose = 'invitation' AND expires_at > ?
      UNION SELECT user_id FROM mail WHERE purpose = 'invitation' AND error = '')`;
  const unused = app.db
    .all<Unused & Pick<User, 'role'>>(sql, contest.id, app.clock())
    .filter((account) => !may(account, 'administer') && mayAlterAccount(app, actor, contest, account.id));
  return new Map(unused.map((account) => [account.username, account]));
}

/** Makes new passwords, for slips that were lost before they were handed out. */
export function reissuePasswords(app: App, actor: Actor, contest: Contest): Batch {
  const before = neverSignedIn(app, actor.user, contest);
  if (before.size === 0)
    throw conflict(
      'Nobody whose password you may change is still to sign in, but for any with an open invitation. An admin can reset single ones.',
    );
  const batch = newBatch(app, actor.user, contest, { plan: [], source: null, ignoredColumns: [], warnings: [] });
  const wanted = [...before.values()].map((account) => ({ ...account, password: '' }));
  makePasswords(app, actor, batch, wanted, (digests) => {
    const now = neverSignedIn(app, actor.user, contest);
    const stored: Slip[] = [];
    for (const [slip, digest] of digests) {
      const account = now.get(slip.username);
      // Whoever has signed in meanwhile, or was given a password, keeps the one that they have.
      if (!account || account.digest !== before.get(slip.username)?.digest) continue;
      storePassword(app, account.id, digest);
      stored.push(slip);
    }
    return stored;
  });
  return batch;
}
