import { EventEmitter } from 'node:events';
import type { Phrase } from '../../common/words/phrases.ts';
import type { App } from '../base/app.ts';
import { perApp } from '../base/app.ts';

/** They only refresh caches and streams, since a killed server loses them. */
export interface Events {
  /** A submission arrived, or its current judging changed. */
  submission: [{ contestId: number; contestantId: number; problemId: number; submissionId: number }];
  /** Something changed that concerns a whole contest: its times, its problems or their verdicts. */
  contest: [{ contestId: number }];
  /** Somebody entered a contest, or their entry changed. */
  contestant: [{ contestId: number; contestantId: number }];
  /** A draft's rejudge has judged the submissions that it waits for. A start looks for any that this did not reach. */
  rejudged: [{ problemId: number }];
  /** A part of applying a draft has ended, so one that waited behind it may go on. A start looks for any too. */
  applied: [];
  /** An account may have lost a sign-in, or some of its rights. */
  access: [{ userId: number }];
  /** There is something new to read: for an account, for a contestant, for a group, or else for all. */
  message: [{ contestId: number; userId?: number; contestantId?: number; group?: string; phrases: Phrase[] }];
}

export const eventsOf = perApp(() => new EventEmitter<Events>());

/** Tells listeners of a change, once it is committed. */
export function publish<Name extends keyof Events>(app: App, name: Name, ...event: Events[Name]): void {
  app.db.afterCommit(() => (eventsOf(app) as EventEmitter).emit(name, ...event));
}
