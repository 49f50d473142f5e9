// The figures that a submission's page opens with.

import * as said from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { OpenedSubmission } from '../../domain/submissions/opened-submission.ts';
import type { Call } from '../http/route.ts';
import { countsAmong } from './comparison-view.ts';
import { gainOf, hasTotals } from './gain.ts';

export interface Figure {
  id: string;
  name: Text;
  shown: Text;
}

export async function totalsOf(call: Call, { submission, outputs }: OpenedSubmission): Promise<Figure[]> {
  if (!hasTotals(submission)) return [];
  const { value, finalValue, isOpenEnded } = submission;
  const gain = await gainOf(call, submission, 'if-ready');
  const counted = outputs.filter(countsAmong(outputs));
  const done = counted.filter(({ verdict }) => verdict === 'accepted').length;
  const tally = say('{done, number} of {all, number}', { done, all: counted.length });
  const figures = [
    isOpenEnded && value !== null && { id: 'total', name: say('Total'), shown: said.value(value) },
    finalValue !== null && { id: 'final-total', name: say('Final total'), shown: said.value(finalValue) },
    gain !== null && { id: 'gain', name: say('Points gained'), shown: said.gain(gain) },
    counted.length > 1 && { id: 'tally', name: said.verdict('accepted', isOpenEnded), shown: tally },
  ];
  return figures.filter((figure) => figure !== false);
}
