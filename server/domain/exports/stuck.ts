// When a contestant counts as stuck, and who needs help first.

import type { Work } from './class-work.ts';

export const STUCK_AFTER = { rejections: 3, wrongSamples: 5, minutes: 10 };

export type WorkState = 'not-started' | 'working' | 'stuck' | 'solved';

/** When the work counts as stuck by time alone. Infinite if it never will. */
export function stuckAt({ isSolved, awaitsVerdict, progressedAt, dueAt }: Work): number {
  const at = progressedAt + STUCK_AFTER.minutes * 60_000;
  return isSolved || awaitsVerdict || at >= dueAt ? Infinity : at;
}

export function stateOf(work: Work | undefined, now: number): WorkState {
  if (!work) return 'not-started';
  if (work.isSolved) return 'solved';
  const keepsFailing = work.rejections >= STUCK_AFTER.rejections || work.wrongSamples >= STUCK_AFTER.wrongSamples;
  return keepsFailing || now >= stuckAt(work) ? 'stuck' : 'working';
}

/** In order of urgency. A contestant who is stuck on one problem and has since begun or sent another has `moved-on`. */
const NEEDS = ['stuck', 'not-started', 'moved-on', 'working', 'finished'] as const;

export interface Need {
  kind: (typeof NEEDS)[number];
  /** When a stuck contestant last made progress; otherwise 0. */
  since: number;
}

/** `works` has an entry for each problem. */
export function needOf(works: (Work | undefined)[], now: number): Need {
  const begun = works.filter((work) => work !== undefined);
  if (begun.length === 0) return { kind: 'not-started', since: 0 };
  const current = begun.reduce((latest, work) => (work.activeAt > latest.activeAt ? work : latest));
  if (stateOf(current, now) === 'stuck') return { kind: 'stuck', since: current.progressedAt };
  if (begun.some((work) => stateOf(work, now) === 'stuck')) return { kind: 'moved-on', since: 0 };
  return { kind: works.every((work) => work?.isSolved) ? 'finished' : 'working', since: 0 };
}

export const byUrgency = (a: Need, b: Need): number =>
  NEEDS.indexOf(a.kind) - NEEDS.indexOf(b.kind) || a.since - b.since;
