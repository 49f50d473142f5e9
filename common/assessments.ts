import type { Assessment } from './jobs.ts';
import type { Verdict } from './verdict.ts';

export function unscored(verdict: Verdict, message: string, adminMessage = ''): Assessment {
  return { verdict, score: 0, message, adminMessage, difference: null };
}

export function judgeError(adminMessage: string): Assessment {
  const message = 'The judge failed on this output. It costs you nothing, and the admins have been told.';
  return unscored('judge-error', message, adminMessage);
}
