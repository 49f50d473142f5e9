import type { User } from './users.ts';

export const STAFF_ROLES = ['organiser', 'assistant'] as const;

/** An account's role in running one contest. An empty list of groups means all groups. */
export interface StaffRole {
  role: (typeof STAFF_ROLES)[number];
  groups: string[];
}

const RIGHTS_OF_ROLES = {
  organiser: ['organise', 'assist', 'see-hidden-results', 'open-closed-problems', 'upload-at-any-time'],
  assistant: ['assist', 'see-hidden-results'],
} as const satisfies Record<StaffRole['role'], string[]>;

/** `assist` is to enter a contest, read its submissions and grades, and answer its questions. */
export type Action = (typeof RIGHTS_OF_ROLES)['organiser'][number] | 'administer' | 'write-problems';

type Holder = Pick<User, 'role'> & Partial<Pick<User, 'posts'>>;

/** A user's staff roles, by contest id. */
export const staffRolesOf = (user: Holder | null): Record<number, StaffRole> => JSON.parse(user?.posts ?? '{}');

/** The one place where a role becomes a right. A visitor has none, and a staff role counts only in its contest. */
export function may(user: Holder | null, action: Action, contest?: { id: number }): boolean {
  if (user?.role === 'admin') return true;
  if (action === 'write-problems') return user?.role === 'setter';
  const staffRole = contest && user?.posts !== '{}' ? staffRolesOf(user)[contest.id] : undefined;
  if (!staffRole) return false;
  // The whole scoreboard tells of other groups too.
  if (action === 'see-hidden-results' && staffRole.groups.length > 0) return false;
  return (RIGHTS_OF_ROLES[staffRole.role] as readonly Action[]).includes(action);
}

export const mayEdit = (user: User | null, { ownerId }: { ownerId: number | null }): boolean =>
  may(user, 'administer') || (may(user, 'write-problems') && ownerId === user?.id);

export const isStaff = (user: Holder | null): boolean =>
  user !== null && (user.role !== 'contestant' || (user.posts ?? '{}') !== '{}');

/** The groups that somebody who may assist is limited to; null for all. */
export function groupsOpenTo(user: User, contest: { id: number }): string[] | null {
  const groups = staffRolesOf(user)[contest.id]?.groups ?? [];
  return groups.length === 0 || may(user, 'administer') ? null : groups;
}
