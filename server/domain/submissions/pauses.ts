// Waits after wrong answers, and the cap for each day. Both go by the results that the contestant may see.

import { DateTime } from 'luxon';
import { duration } from '../../../common/format.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { isInTime } from '../contests/window.ts';
import { inOrderSent, type OutputRecord } from '../standings/history.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { historyOn } from '../standings/read-history.ts';
import { ruleOf } from '../standings/rules.ts';
import type { OpenedProblem } from './opened-problem.ts';

export interface Pace {
  /** Null where there is no cap. */
  leftToday: number | null;
  /** Why no secret output is taken just now. `until` is null while it depends on a verdict. */
  pause: { code: string; why: Text; until: number | null } | null;
}

const isFree = ({ repeated, verdict }: OutputRecord): boolean =>
  repeated || verdict === 'presentation-error' || verdict === 'judge-error';

export function paceOf(app: App, opened: OpenedProblem, at: number): Pace {
  const { contest, contestant, problem, window } = opened;
  const waits = contest.wrongWaitSeconds;
  const cap = contest.submissionsPerDay;
  if ((waits.length === 0 && cap === null) || !isInTime(window, at)) return { leftToday: null, pause: null };
  const history = inOrderSent(historyOn(app, contest, contestant, 'owner', problem));
  const costly = history
    .map((sent) => ({ at: window.opensAt + sent.at, outputs: sent.outputs.filter((one) => !isFree(one)) }))
    .filter(({ outputs }) => outputs.length > 0);

  const today = DateTime.fromMillis(at, { zone: contest.timeZone }).startOf('day');
  const leftToday = cap && Math.max(0, cap - costly.filter((sent) => sent.at >= today.toMillis()).length);
  const isWrong = ({ verdict }: OutputRecord): boolean =>
    verdict === 'wrong-answer' || (verdict === 'partial' && !ruleOf(contest).scoresTestCases);
  const wrong = costly.filter(({ outputs }) => outputs.some(isWrong));
  const waitEnds = (wrong.at(-1)?.at ?? 0) + 1000 * (waits[Math.min(wrong.length, waits.length) - 1] ?? 0);
  if (leftToday === 0) {
    const until = Math.max(waitEnds, today.plus({ days: 1 }).startOf('day').toMillis());
    return {
      leftToday,
      pause: {
        code: 'daily-limit',
        why: say('You have made today’s {uploads, plural, one {# upload} other {# uploads}} for this problem.', {
          uploads: cap ?? 0,
        }),
        until,
      },
    };
  }
  if (at < waitEnds)
    return { leftToday, pause: { code: 'wait', why: say('There is a wait after a wrong answer.'), until: waitEnds } };
  // The next upload waits for pending verdicts, or quick guesses would avoid the wait after a wrong answer.
  const isAwaited =
    waits.length > 0 &&
    !withholdsFromOwner(app, contest, problem.id) &&
    costly.some(({ outputs }) => outputs.some(({ verdict }) => !verdict));
  return {
    leftToday,
    pause: isAwaited
      ? { code: 'verdict-pending', why: say('Wait for the verdict on your last upload.'), until: null }
      : null,
  };
}

export function refuseDuringPause(app: App, opened: OpenedProblem, at: number): void {
  const { pause } = paceOf(app, opened, at);
  if (!pause) return;
  const ms = pause.until === null ? 1000 : pause.until - at;
  const seconds = Math.ceil(ms / 1000);
  const when = pause.until !== null && say('Try again in {duration}.', { duration: duration(1000 * seconds) });
  throw new Refusal(
    429,
    pause.code,
    joined([pause.why, when, say('This upload was not judged, and costs nothing.')]),
  ).retryAfter(seconds);
}
