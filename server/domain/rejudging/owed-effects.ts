// Each contestant gets their new results, attempts and notice together. If very many are affected, they get them a
// few at a time, and the scoreboard waits for the last, so that nobody sees half of it.

import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { inBatches } from '../../base/in-slices.ts';
import { giveBack } from '../contests/attempts.ts';
import { findContestant } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { holdNotice } from '../messages/held-notices.ts';
import { sendMessage } from '../messages/messages.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { attemptsToGiveBack } from './changes.ts';
import { noticesFor } from './notices.ts';
import type { ProblemEffects } from './preview.ts';
import { switchThese } from './switch-judgings.ts';

/** Fewer contestants than this get their effects in the transaction that causes them. */
export const MANY_CONTESTANTS = 300;
const CONTESTANTS_AT_ONCE = 40;

interface OwedEffect {
  contestantId: number;
  submissionIds: number[];
  attemptIds: number[];
  notice: StoredText[];
}

function applyEffects(app: App, contestId: number, problemId: number, effects: OwedEffect[]): void {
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

/** Applies the oldest batch, if there is one, and returns its problem's id. Call it in a transaction. */
export function applyOwedEffects(app: App): number | null {
  const sql = `DELETE FROM owed_effects WHERE id = (SELECT min(id) FROM owed_effects)
    RETURNING contest_id AS contestId, problem_id AS problemId, effects`;
  const owed = app.db.get<{ contestId: number; problemId: number; effects: string }>(sql);
  if (owed) applyEffects(app, owed.contestId, owed.problemId, JSON.parse(owed.effects));
  return owed?.problemId ?? null;
}

/** Call it in the transaction that applies the draft, or changes the contest. */
export function enqueueEffects(app: App, preview: ProblemEffects): void {
  const contestId = preview.contest.id;
  const problemId = preview.after.id;
  const noticeOf = noticesFor(app, preview);
  const effects = [...preview.effects].map(([contestantId, effect]) => ({
    contestantId,
    submissionIds: effect.changes.map(({ submissionId }) => submissionId),
    attemptIds: [...attemptsToGiveBack(preview, effect.changes)],
    notice: noticeOf(effect),
  }));
  if (effects.length < MANY_CONTESTANTS) {
    applyEffects(app, contestId, problemId, effects);
    return;
  }
  const sql = 'INSERT INTO owed_effects (contest_id, problem_id, effects) VALUES (?, ?, ?)';
  for (const some of inBatches(effects, CONTESTANTS_AT_ONCE))
    app.db.run(sql, contestId, problemId, JSON.stringify(some));
}
