import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { asFieldMessage, atMost, requiredLine, textLine } from '../../base/fields.ts';
import { folded } from '../../base/plain-text.ts';
import { conflict } from '../../base/refusal.ts';
import { usernameMaker } from './usernames.ts';

export interface User {
  id: number;
  username: string;
  name: string;
  affiliation: string;
  role: 'admin' | 'setter' | 'contestant';
  disabled: 0 | 1;
  /** The account's `StaffRole` in each contest, as JSON. */
  posts: string;
}

/** Whoever asked for work that takes a while. */
export interface Actor {
  user: User;
  /** Refuses if they have lost their sign-in or role meanwhile. Await nothing between this and recording the work. */
  confirm(): void;
}

export const USER_COLUMNS = `users.id, users.username, users.name, users.affiliation, users.role, users.disabled,
  (SELECT json_group_object(CAST(staff.contest_id AS TEXT), json_object('role', staff.role, 'groups', json(group_names)))
    FROM staff WHERE staff.user_id = users.id) AS posts`;

export function refuseIfErased({ username }: User): void {
  if (username.startsWith('_')) throw conflict('This account has been erased.');
}

export const accountFields = {
  username: z
    .string()
    .trim()
    .regex(
      /^[A-Za-z0-9][\w.@-]{0,63}$/,
      asFieldMessage(say('Use 1 to 64 letters (a to z), digits or any of . - _ @, starting with a letter or digit.')),
    ),
  password: z
    .string()
    .min(8, asFieldMessage(say('Use at least 8 characters.')))
    .max(200, atMost(200)),
  name: requiredLine(100),
  affiliation: textLine(100).default(''),
};

export const newAccount = z.object(accountFields);

export function findUser({ db }: App, username: string): User | undefined {
  return db.get<User>(`SELECT ${USER_COLUMNS} FROM users WHERE username = ?`, username);
}

export function insertUser(
  app: App,
  account: Omit<User, 'id' | 'disabled' | 'posts'>,
  passwordDigest: string,
  email = '',
): User {
  const { username, name, affiliation, role } = account;
  refuseTaken(app, username);
  const id = app.db.insert(
    'INSERT INTO users (username, name, affiliation, role, password_digest, email, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    username,
    name,
    affiliation,
    role,
    passwordDigest,
    email,
    app.clock(),
  );
  return { id, username, name, affiliation, role, disabled: 0, posts: '{}' };
}

/** What a roster or a course system finds an account by. Any may be empty. */
export interface Identifiers {
  rosterId: string;
  email: string;
  /** The login id in Canvas, which need not be an e-mail address. */
  loginId: string;
}

export const identifiersOf = ({ db }: App, { id }: User): Identifiers =>
  db.get<Identifiers>(
    'SELECT roster_id AS rosterId, email, login_id AS loginId FROM users WHERE id = ?',
    id,
  ) as Identifiers;

/** An identifier that is undefined stays as it is. */
export function setIdentifiers(
  { db }: App,
  { id }: User,
  rosterId: string | undefined,
  email: string | undefined,
  loginId?: string,
): void {
  const sql = `UPDATE users SET roster_id = coalesce(?, roster_id), email = coalesce(?, email),
    login_id = coalesce(?, login_id) WHERE id = ?`;
  db.run(sql, rosterId ?? null, email?.toLowerCase() ?? null, loginId ?? null, id);
}

export function refuseTaken(app: App, username: string): void {
  if (findUser(app, username))
    throw conflict(say('The username {username} is taken. Choose another.', { username })).at('username');
}

export function searchUsers({ db }: App, search: string, limit: number, offset: number): User[] {
  const sql = `SELECT ${USER_COLUMNS} FROM users
    WHERE NOT erased AND instr(folded(username || ' ' || name || ' ' || affiliation), ?) ORDER BY username LIMIT ? OFFSET ?`;
  return db.all<User>(sql, folded(search), limit, offset);
}

/** A username made from a name, which no account has yet. */
export const freeUsernameFor = (app: App, name: string): string =>
  usernameMaker((username) => findUser(app, username) !== undefined)(name);
