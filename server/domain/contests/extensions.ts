import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { wholeNumber } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { sendMessage } from '../messages/messages.ts';
import type { Contestant } from './contestants.ts';
import { type Contest, problemsOf } from './contests.ts';
import { windowOf } from './window.ts';

export const extensionsField = z
  .record(z.string(), wholeNumber(0, 1e6))
  .describe('Minutes, by problem. Those left out stay.');

export function extend(app: App, contest: Contest, contestant: Contestant, given: Record<string, number>): void {
  const extensions = { ...contestant.extensions };
  const whose = { contestId: contest.id, contestantId: contestant.id };
  for (const [slug, minutes] of Object.entries(given)) {
    const problem = problemsOf(app, contest).find((one) => one.slug === slug);
    if (!problem) throw invalid(`This contest has no problem called ${slug.slice(0, 100)}.`).at('extensions');
    if (minutes === (extensions[problem.id] ?? 0)) continue;
    if (minutes > 0) extensions[problem.id] = minutes;
    else delete extensions[problem.id];
    app.db.run('UPDATE contestants SET extensions = ? WHERE id = ?', JSON.stringify(extensions), contestant.id);
    const { lateFrom } = windowOf(contest, { ...contestant, extensions }, problem);
    if (Number.isFinite(lateFrom))
      sendMessage(app, whose, [
        { code: 'problem-due', label: problem.label, at: lateFrom, timeZone: contest.timeZone },
      ]);
  }
}
