import type { Logger } from 'pino';
import { BlobLost } from '../../common/blobs/blobs.ts';
import { say } from '../../common/words/say.ts';
import { SyncFailed } from './database/log-sync.ts';
import { Refusal } from './refusal.ts';
import { diskFull } from './storage/disk.ts';

const notSaved = (): Refusal =>
  new Refusal(
    503,
    'disk-failing',
    say("The judge's disk has failed, so nothing was saved. Send it again, and tell an admin if it repeats."),
  ).retryAfter(5);

const notConfirmed = (): Refusal =>
  new Refusal(
    503,
    'not-confirmed',
    say(
      'The judge has taken this, but its disk is failing, so it could still be lost. Tell an admin, and check later that it is there.',
    ),
  );

/** Explains any error to the user. One that we did not foresee is logged, and its details stay out of the reply. */
export function explainError(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  log.error({ err: error }, 'A request failed');
  if (error instanceof BlobLost)
    return new Refusal(
      500,
      'file-lost',
      say("A file is missing or damaged in the judge's data folder. Tell an admin."),
    );
  if (error instanceof SyncFailed) return error.isCommitted ? notConfirmed() : notSaved();
  const { code } = error as { code?: string };
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'SQLITE_FULL') return diskFull();
  return new Refusal(
    500,
    'internal',
    say('The judge failed, and has logged why. Try again, and tell an admin if it repeats.'),
  );
}
