import { digestOf, newToken } from '../accounts/tokens.ts';
import { setSiteSetting, siteSetting } from '../database/site-settings.ts';
import type { Judge } from '../judge.ts';

/** All workers share one token. Making another revokes it. */
export function replaceWorkerToken({ db }: Judge): string {
  const token = newToken();
  setSiteSetting(db, 'worker-token', digestOf(token));
  return token;
}

export function isWorkerToken({ db }: Judge, token: string | undefined): boolean {
  return token !== undefined && digestOf(token) === siteSetting(db, 'worker-token');
}
