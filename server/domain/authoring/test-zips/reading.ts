import type { TestKind } from '../../problems/model.ts';

/** What a file of a zip may be taken for. An input's role is the kind of its test case. */
export const ROLES = ['undecided', 'sample', 'secret', 'answer', 'passed-over'] as const;

export type Role = (typeof ROLES)[number];

export interface Reading {
  path: string;
  role: Role;
  /** The name of its test case, which ties an answer to its input. Other files have the one that they would get. */
  test: string;
  /** Why it was passed over or left undecided, until the setter chooses. */
  reason: string;
}

export const isInput = (role: Role): role is TestKind => role === 'secret' || role === 'sample';

/** Test cases' names are the same in any letter case. */
export const testKey = ({ test }: Pick<Reading, 'test'>): string => test.toLowerCase();
