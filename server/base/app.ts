import type { Logger } from 'pino';
import type { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { perObject } from '../../common/maps.ts';
import type { Database } from './database/database.ts';
import type { Dispatcher } from './queue/dispatcher.ts';
import type { Settings } from './settings.ts';

/** The running application. Every subject's functions take it, so that none reaches for a global or the real clock. */
export interface App {
  settings: Settings;
  db: Database;
  blobs: DiskBlobs;
  clock: () => number;
  log: Logger;
  dispatcher: Dispatcher;
}

/** Per-app state, made on first use. Tests run several apps in one process. */
export const perApp: <State>(create: (app: App) => State) => (app: App) => State = perObject;
