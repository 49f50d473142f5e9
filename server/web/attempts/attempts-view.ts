// Staff's list of timed attempts.

import {
  type AttemptFilter,
  attemptsStanding,
  type ListedAttempt,
  listAttempts,
} from '../../domain/submissions/list-attempts.ts';
import { managing } from '../http/contest-frame.ts';
import { type Paged, paged } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

export interface AttemptsView {
  timeZone: string;
  giveBackAddress: string;
  attempts: Paged<ListedAttempt & { submissionsAddress: string; isRunning: boolean }>;
  /** The attempts that one button gives back. `lastId` leaves out any that start after the page is drawn. */
  matching: { count: number; lastId: number; filter: [string, AttemptFilter[keyof AttemptFilter]][] } | null;
}

export function attemptsView(call: Call, filter: AttemptFilter): AttemptsView {
  const { app } = call;
  const { managed, home } = managing(call);
  const matchingIds = Object.values(filter).some(Boolean) ? attemptsStanding(app, managed, filter) : [];
  const lastId = matchingIds.at(-1);
  return {
    timeZone: managed.timeZone,
    giveBackAddress: `${home}/attempts/give-back`,
    attempts: paged(call.request, (...page) =>
      listAttempts(app, managed, filter, ...page).map((attempt) => ({
        ...attempt,
        submissionsAddress: `/admin/submissions?contest=${managed.slug}&username=${encodeURIComponent(attempt.username)}`,
        isRunning: attempt.expiresAt > app.clock() && !attempt.rejected,
      })),
    ),
    matching: lastId === undefined ? null : { count: matchingIds.length, lastId, filter: Object.entries(filter) },
  };
}
