// The figures that a submission's page opens with.

import * as said from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { findContestant } from '../../domain/contests/contestants.ts';
import type { ContestProblem } from '../../domain/contests/contests.ts';
import { fieldFor, ownResults } from '../../domain/standings/own-results.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import type { Call } from '../http/route.ts';

export interface Figure {
  id: string;
  name: Text;
  shown: Text;
}

/** `problem` is missing once it has been taken out of the contest. */
export async function totalsOf(
  { app, user }: Call,
  submission: Submission,
  problem: ContestProblem | undefined,
): Promise<Figure[]> {
  const { id, contest, contestantId, verdict, value, finalValue, accepted, outputs, isOpenEnded } = submission;
  if (!verdict || (outputs === 1 && !isOpenEnded)) return [];
  const field = problem ? await fieldFor(app, contest, user, [problem], 'if-ready') : null;
  const gain = problem
    ? ownResults(app, contest, findContestant(app, contestantId) ?? null, problem, field, id).gain
    : null;
  const tally = say('{done, number} of {all, number}', { done: accepted, all: outputs });
  const figures = [
    isOpenEnded && value !== null && { id: 'total', name: say('Total'), shown: said.value(value) },
    finalValue !== null && { id: 'final-total', name: say('Final total'), shown: said.value(finalValue) },
    gain !== null && { id: 'gain', name: say('Points gained'), shown: said.gain(gain) },
    outputs > 1 && { id: 'tally', name: said.verdict('accepted', isOpenEnded), shown: tally },
  ];
  return figures.filter((figure) => figure !== false);
}
