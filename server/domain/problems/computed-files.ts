// The inputs and answers that a problem's programs make for its test cases count towards its owner's quota.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { ComputedAnswer, PrepareTask } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { overQuota } from '../../base/storage/over-quota.ts';
import { bytesLeft, charge, type Holder } from '../../base/storage/quotas.ts';
import { userById } from '../accounts/manage.ts';
import { holderOf, quotaOf } from '../accounts/staff-quota.ts';
import { problemById } from './problems.ts';

function holderFor(app: App, problemId: number): Holder | null {
  const { ownerId } = problemById(app, problemId);
  return ownerId === null ? null : holderOf(userById(app, ownerId));
}

/** A file's size is known only once a worker has stored it, so the last one may pass the quota. No more are made then. */
export function ifRoomFor(app: App, problemId: number, task: PrepareTask): PrepareTask {
  const makesFiles = 'generator' in task.source || (task.solver !== null && !task.knownAnswer);
  const holder = makesFiles && holderFor(app, problemId);
  if (holder && bytesLeft(app, holder) === 0) throw overQuota(quotaOf(app, holder));
  return task;
}

export function chargeComputed(
  app: App,
  problemId: number,
  generated: BlobRef | null,
  computed: ComputedAnswer | null,
): void {
  const holder = holderFor(app, problemId);
  for (const file of [generated, computed?.answer]) if (holder && file) charge(app, holder, file);
}
