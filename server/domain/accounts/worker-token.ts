import type { App } from '../../base/app.ts';
import { setSiteSetting, siteSetting } from '../../base/database/site-settings.ts';
import { digestOf, newToken } from './tokens.ts';

/** All workers share one token. Making another revokes it. */
export function replaceWorkerToken({ db }: App): string {
  const token = newToken();
  setSiteSetting(db, 'worker-token', digestOf(token));
  return token;
}

export const workerTokenDigest = ({ db }: App): string | null => siteSetting(db, 'worker-token');

export function isWorkerToken(app: App, token: string | undefined): boolean {
  return token !== undefined && digestOf(token) === workerTokenDigest(app);
}
