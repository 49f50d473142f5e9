// The table of a contestant's own marks.

import { clockTime, number, percent } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import { hasOpened } from '../../domain/contests/window.ts';
import type { Mark } from '../../domain/exports/gradebook.ts';
import { ownMarksOf } from '../../domain/exports/own-marks.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import type { Call } from '../http/route.ts';

export interface OwnMarksView {
  rows: { label: string; address: string; mark: Text; late: Text }[];
  total: Text;
}

function markInWords(mark: Mark | null, max: number | null): Text {
  if (!mark) return '–';
  const points = number(mark.points);
  return joined(
    [max === null ? points : say('{points} of {max}', { points, max: number(max) }), mark.isWaiting && say('Pending')],
    ' · ',
  );
}

/** Null until they have sent something. Problems are named by their labels, as a title may not be theirs to know yet. */
export async function ownMarksView(
  { app, user }: Call,
  { contest, contestant }: ContestFrame,
): Promise<OwnMarksView | null> {
  if (!contestant) return null;
  const own = await ownMarksOf(app, contest, contestant, user, 'if-ready');
  if (!own?.marks.some(({ result }) => result)) return null;
  const { marks, total, max } = own;
  const rows = marks
    .filter(({ problem }) => hasOpened(contest, problem, app.clock()))
    .map(({ problem, result, mark, isWithheld, max, late }) => ({
      label: problem.label,
      address: result ? `/contests/${contest.slug}/problems/${problem.slug}` : '',
      mark: isWithheld ? say('Withheld') : markInWords(mark, max),
      late: late
        ? say('{time} late, so it earns {share}', {
            time: clockTime(late.minutes * 60_000),
            share: percent(late.share),
          })
        : '',
    }));
  return { rows, total: markInWords(total, max) };
}
