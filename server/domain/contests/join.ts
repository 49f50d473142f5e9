import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { contestantById, enter } from './contestants.ts';
import { type Contest, contestNamed } from './contests.ts';
import { groupWithCode, hasGroupCodes, putInGroup } from './groups.ts';
import { phaseOf } from './schedule.ts';

export const joinFields = z.object({ code: z.string().max(100).default('') });

const guesses = perApp(() => new RateLimiterMemory({ points: 10, duration: 60 }));

/** Ignores case and punctuation, since people copy a code from a blackboard. */
export const plainCode = (code: string): string => code.toLowerCase().replace(/[^a-z0-9]/g, '');

export const tooManyGuesses = (): Refusal =>
  new Refusal(429, 'too-many-guesses', say('Too many tries. Wait a minute.')).retryAfter(60).at('code');

export const wrongCode = (): Refusal => invalid(say('That is not the join code. Ask the organiser for it.')).at('code');

export async function countGuess(app: App, user: User): Promise<void> {
  await guesses(app)
    .consume(user.id)
    .catch(() => {
      throw tooManyGuesses();
    });
}

export function enterInGroup(app: App, contest: Contest, user: User, group: string | undefined): void {
  app.db.transaction(() => {
    const contestantId = enter(app, contest, user);
    // Only staff move somebody from one group to another.
    if (group && !contestantById(app, contestantId).group) putInGroup(app, contest.id, contestantId, group);
  });
}

export async function join(app: App, user: User, slug: string, fields: unknown): Promise<Contest> {
  await countGuess(app, user);
  const contest = contestNamed(app, slug);
  if (contest.entry === 'roster')
    throw new Refusal(403, 'not-entered', say('Entry is by roster. Ask the organiser to add you.'));
  if (phaseOf(app, contest) === 'over' && !contest.practiceAllowed)
    throw new Refusal(403, 'contest-over', say('This contest is over.'));
  const typed = plainCode(parse(joinFields, fields).code);
  const group = typed ? groupWithCode(app, contest, (code) => plainCode(code) === typed) : undefined;
  const isNeeded = contest.entry === 'code' || (typed !== '' && hasGroupCodes(app, contest));
  if (isNeeded && !group && typed !== plainCode(contest.joinCode)) throw wrongCode();
  enterInGroup(app, contest, user, group);
  return contest;
}
