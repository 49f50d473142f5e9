import { setSiteSetting, siteSetting } from '../../base/database/site-settings.ts';
import type { Judge } from '../../base/judge.ts';
import { digestOf, newToken } from './tokens.ts';

/** All workers share one token. Making another revokes it. */
export function replaceWorkerToken({ db }: Judge): string {
  const token = newToken();
  setSiteSetting(db, 'worker-token', digestOf(token));
  return token;
}

export function isWorkerToken({ db }: Judge, token: string | undefined): boolean {
  return token !== undefined && digestOf(token) === siteSetting(db, 'worker-token');
}
