// How far the judging of a long upload has come.

import { HEARTBEAT_MS } from '../../../common/jobs.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Progress } from '../../domain/submissions/progress.ts';

export interface JudgingView extends Progress {
  words: Text;
}

export const judgingView = (progress: Progress | null | undefined): JudgingView | null =>
  progress ? { ...progress, words: say('{done, number} of {all, number} judged', { ...progress }) } : null;

/** Progress is stored nowhere, so no change announces it. The page looks again once workers have spoken. */
export const nextLookAt = ({ clock }: App): number => clock() + HEARTBEAT_MS;
