import type { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import type { Database } from './database/database.ts';
import type { Dispatcher } from './queue/dispatcher.ts';
import type { Settings } from './settings.ts';

/** Names one contestant's work on one problem in one contest. */
export interface ContestantProblem {
  contestId: number;
  userId: number;
  problemId: number;
}

export interface JudgeEvents {
  /** A submission arrived, or its current judging changed. */
  submission: [ContestantProblem & { submissionId: number }];
  /** Something changed that concerns a whole contest: its times, its problems or their verdicts. */
  contest: [{ contestId: number }];
  /** Somebody entered a contest, or their entry changed. */
  contestant: [{ contestId: number; userId: number }];
  /** An account may have lost a sign-in, or some of its rights. */
  access: [{ userId: number }];
  /** There is something new to read, for one contestant or for all. */
  message: [{ contestId: number; userId: number | null; text: string }];
}

/** One running judge. Every subject's functions take it, so that none reaches for a global or the real clock. */
export interface App {
  settings: Settings;
  db: Database;
  blobs: DiskBlobs;
  clock: () => number;
  log: Logger;
  events: EventEmitter<JudgeEvents>;
  dispatcher: Dispatcher;
}

/** Tells listeners of a change, once it is committed. */
export function publish<Name extends keyof JudgeEvents>(app: App, name: Name, ...event: JudgeEvents[Name]): void {
  app.db.afterCommit(() => (app.events as EventEmitter).emit(name, ...event));
}

/** State that each judge has one of, made on first use. Tests run several judges in one process. */
export function perApp<State>(create: (app: App) => State): (app: App) => State {
  const states = new WeakMap<App, State>();
  return (app) => {
    if (!states.has(app)) states.set(app, create(app));
    return states.get(app) as State;
  };
}
