// The notes above a problem's test cases.

import { adjustment, length, percent, plannedTime } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { lateStepsLeft, ownDueTime, shareAt } from '../../domain/contests/window.ts';
import { isPuzzle } from '../../domain/problems/model.ts';
import { adjustmentsAt, adjustmentsOf } from '../../domain/standings/adjustments.ts';
import type { AttemptState } from '../../domain/submissions/attempt-state.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import type { ProblemState } from './problem-state.ts';

interface DueView {
  isPast: boolean;
  sentences: Text[];
  lateSteps: Text[];
}

interface AttemptView {
  tone: 'good' | 'warn' | 'bad' | '';
  headline: Text | null;
  sentences: Text[];
  /** Set while the attempt is running. */
  expiresAt: number | null;
  /** Where the form that starts an attempt is sent. Null if none may start now. */
  startAction: string | null;
}

export interface NotesView {
  /** Why uploads are refused. */
  barrier: Text | null;
  due: DueView | null;
  hold: Text | null;
  adjustments: Text[];
  /** Why the contestant's inputs are not ready. */
  waiting: Text | null;
  attempt: AttemptView | null;
  pause: { why: Text; until: number } | null;
}

const ON_HOLD = say('This problem is on hold. Uploads are saved with their time, and judged when the hold ends.');

function dueView({ contest, contestant, problem, window }: OpenedProblem, now: number): DueView | null {
  const dueAt = ownDueTime(contest, contestant, problem);
  if (dueAt === null) return null;
  const due = { time: plannedTime(dueAt, contest.timeZone) };
  const lateSteps = lateStepsLeft(contest, window, now).map(({ share, endsAt }) =>
    say('A late upload earns {share} until {time}.', {
      share: percent(share),
      time: plannedTime(endsAt, contest.timeZone),
    }),
  );
  if (now < dueAt) return { isPast: false, sentences: [say('It is due on {time}.', due)], lateSteps };
  const share = shareAt(contest, window, now);
  const earns =
    share > 0
      ? say('An upload now earns {share} of its points, and cannot lower your score.', { share: percent(share) })
      : say('An upload now earns nothing, and cannot lower your score.');
  return { isPast: true, sentences: [say('It was due on {time}.', due), earns], lateSteps };
}

function attemptOutcome(status: AttemptState['status'], isWithheld: boolean): Pick<AttemptView, 'tone' | 'headline'> {
  switch (status) {
    case 'none':
      return { tone: '', headline: say('This problem is timed.') };
    case 'open':
      return { tone: 'warn', headline: null };
    case 'solved':
      return { tone: 'good', headline: say('This attempt solved the problem.') };
    case 'failed':
      return { tone: 'bad', headline: say('A wrong answer ended your attempt.') };
    case 'given-back':
      return { tone: '', headline: say('Your attempt was given back.') };
    case 'expired':
      return isWithheld
        ? { tone: '', headline: say('Your attempt is over.') }
        : { tone: 'bad', headline: say('Your attempt’s time ran out.') };
  }
}

function nextAttemptInWords({ rules, left, barrier }: AttemptState, isWithheld: boolean, hasInput: boolean): Text[] {
  const sentences: Text[] = [];
  if (left !== 0) {
    const limit = { length: length(rules.seconds) };
    sentences.push(
      hasInput
        ? say(
            'An attempt gives you the secret inputs and {length} to upload their outputs, so have your program ready.',
            limit,
          )
        : say('An attempt gives you {length} to send your answer.', limit),
    );
    if (!isWithheld) sentences.push(say('A wrong answer or running out of time ends it, and costs one try.'));
  }
  if (barrier) sentences.push(barrier.words);
  else if (left !== null)
    sentences.push(say('You have {attempts, plural, one {# attempt} other {# attempts}} left.', { attempts: left }));
  return sentences;
}

export function attemptView(attempt: AttemptState, isWithheld: boolean, address: string, hasInput = true): AttemptView {
  const { status, expiresAt } = attempt;
  const { tone, headline } = attemptOutcome(status, isWithheld);
  if (status === 'open' && expiresAt !== null) {
    const sentences = [
      hasInput
        ? say(
            'Your attempt is running. Download the inputs, and upload a right output for every secret test case in time.',
          )
        : say('Your attempt is running. Send your answer in time.'),
      isWithheld ? say('You get no verdict, and may send again until the timer ends.') : say('A wrong answer ends it.'),
    ];
    return { tone, headline: null, sentences, expiresAt, startAction: null };
  }
  if (attempt.isDone) {
    const sentences = [say('This attempt solved the problem.')];
    return { tone, headline: null, sentences, expiresAt: null, startAction: null };
  }
  const startAction = attempt.barrier ? null : `${address}/attempts`;
  return { tone, headline, sentences: nextAttemptInWords(attempt, isWithheld, hasInput), expiresAt: null, startAction };
}

export function notesView(app: App, state: ProblemState, waiting: Text | null): NotesView {
  const { opened, barrier, attempt } = state;
  const { pause } = state.pace;
  const adjustments = adjustmentsOf(app, opened.contest, opened.contestantId, opened.viewer);
  return {
    barrier: barrier?.words ?? null,
    due: barrier ? null : dueView(opened, app.clock()),
    hold: opened.problem.onHold ? ON_HOLD : null,
    adjustments: adjustmentsAt(adjustments, opened.problemId).map((one) =>
      say('Your result is adjusted by <strong>{amount}</strong>. The reason: <bdi>{reason}</bdi>', {
        amount: adjustment(one),
        reason: one.reason,
      }),
    ),
    waiting,
    attempt:
      attempt && !barrier
        ? attemptView(attempt, state.isWithheld, state.address, !isPuzzle(opened.revision.rules))
        : null,
    pause: pause?.until ? { why: pause.why, until: pause.until } : null,
  };
}
