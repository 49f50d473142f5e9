import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../base/app.ts';
import { conflict, invalid, Refusal } from '../../base/refusal.ts';
import type { Actor, User } from '../accounts/users.ts';
import { isListedFor } from '../contests/listing.ts';
import { movePins } from '../contests/revision-played.ts';
import { endHold } from '../judging/judgings.ts';
import { lagsBehind, openRejudge, queueJudgings, type Rejudge } from '../judging/rejudges.ts';
import { makeCurrent } from '../problems/problems.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { untilEffectsApplied } from '../standings/recalculating.ts';
import { type AffectedContest, mayConfirm, scoringFaultFor } from './affected-contests.ts';
import { closeDraft, type Draft, deleteVersions, stillOpen } from './drafts.ts';
import { tellEverybody, tellOfLateUploads } from './notices.ts';
import { enqueueEffects } from './owed-effects.ts';
import { type ContestPreview, countChanges, type Preview, previewIfReady } from './preview.ts';
import { beginSwitching, switchFirstBatch } from './switch-judgings.ts';

const MAX_WAIT_MS = 5000;
const LOOK_EVERY_MS = 20;

function applyIn(app: App, preview: ContestPreview): void {
  movePins(app, preview.contest.id, preview.before, preview.after);
  tellEverybody(app, preview);
  enqueueEffects(app, preview);
}

/** Makes the draft count in these contests, and in any that the problem joins later. Call it in a transaction. */
export function adopt(app: App, { draft, rejudge }: Preview, contests: ContestPreview[]): void {
  const { db } = app;
  const { id, problemId, revisionId } = rejudge;
  if (rejudge.affectsVerdicts) {
    queueJudgings(app, rejudge, -1);
    for (const { contest, after } of contests)
      if (!withholdsFromOwner(app, contest, after.id)) tellOfLateUploads(app, rejudge, contest.id);
    beginSwitching(
      app,
      rejudge,
      contests.map(({ contest }) => contest.id),
    );
  }
  for (const contest of contests) applyIn(app, contest);
  if (rejudge.affectsVerdicts) switchFirstBatch(app, problemId);
  db.run("UPDATE rejudges SET state = 'applied' WHERE id = ?", id);
  const touched = 'SELECT test_case_id FROM test_case_versions WHERE problem_id = ? AND ? IN (added_in, dropped_in)';
  const leaving = 'SELECT id FROM test_cases WHERE problem_id = ? AND leaving';
  deleteVersions(app, problemId, `test_case_id IN (${touched} UNION ${leaving})`, problemId, revisionId, problemId);
  db.run('UPDATE test_case_versions SET in_draft = 0 WHERE problem_id = ? AND in_draft', problemId);
  closeDraft(app, draft);
  makeCurrent(app, problemId, revisionId);
}

/** Whether the draft is still sealed as it was for this preview. */
export const isStanding = (app: App, { rejudge }: Preview): boolean =>
  app.db.connection.open && openRejudge(app, rejudge.problemId)?.id === rejudge.id;

/** Waits briefly until the rejudge has judged every submission that has a verdict, and then acts at once. */
export async function onceCaughtUp<Result>(
  app: App,
  read: Preview,
  act: (preview: Preview, isCaughtUp: boolean) => Result,
): Promise<Result | null> {
  for (const giveUpAt = performance.now() + MAX_WAIT_MS; isStanding(app, read); await sleep(LOOK_EVERY_MS)) {
    const rejudge = openRejudge(app, read.rejudge.problemId) as Rejudge;
    const isCaughtUp = !lagsBehind(app, rejudge);
    if (isCaughtUp || performance.now() > giveUpAt)
      return app.db.transaction(() => act(read.catchUp(rejudge), isCaughtUp));
  }
  return null;
}

export interface Approval {
  /** The token of the preview that the setter saw. Without one, it is applied as it is by then. */
  preview?: string | undefined;
  /** The short names of the contests that are confirmed. Any other that needs confirmation stays as it is. */
  contests: string[];
}

const outdated = (): Refusal =>
  new Refusal(
    409,
    'preview-outdated',
    'Nothing was applied, as uploads or edits since that preview change what it would do. Look at the new preview. ' +
      'If uploads keep overtaking you, put the problem on hold.',
  );

export interface Applied {
  /** How many results changed. */
  changed: number;
  /** Contestants who are told of a change of their own. */
  told: number;
  /** Resolves to true once every contestant has the effects, or to false as soon as the rest cannot be written. */
  reachesAll: Promise<boolean>;
}

/** An unlisted contest is refused just as an unknown one is, so that its short name cannot be guessed. */
function refuseConfirmations(app: App, user: User, contests: AffectedContest[], slugs: string[]): void {
  for (const slug of new Set(slugs)) {
    const affected = contests.find(({ contest }) => contest.slug === slug && isListedFor(app, user, contest));
    if (!affected) throw invalid(`The draft does not affect a contest called ${slug}. Look at its preview.`);
    if (affected.needsConfirmation && !mayConfirm(user, affected)) {
      const remedy = 'Apply the draft without it, and ask an admin to bring it up to date.';
      throw new Refusal(403, 'forbidden', `Nothing was applied, as you do not organise ${slug}. ${remedy}`);
    }
  }
}

export async function applyDraft(app: App, actor: Actor, draft: Draft, approval: Approval): Promise<Applied> {
  const ready = previewIfReady(app, draft);
  if (!ready && approval.preview) throw outdated();
  if (!ready) throw conflict('The draft is not ready. Apply it once its preview is shown.');
  refuseConfirmations(app, actor.user, ready.contests, approval.contests);
  const applied = await onceCaughtUp(app, await ready.read(), (preview, isCaughtUp) => {
    actor.confirm();
    if (approval.preview && (!isCaughtUp || approval.preview !== preview.token)) throw outdated();
    const reached = preview.contests.filter(
      ({ needsConfirmation, contest }) => !needsConfirmation || approval.contests.includes(contest.slug),
    );
    const fault = reached.map((affected) => scoringFaultFor(app, actor.user, affected)).find(Boolean);
    if (fault) throw conflict(`Nothing was applied. ${fault}`);
    if (reached.length < preview.contests.length)
      app.db.run('UPDATE rejudges SET declined = 1 WHERE id = ?', preview.rejudge.id);
    adopt(app, preview, reached);
    endHold(app, draft.problemId);
    const effects = reached.flatMap(({ effects }) => [...effects.values()]);
    return { changed: countChanges(effects), told: effects.length };
  });
  if (applied) {
    const released = Promise.all(ready.contests.map(({ contest }) => untilEffectsApplied(app, contest.id)));
    return { ...applied, reachesAll: released.then((each) => each.every(Boolean)) };
  }
  stillOpen(app, draft.problemId, draft.id);
  throw outdated();
}
