// How a pupil gets into a lesson with its code: as somebody new, as somebody who comes back, or with a slip.
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { own, say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { caseless, folded } from '../../base/plain-text.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import { checkTag } from '../accounts/passwords.ts';
import { checkCredentials, credentials, digestOwnPassword, type Proof, type Visitor } from '../accounts/sign-in.ts';
import { accountFields, findUser, freeUsernameFor, insertUser, type User } from '../accounts/users.ts';
import { contestantOf, countContestants } from '../contests/contestants.ts';
import { type Contest, contestNamed } from '../contests/contests.ts';
import { enterInGroup, joinFields, tooManyGuesses, wrongCode } from '../contests/join.ts';
import { type Invitation, invitationOf } from '../contests/lessons.ts';
import { phaseOf } from '../contests/schedule.ts';

const MAX_PUPILS = 1000;
const MAX_NAMESAKES_TRIED = 10;

/** A whole school may mistype through one address. At this rate, guessing one code still takes thousands of years. */
const wrongCodesOf = perApp(() => new RateLimiterMemory({ points: 300, duration: 60 }));

const pupilFields = z.object({
  name: accountFields.name.transform((name) => name.normalize().replace(/\s+/g, ' ')),
  password: credentials.shape.password,
});

type Pupil = z.output<typeof pupilFields>;

interface Account extends Proof {
  name: string;
}

/** A code counts as wrong until it is found, so a burst of guesses gains nothing and right codes cost nothing. */
export async function checkCode(app: App, { address }: Visitor, fields: unknown): Promise<Invitation> {
  const { code } = parse(joinFields, fields);
  await wrongCodesOf(app)
    .consume(address)
    .catch(() => {
      throw tooManyGuesses();
    });
  const invitation = invitationOf(app, code);
  if (!invitation) throw wrongCode();
  await wrongCodesOf(app).reward(address);
  return invitation;
}

/** The lesson is read again, since the teacher may have closed it while a password was being hashed. */
function refuseIfClosed(app: App, { slug }: Contest): void {
  const lesson = contestNamed(app, slug);
  if (phaseOf(app, lesson) === 'over') throw new Refusal(403, 'contest-over', say('This contest is over.'));
  if (!lesson.joinByName || lesson.entry === 'roster' || countContestants(app, lesson.id) >= MAX_PUPILS)
    throw new Refusal(403, 'not-entered', say('This lesson takes nobody new now. Ask your teacher.'));
}

/** Whoever is in the lesson already gets in even when it takes nobody new. */
export function admit(app: App, { lesson, group }: Invitation, user: User): void {
  if (!contestantOf(app, lesson.id, user.id)) refuseIfClosed(app, lesson);
  enterInGroup(app, lesson, user, group);
}

const PUPILS = `SELECT username, name, password_digest AS digest FROM users
  WHERE role = 'contestant' AND NOT erased AND id NOT IN (SELECT user_id FROM staff)`;

const pupilsIn = ({ db }: App, lesson: Contest): Account[] =>
  db.all(`${PUPILS} AND id IN (SELECT user_id FROM members WHERE contest_id = ?) LIMIT ?`, lesson.id, MAX_PUPILS);

/** A slip's password is too random to be anybody else's, so it finds its account however the name is spelled. */
const slipHolder = (pupils: Account[], { password }: Pupil): Account | undefined =>
  pupils.find(({ digest }) => checkTag(digest, password) === 'matches');

function refuseNamesake(pupils: Account[], { name }: Pupil): void {
  if (!pupils.some((pupil) => caseless(pupil.name) === caseless(name))) return;
  throw conflict(
    say(
      '{name} is in this lesson already. If that is you, type your password or the one on your slip, and press “I have joined before”. If not, add your family name or a number.',
      { name: own(name) },
    ),
  ).at('name');
}

/** The accounts of that name from lessons and rosters. Accents are ignored, since another device may have another keyboard. */
const earlierNamesakes = ({ db }: App, { name }: Pupil): Account[] =>
  db.all(
    `${PUPILS} AND made_in IS NOT NULL AND folded(name) = ? ORDER BY id DESC LIMIT ?`,
    folded(name),
    MAX_NAMESAKES_TRIED,
  );

/** Those of the accounts that have this password. */
async function withPassword(
  app: App,
  visitor: Visitor,
  accounts: Pick<Account, 'username'>[],
  { password }: Pupil,
): Promise<Proof[]> {
  const proofs: Proof[] = [];
  for (const { username } of accounts) {
    try {
      proofs.push(await checkCredentials(app, visitor, { username, password }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'wrong-credentials')) throw error;
    }
  }
  return proofs;
}

/** Two pupils may well share a name and a password. The second is refused, or nothing would tell their accounts apart. */
export async function joinAsNew(app: App, visitor: Visitor, lesson: Contest, fields: unknown): Promise<Proof> {
  const pupil = parse(pupilFields, fields);
  const pupils = pupilsIn(app, lesson);
  const earlier = earlierNamesakes(app, pupil);
  const holder = slipHolder([...pupils, ...earlier], pupil);
  if (holder) return checkCredentials(app, visitor, { username: holder.username, password: pupil.password });
  refuseNamesake(pupils, pupil);
  if ((await withPassword(app, visitor, earlier, pupil)).length > 0)
    throw conflict(
      say(
        '{name} has an account from an earlier lesson. If that is you, press “I have joined before”. If not, add your family name or a number.',
        { name: own(pupil.name) },
      ),
    ).at('name');
  refuseIfClosed(app, lesson);
  const { password } = parse(z.object({ password: accountFields.password }), pupil);
  const digest = await digestOwnPassword(visitor, '', password);
  return app.db.sharedTransaction(() => {
    refuseNamesake(pupilsIn(app, lesson), pupil);
    const username = freeUsernameFor(app, pupil.name);
    const user = insertUser(app, { username, name: pupil.name, affiliation: '', role: 'contestant' }, digest);
    app.db.run('UPDATE users SET made_in = ? WHERE id = ?', lesson.id, user.id);
    admit(app, { lesson }, user);
    return { username, digest };
  });
}

/** The accounts that a name may stand for, in sets of which the likeliest comes first. */
function candidatesFor(app: App, lesson: Contest, pupil: Pupil): Pick<Account, 'username'>[][] {
  const pupils = pupilsIn(app, lesson);
  const holder = slipHolder(pupils, pupil);
  if (holder) return [[holder]];
  const seen = new Set<string>();
  const isNew = ({ username }: Pick<Account, 'username'>): boolean => seen.size < seen.add(username).size;
  return [
    pupils.filter(({ name }) => caseless(name) === caseless(pupil.name)),
    pupils.filter(({ name }) => folded(name) === folded(pupil.name)),
    earlierNamesakes(app, pupil),
    [findUser(app, pupil.name) ?? []].flat(),
  ].map((accounts) => accounts.slice(0, MAX_NAMESAKES_TRIED).filter(isNew));
}

/** Never makes an account, so a mistyped password cannot part a pupil from their work. */
export async function comeBack(app: App, visitor: Visitor, lesson: Contest, fields: unknown): Promise<Proof> {
  const pupil = parse(pupilFields, fields);
  for (const accounts of candidatesFor(app, lesson, pupil)) {
    const [proof, another] = await withPassword(app, visitor, accounts, pupil);
    // One of two namesakes has changed to the other's password. A new one tells them apart again.
    if (another) break;
    if (proof) return proof;
  }
  const words = say('The name or the password is wrong. Your teacher can give you a new password.');
  throw new Refusal(401, 'wrong-credentials', words).at('password');
}
