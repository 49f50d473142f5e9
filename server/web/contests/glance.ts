// Where a contestant stands, for the top of a contest's front page.
import type { Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';
import { readerIn } from '../../domain/contests/access.ts';
import { type Message, messagesFor } from '../../domain/messages/messages.ts';
import { boardBarrier } from '../../domain/standings/board-access.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import type { OwnResults } from '../../domain/standings/own-results.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import type { ListedProblem } from './problem-list.ts';

const LATEST = { messages: 2, submissions: 3 };

interface Place {
  rank: number;
  ranked: number;
  totals: { heading: Text; shown: Text }[];
  /** The scoreboard lacks some results that they know. */
  isHeldBack: boolean;
}

interface Glance {
  /** Null unless their time is running out. */
  dueAt: number | null;
  place: Place | null;
  next: { problem: { slug: string; label: string } | null; isBegun: boolean; isOver: boolean };
  messages: Message[];
  recent: Submission[];
}

type Stood = Omit<ListedProblem, 'problem'> & { closed: boolean; badge: OwnResults['badge']; isDue: boolean };

async function placeOf(app: App, user: User, { contest, contestant }: ContestFrame): Promise<Place | null> {
  if (!contestant || boardBarrier(app, contest, user)) return null;
  const standings = await standingsOf(app, contest.id, 'public', 'if-ready');
  const row = standings?.rowOf(contestant);
  const state = boardState(app, contest, 'public');
  if (!standings || !row || state === 'withheld') return null;
  const { board } = standings;
  const isHeldBack = state === 'frozen';
  const totals = isHeldBack ? [] : board.rule.totals.map(({ heading, of }) => ({ heading, shown: of(row) }));
  return { rank: board.rankOf(row), ranked: board.rows.length, totals, isHeldBack };
}

export async function glanceAt(app: App, user: User, frame: ContestFrame, problems: Stood[]): Promise<Glance> {
  const { contest, contestant, window } = frame;
  const reader = readerIn(contest, user, contestant);
  const isOver = app.clock() >= window.dueAt;
  const filter = { contestId: contest.id, memberId: user.id };
  const recent = submissionsOpenTo(app, user, filter, LATEST.submissions, 0);
  const left = problems.filter(
    ({ lock, closed, badge, isDue }) => !lock && !closed && !isDue && badge?.kind !== 'accepted',
  );
  // One that they have just been working on, unless it is only to be bettered and others are untouched.
  const inHand = left.find(
    ({ slug }) => slug === recent[0]?.problemSlug && !recent[0].isOpenEnded && !recent[0].isWithheld,
  );
  const problem = inHand ?? left.find(({ badge }) => !badge) ?? left[0] ?? null;
  return {
    dueAt: isOver || contest.endAt === null || !Number.isFinite(window.dueAt) ? null : window.dueAt,
    place: await placeOf(app, user, frame),
    next: { problem, isBegun: Boolean(problem?.badge), isOver },
    messages: reader ? messagesFor(app, reader, LATEST.messages, 0) : [],
    recent,
  };
}
