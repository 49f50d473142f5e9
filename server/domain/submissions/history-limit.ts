// A contestant's history is read and scored in one go, on the server's thread. Its size is limited, so that nobody
// else waits for it.

import * as said from '../../../common/words/quantities.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { countedSize } from '../contests/stored-outputs.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** Whether reading the contestant's history takes more than a few milliseconds. */
export const hasLongHistory = ({ contestant }: OpenedProblem): boolean => (contestant?.storedOutputs ?? 0) > 1000;

export function refuseLongHistory(app: App, { contestant, revision }: OpenedProblem, outputs: number): void {
  const limit = app.settings.limits.storedOutputs;
  const stored = contestant?.storedOutputs ?? 0;
  if (stored + countedSize(outputs, revision.testSet.length) <= limit) return;
  const message = say(
    'The number of your outputs in this contest would pass the limit of {limit}. Each upload counts as at least {min}. Ask an admin.',
    {
      limit: said.number(limit),
      min: said.number(countedSize(1, revision.testSet.length)),
    },
  );
  throw new Refusal(413, 'storage-full', message);
}
