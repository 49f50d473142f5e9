import { isMany } from '../../../common/many.ts';
import type { App } from '../../base/app.ts';
import { judgedSoFar } from '../judging/judgings.ts';
import type { Submission } from '../standings/read-submissions.ts';

export interface Progress {
  done: number;
  all: number;
}

/** Null unless a long upload is being judged. Where verdicts are withheld, even the checker's pace could tell of them. */
export function progressOf(app: App, { id, outputs, verdict, isWithheld }: Submission): Progress | null {
  return verdict === null && !isWithheld && isMany(outputs) ? { done: judgedSoFar(app, id), all: outputs } : null;
}
