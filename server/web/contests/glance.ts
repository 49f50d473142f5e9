// Where a contestant stands, for the top of a contest's front page.

import { time } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';
import { readerIn } from '../../domain/contests/access.ts';
import { messagesFor } from '../../domain/messages/messages.ts';
import { boardBarrier } from '../../domain/standings/board-access.ts';
import { boardDecimals } from '../../domain/standings/board-decimals.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import type { OwnResults } from '../../domain/standings/own-results.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import type { ListedProblem } from './problem-list.ts';

const LATEST = { messages: 2, submissions: 3 };

interface Place {
  heading: Text;
  rank: Text;
  totals: { heading: Text; shown: Text }[];
}

export interface Glance {
  /** Null unless the contestant's time is running out. */
  dueAt: number | null;
  place: Place | null;
  /** What to do next. `slug` is that of a problem to open. */
  next: { slug: string | null; words: Text };
  /** Null while there are no messages and no submissions. */
  latest: { messages: { sent: Text; text: Text }[]; submissions: Submission[] } | null;
}

export interface ProblemProgress extends Omit<ListedProblem, 'problem'> {
  closed: boolean;
  isDue: boolean;
  badge: OwnResults['badge'];
}

async function placeOf(app: App, user: User, { contest, contestant }: ContestFrame): Promise<Place | null> {
  if (!contestant || boardBarrier(app, contest, user)) return null;
  const standings = await standingsOf(app, contest.id, 'public', 'if-ready');
  const row = standings?.rowOf(contestant);
  const state = boardState(app, contest, 'public');
  if (!standings || !row || state === 'withheld') return null;
  const { board } = standings;
  // A frozen board lacks results that the contestant knows, so its totals would look wrong to them.
  const isFrozen = state === 'frozen';
  const decimals = boardDecimals(board.rule, [row]);
  return {
    heading: isFrozen ? say('Rank, as shown to all') : say('Rank'),
    rank: say('{rank, number} of {ranked, number}', { rank: board.rankOf(row), ranked: board.rows.length }),
    totals: isFrozen ? [] : board.rule.totals.map(({ heading, of }) => ({ heading, shown: of(row, decimals) })),
  };
}

/** Opening a problem closes a team to new members, so no button leads a team with free places there. */
const AWAIT_MEMBERS: Glance['next'] = {
  slug: null,
  words: say(
    'Wait until all of your team have joined, then open a problem below. After that, only the organisers can change the team.',
  ),
};

function nextStep(problem: ProblemProgress | undefined, isOver: boolean, isAnyOpen: boolean): Glance['next'] {
  const idle = isAnyOpen ? say('You have done all that is open.') : say('No problem is open just now.');
  if (!problem) return { slug: null, words: isOver ? say('Your time is over.') : idle };
  const { slug, label, badge } = problem;
  return { slug, words: badge ? say('Go on with problem {label}', { label }) : say('Open problem {label}', { label }) };
}

export async function glanceAt(
  app: App,
  user: User,
  frame: ContestFrame,
  problems: ProblemProgress[],
  awaitsMembers: boolean,
): Promise<Glance> {
  const { contest, contestant, window } = frame;
  const reader = readerIn(contest, user, contestant);
  const isOver = app.clock() >= window.dueAt;
  const filter = { contestId: contest.id, memberId: user.id };
  const recent = submissionsOpenTo(app, user, filter, LATEST.submissions, 0);
  const left = problems.filter(
    ({ lock, closed, badge, isDue }) => !lock && !closed && !isDue && badge?.kind !== 'accepted',
  );
  // Suggest the problem of the latest upload, unless it is open-ended or its verdict is withheld.
  const inHand = left.find(
    ({ slug }) => slug === recent[0]?.problemSlug && !recent[0].isOpenEnded && !recent[0].isWithheld,
  );
  const problem = inHand ?? left.find(({ badge }) => !badge) ?? left[0];
  const isAnyOpen = problems.some(({ lock, closed }) => !lock && !closed);
  const messages = (reader ? messagesFor(app, reader, LATEST.messages, 0) : []).map(({ sentAt, text }) => ({
    sent: time(sentAt, contest.timeZone),
    text,
  }));
  return {
    dueAt: isOver || contest.endAt === null || !Number.isFinite(window.dueAt) ? null : window.dueAt,
    place: await placeOf(app, user, frame),
    next: problem && awaitsMembers ? AWAIT_MEMBERS : nextStep(problem, isOver, isAnyOpen),
    latest: messages.length + recent.length > 0 ? { messages, submissions: recent } : null,
  };
}
