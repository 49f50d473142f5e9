import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { atMost, REQUIRED } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Turn } from './hashing-queue.ts';
import { checkTag, digestPassword, passwordMatches } from './passwords.ts';
import { isStaff } from './permissions.ts';
import { throttled } from './throttle.ts';
import { digestOf } from './tokens.ts';
import { USER_COLUMNS, type User } from './users.ts';

export const credentials = z.object({
  username: z.string().trim().min(1, REQUIRED).max(200, atMost(200)),
  password: z.string().min(1, REQUIRED).max(200, atMost(200)),
});

/** Where a try at a password comes from. */
export interface Visitor {
  address: string;
  /** The mark that `browserMarkOf` gave this browser at an earlier sign-in. */
  mark: string | undefined;
  client: Turn['client'];
}

/** Proof that somebody knew the password behind this digest. Use it only through `actOnProof`. */
export interface Proof {
  username: string;
  digest: string;
}

const wrongCredentials = (): Refusal =>
  new Refusal(401, 'wrong-credentials', say('The username or the password is wrong.')).at('password');

export function storedDigest({ db }: App, username: string): string | undefined {
  return db.column<string>('SELECT password_digest FROM users WHERE username = ?', username)[0];
}

/** Left in a browser that signs in. Its later tries are paced apart from its address, which a rival may share. */
export const browserMarkOf = ({ digest }: Proof): string => digestOf(digest);

export async function checkCredentials(
  app: App,
  visitor: Visitor,
  { username, password }: z.output<typeof credentials>,
): Promise<Proof> {
  const digest = storedDigest(app, username);
  // Usernames are public, on the scoreboard and at registration, so a quick refusal of an unknown one reveals nothing.
  if (digest === undefined && username.includes('@'))
    throw new Refusal(401, 'wrong-credentials', say('Sign in with your username, and not your e-mail address.')).at(
      'username',
    );
  if (!digest) throw wrongCredentials();
  const tag = checkTag(digest, password);
  if (tag === 'differs') throw wrongCredentials();

  const proof = { username, digest };
  const address = visitor.mark === browserMarkOf(proof) ? visitor.mark : visitor.address;
  const account = username.toLowerCase();
  const verify = async (kind: 'generated-password' | 'password'): Promise<void> => {
    // Lanes go by the real address, since a mark can be had for every account that one registers.
    const turn: Turn = { lane: [kind, visitor.address, account], client: visitor.client };
    if (!(await passwordMatches(digest, password, turn))) throw wrongCredentials();
  };
  if (tag === 'matches') await verify('generated-password');
  else await throttled(app, { address, account }, () => verify('password'));
  return proof;
}

export const mayUsePassword = ({ settings }: App, user: User): boolean =>
  isStaff(user) || settings.signOn?.contestantsHavePasswords !== false;

/** Hashing takes a while, so the transaction that acts makes sure that the account was not reset or disabled meanwhile. */
export function actOnProof<Result>(app: App, proof: Proof, act: (user: User) => Result): Promise<Result> {
  return app.db.sharedTransaction(() => {
    const sql = `SELECT ${USER_COLUMNS} FROM users WHERE username = ? AND password_digest = ?`;
    const user = app.db.get<User>(sql, proof.username, proof.digest);
    if (!user) throw wrongCredentials();
    if (user.disabled)
      throw new Refusal(403, 'disabled', say('This account is disabled. Ask an admin.')).at('username');
    if (!mayUsePassword(app, user))
      throw new Refusal(
        403,
        'passwords-off',
        say('Contestants use single sign-on here. A script takes a token from your account page.'),
      ).at('password');
    return act(user);
  });
}

/** Hashes a password that a visitor or a contestant has chosen. */
export function digestOwnPassword({ address, client }: Visitor, account: string, password: string): Promise<string> {
  return digestPassword(password, { lane: ['new-password', address, account], client });
}
