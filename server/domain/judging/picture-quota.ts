// The pictures drawn for a contestant have a quota apart from their outputs'. A setter's large pictures therefore never
// cost anybody an upload, and a picture that does not fit is only left out.

import type { JudgeTask, OutputResult } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { bytesLeft, chargeIfItFits } from '../../base/storage/quotas.ts';

export const NO_ROOM = { code: 'no-room-for-picture' } as const;

/** Shares what is left among the outputs, so that the worker stores no picture that would be left out. */
export function withRoomForPictures(app: App, contestantId: number, task: JudgeTask): JudgeTask {
  if (task.isLight) return task;
  const maxPictureBytes = Math.floor(bytesLeft(app, `pictures ${contestantId}`) / task.outputs.length);
  return { ...task, outputs: task.outputs.map((output) => ({ ...output, maxPictureBytes })) };
}

/** Counts a result's picture, or leaves it out and says so. Another judging may have taken its room meanwhile. */
export function withPictureIfItFits(app: App, contestantId: number, result: OutputResult): OutputResult {
  const { picture, isPictureLeftOut, ...rest } = result;
  const fits = picture ? chargeIfItFits(app, `pictures ${contestantId}`, picture) : !isPictureLeftOut;
  return fits ? result : { ...rest, message: [...rest.message, NO_ROOM] };
}
