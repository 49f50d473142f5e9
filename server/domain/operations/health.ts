import type { Lane } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import type { Blockage } from './blockages.ts';

export interface Health {
  ready: boolean;
  queue: 'redis' | 'embedded';
  workers: number;
  pending: number;
}

export function healthOf({ db, dispatcher }: App): Health {
  const workers = dispatcher.workers().length;
  const isInstalling = db.exists(`SELECT 1 FROM jobs CROSS JOIN test_case_versions draft ON draft.id = subject_id
    WHERE jobs.kind = 'test-case' AND NOT needs_isolation
      AND NOT EXISTS (SELECT 1 FROM test_case_versions WHERE problem_id = draft.problem_id AND added_in IS NOT NULL)`);
  return {
    ready: workers > 0 && !isInstalling && db.takesWrites,
    queue: dispatcher.queue,
    workers,
    pending: db.number('SELECT count(*) FROM judgings WHERE current AND verdict IS NULL'),
  };
}

/** The state of judging, as the overview's badge says it. `tone` is the badge's style. */
export function judgingState({ ready, workers }: Health, [blockage]: Blockage[]): { words: string; tone: string } {
  if (workers === 0) return { words: 'No worker', tone: 'wrong-answer' };
  if (blockage) return { words: blockage.headline, tone: 'pending' };
  return ready ? { words: 'Healthy', tone: 'accepted' } : { words: 'Preparing problems', tone: 'pending' };
}

/** How long the oldest job has waited, in milliseconds. Pictures may wait. */
export function backlogAge({ db, clock }: App): number {
  const [oldest = clock()] = db.column<number>(
    "SELECT created_at FROM jobs WHERE kind <> 'drawing' ORDER BY id LIMIT 1",
  );
  return clock() - oldest;
}

export function judgeErrorCount({ db }: App): number {
  return db.number("SELECT count(*) FROM judgings WHERE current AND verdict = 'judge-error'");
}

export function jobsOwed({ db }: App, lane?: Lane): number {
  return lane ? db.number('SELECT count(*) FROM jobs WHERE lane = ?', lane) : db.number('SELECT count(*) FROM jobs');
}

export function submissionsEver({ db }: App): number {
  return db.number('SELECT max(id) FROM submissions');
}
