// Each contestant gets their new results, attempts and notice together. Where very many do, they follow the applying a
// few at a time, and the scoreboard waits for the last, so that nobody sees half of it.

import type { Phrase } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { inBatches } from '../../base/in-slices.ts';
import { inSteps } from '../../base/in-steps.ts';
import { giveBack } from '../contests/attempts.ts';
import { findContestant } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { publish } from '../events.ts';
import { holdNotice } from '../messages/held-notices.ts';
import { sendMessage } from '../messages/messages.ts';
import { holdStandings } from '../standings/kept-standings.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { MANY_ROWS } from '../standings/standings.ts';
import { attemptsToGiveBack } from './changes.ts';
import { noticesFor } from './notices.ts';
import type { ProblemEffects } from './preview.ts';
import { switchThese } from './switch-judgings.ts';

const CONTESTANTS_AT_ONCE = 40;

interface OwedEffect {
  contestantId: number;
  submissionIds: number[];
  attemptIds: number[];
  notice: Phrase[];
}

function bringAbout(app: App, contestId: number, problemId: number, effects: OwedEffect[]): void {
  switchThese(
    app,
    problemId,
    effects.flatMap(({ submissionIds }) => submissionIds),
  );
  const isWithheld = withholdsFromOwner(app, contestById(app, contestId), problemId);
  for (const { contestantId, attemptIds, notice } of effects) {
    for (const id of attemptIds) giveBack(app, id);
    if (notice.length === 0 || !findContestant(app, contestantId)) continue;
    if (isWithheld) holdNotice(app, contestantId, notice);
    else sendMessage(app, { contestId, contestantId }, notice);
  }
}

/** Returns whether there were any. */
function bringSomeAbout(app: App, contestId: number): boolean {
  const sql = `DELETE FROM owed_effects WHERE id = (SELECT min(id) FROM owed_effects WHERE contest_id = ?)
    RETURNING problem_id AS problemId, effects`;
  const owed = app.db.get<{ problemId: number; effects: string }>(sql, contestId);
  if (owed) bringAbout(app, contestId, owed.problemId, JSON.parse(owed.effects));
  else publish(app, 'contest', { contestId });
  return owed !== undefined;
}

function bringAllAbout(app: App, contestId: number): void {
  const done = inSteps(app, 'Applying a draft to its contestants', () => bringSomeAbout(app, contestId));
  holdStandings(app, contestId, done);
  void done.then(() => publish(app, 'applied'));
}

/** Call it in the transaction that applies the draft, or changes the contest. */
export function oweEffects(app: App, preview: ProblemEffects): void {
  const [contestId, problemId, noticeOf] = [preview.contest.id, preview.after.id, noticesFor(app, preview)];
  const effects = [...preview.effects].map(([contestantId, effect]) => ({
    contestantId,
    submissionIds: effect.changes.map(({ submissionId }) => submissionId),
    attemptIds: [...attemptsToGiveBack(preview, effect.changes)],
    notice: noticeOf(effect),
  }));
  if (effects.length < MANY_ROWS) {
    bringAbout(app, contestId, problemId, effects);
    return;
  }
  const sql = 'INSERT INTO owed_effects (contest_id, problem_id, effects) VALUES (?, ?, ?)';
  for (const some of inBatches(effects, CONTESTANTS_AT_ONCE))
    app.db.run(sql, contestId, problemId, JSON.stringify(some));
  app.db.afterCommit(() => bringAllAbout(app, contestId));
}

export const hasOwedEffects = ({ db }: App, contestId: number): boolean =>
  db.exists('SELECT 1 FROM owed_effects WHERE contest_id = ?', contestId);

/** For those that a stop cut short. */
export function resumeEffects(app: App): void {
  for (const contestId of app.db.column<number>('SELECT DISTINCT contest_id FROM owed_effects'))
    bringAllAbout(app, contestId);
}
