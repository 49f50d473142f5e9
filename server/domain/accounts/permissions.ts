import type { User } from './users.ts';

export type Action =
  | 'administer'
  | 'enter-any-contest'
  | 'open-closed-problems'
  | 'upload-at-any-time'
  | 'read-any-submission'
  | 'see-hidden-results';

const GRANTED: Record<User['role'], Action[]> = {
  admin: [
    'administer',
    'enter-any-contest',
    'open-closed-problems',
    'upload-at-any-time',
    'read-any-submission',
    'see-hidden-results',
  ],
  contestant: [],
};

/** The one place where a role becomes a right. A visitor has none. */
export function may(user: Pick<User, 'role'> | null, action: Action): boolean {
  return user !== null && GRANTED[user.role].includes(action);
}
