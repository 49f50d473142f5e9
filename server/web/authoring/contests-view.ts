// What a problem's page says of the contests that have it.

import { count } from '../../../common/format.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { contestsHolding, type HoldingContest } from '../../domain/authoring/problem-contests.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import type { Call } from '../http/route.ts';

const PHASE_WORDS: Record<Phase, string> = { running: 'running', scheduled: 'not started', over: 'over' };

interface Mention {
  name: string;
  phase: string;
  /** The problem's page in the contest, if the reader can surely open that. */
  address: string | null;
}

export interface ContestsView {
  holding: Mention[];
  /** The contests that play an earlier revision, as part of a sentence. Empty if there are none. */
  behind: string;
  isBehindInPlay: boolean;
  /** The slug and name of each contest that the reader may add the problem to. */
  choices: string[][];
  /** The reader has no contest to add the problem to, and is not an admin. */
  needsAdmin: boolean;
}

export function contestsView({ app, user }: Call, problem: Problem): ContestsView {
  const mentionsOf = (contests: HoldingContest[]): Mention[] =>
    Object.entries(PHASE_WORDS).flatMap(([key, phase]) => {
      const inPhase = contests.filter((one) => one.phase === key);
      const named = inPhase.flatMap(({ contest }): Mention[] => {
        if (!contest) return [];
        const address = `/contests/${contest.slug}/problems/${problem.slug}`;
        return [{ name: contest.name, phase, address: may(user, 'open-closed-problems', contest) ? address : null }];
      });
      const unlisted = inPhase.length - named.length;
      return unlisted > 0 ? [...named, { name: count(unlisted, 'unlisted contest'), phase, address: null }] : named;
    });
  const holding = contestsHolding(app, user, problem);
  const behind = holding.filter(({ isBehind }) => isBehind);
  const choices = contestChoices(app, user, 'organise', problem.id).flatMap(({ slug, name, holdsIt }) =>
    holdsIt ? [] : [[slug, name]],
  );
  return {
    holding: mentionsOf(holding),
    behind: someOf(mentionsOf(behind).map(({ name, phase }) => `${name} (${phase})`)),
    isBehindInPlay: behind.some(({ phase }) => phase !== 'over'),
    choices,
    needsAdmin: choices.length === 0 && !may(user, 'administer'),
  };
}
