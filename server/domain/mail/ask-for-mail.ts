// The requests that lead to mail, and their limits. The judge must be of no use for flooding somebody's mailbox.

import { isIPv6 } from 'node:net';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { inBatches, inSlices } from '../../base/in-slices.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import { setUnconfirmedAddress } from '../accounts/addresses.ts';
import { may } from '../accounts/permissions.ts';
import { type Actor, USER_COLUMNS, type User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { mayAlterAccount } from '../contests/staff.ts';
import { enqueueMail, type Mail } from './owed-mail.ts';
import { recoveryAddressOf } from './recovery-address.ts';

const HOUR = 3600;
const INVITATIONS_A_DAY = 2000;
const INVITED_AT_ONCE = 1000;

const limitersOf = perApp(() => ({
  address: new RateLimiterMemory({ points: 3, duration: HOUR }),
  // A whole class may register through one address.
  client: new RateLimiterMemory({ points: 50, duration: HOUR }),
  organiser: new RateLimiterMemory({ points: INVITATIONS_A_DAY, duration: 24 * HOUR }),
}));

const isWithin = (limiter: RateLimiterMemory, key: string | number, points = 1): Promise<boolean> =>
  limiter.consume(key, points).then(
    () => true,
    () => false,
  );

/** One customer has a whole /64 of IPv6 addresses. */
function networkOf(client: string): string {
  const [start = ''] = client.split('::');
  return isIPv6(client) && !client.includes('.') ? start.split(':', 4).join(':') : client;
}

/** Who asks for a mail: their network address, and the code of their language. */
export interface Asker {
  client: string;
  language: string;
}

/** Every request counts, whether the address is known or not. */
async function mayBeSent(app: App, { client }: Asker, { purpose, address }: Mail): Promise<boolean> {
  const limiters = limitersOf(app);
  return (await isWithin(limiters.client, networkOf(client))) && isWithin(limiters.address, `${purpose} ${address}`);
}

export const tooMuchMail = (): Refusal =>
  new Refusal(
    429,
    'too-much-mail',
    say('Too many mails have been asked for. Look in your spam folder, or try again in an hour.'),
  );

/**
 * Returns whether the request was taken. Accounts are looked up only on sending, so neither the reply nor
 * its time tells whether the address is known.
 */
export async function askForReset(app: App, asker: Asker, address: string): Promise<boolean> {
  const mail: Mail = { purpose: 'reset', address, language: asker.language };
  if (!app.settings.mail || !(await mayBeSent(app, asker, mail))) return false;
  await app.db.sharedTransaction(() => enqueueMail(app, mail));
  return true;
}

/** Returns whether the request was within the limits. The address is kept either way, to be sent to later. */
export async function askForConfirmation(app: App, asker: Asker, user: User, address: string): Promise<boolean> {
  const mail: Mail = { purpose: 'confirmation', address, language: asker.language, userId: user.id };
  setUnconfirmedAddress(app, user, address);
  if (!(await mayBeSent(app, asker, mail))) return false;
  enqueueMail(app, mail);
  return true;
}

function requireMail({ settings }: App): void {
  if (!settings.mail) throw conflict('This judge sends no mail. Its operator can set LINEJUDGE_SMTP_URL.');
}

export function sendTrialMail(app: App, address: string): void {
  requireMail(app);
  enqueueMail(app, { purpose: 'trial', address, language: 'en' });
}

/** The contestants who have never signed in, and whose password `actor` may set. `address` is empty if they have none. */
async function inviteesOf(app: App, actor: User, contest: Contest): Promise<{ user: User; address: string }[]> {
  const sql = `SELECT ${USER_COLUMNS} FROM members JOIN users ON users.id = members.user_id
    WHERE members.contest_id = ? AND NOT has_signed_in AND NOT disabled`;
  const invitees: { user: User; address: string }[] = [];
  await inSlices(app.db.all<User>(sql, contest.id), (user) => {
    if (mayAlterAccount(app, actor, contest, user.id)) invitees.push({ user, address: recoveryAddressOf(app, user) });
  });
  return invitees;
}

export interface Invited {
  invited: number;
  withoutAddress: number;
  /** The people who have had several invitations within the hour. */
  heldBack: number;
}

export async function invite(app: App, actor: Actor, contest: Contest, language: string): Promise<Invited> {
  requireMail(app);
  const limiters = limitersOf(app);
  const invitees = await inviteesOf(app, actor.user, contest);
  const reachable = invitees.filter(({ address }) => address);
  if (reachable.length === 0)
    throw conflict('Nobody who is still to sign in has an e-mail address. Import a roster with a column of them.');
  if (!may(actor.user, 'administer') && !(await isWithin(limiters.organiser, actor.user.id, reachable.length))) {
    await limiters.organiser.reward(actor.user.id, reachable.length);
    throw new Refusal(
      429,
      'too-much-mail',
      `An organiser may send ${INVITATIONS_A_DAY} invitations a day. Ask an admin.`,
    );
  }
  let invited = 0;
  for (const some of inBatches(reachable, INVITED_AT_ONCE)) {
    const mails: Mail[] = [];
    for (const { user, address } of some)
      if (await isWithin(limiters.address, `invitation ${address}`))
        mails.push({ purpose: 'invitation', address, language, userId: user.id, contestId: contest.id });
    await app.db.sharedTransaction(() => {
      actor.confirm();
      for (const mail of mails) enqueueMail(app, mail);
    });
    invited += mails.length;
  }
  const withoutAddress = invitees.length - reachable.length;
  return { invited, withoutAddress, heldBack: reachable.length - invited };
}
