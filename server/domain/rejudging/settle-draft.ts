import { setTimeout as sleep } from 'node:timers/promises';
import { type App, perApp } from '../../base/app.ts';
import { checkupOf } from '../problems/checkups.ts';
import { problemById } from '../problems/problems.ts';
import { adopt, isStanding, onceCaughtUp } from './apply-draft.ts';
import { type Draft, keepOpen, openDraft } from './drafts.ts';
import { type Preview, previewIfReady } from './preview.ts';

// What happens to a sealed draft that its setter has not chosen to keep open.

const LOOK_EVERY_MS = 100;

const applyByItself = (app: App, preview: Preview): void =>
  adopt(
    app,
    preview,
    preview.contests.filter(({ needsConfirmation }) => !needsConfirmation),
  );

/** A new program that fails its checkup may change no result so far, and still misjudge the next upload. */
async function hasFaultyPrograms(app: App, preview: Preview): Promise<boolean> {
  const { problemId, revisionId } = preview.rejudge;
  for (; preview.draft.rules && isStanding(app, preview); await sleep(LOOK_EVERY_MS)) {
    const { checking, warnings } = checkupOf(app, problemId, revisionId);
    if (!checking) return warnings.length > 0;
  }
  return false;
}

async function readAndSettle(app: App, ready: Preview): Promise<void> {
  const { draft } = ready;
  const isDoubtful = await hasFaultyPrograms(app, ready);
  if (!isStanding(app, ready)) return;
  if (await ready.affectsAnyone())
    return void (isStanding(app, ready) && app.db.transaction(() => keepOpen(app, draft)));
  await onceCaughtUp(app, ready, (preview, isCaughtUp) => {
    const mode = openDraft(app, draft.problemId)?.mode;
    const affectsNobody = preview.effects.length === 0 && !preview.needsSetter;
    const isHarmless = isCaughtUp && affectsNobody && !isDoubtful && !problemById(app, draft.problemId).onHold;
    if (mode === 'single' && isHarmless) applyByItself(app, preview);
    else keepOpen(app, draft);
  });
}

/** The settling that is under way, by rejudge id. */
const settlingOf = perApp(() => new Map<number, Promise<void>>());

/** Applies the draft or leaves it to its setter, if it is ready for either. Resolves once that is done. */
export function settle(app: App, problemId: number): Promise<void> {
  const draft = openDraft(app, problemId);
  const ready = draft && draft.mode !== 'kept' && previewIfReady(app, draft);
  if (!ready) return Promise.resolve();
  const settling = settlingOf(app);
  const { id } = ready.rejudge;
  const settled =
    settling.get(id) ??
    readAndSettle(app, ready)
      .catch((error: unknown) => app.log.error({ err: error }, 'A draft could not be applied'))
      .finally(() => settling.delete(id));
  settling.set(id, settled);
  return settled;
}

/** Call it in the transaction that seals the draft. One that can change no result is applied in it. */
export function settleSoon(app: App, draft: Draft): void {
  const ready = draft.mode === 'kept' ? null : previewIfReady(app, draft);
  if (ready?.isSurelyHarmless) applyByItself(app, ready);
  else if (ready) app.db.afterCommit(() => void settle(app, draft.problemId));
}
