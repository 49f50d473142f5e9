// The site's front page, which lists the contests.

import { time } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { shownName } from '../../domain/contests/practice.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import type { Paged } from '../http/paging.ts';
import type { Page } from '../http/render.ts';

type ListedContest = Contest & { phase: Phase };

export interface HomeView extends Page {
  cards: Paged<{ contest: ListedContest; name: Text; address: string; times: Text; entry: Text }>;
}

const ENTRY_WORDS: Record<Contest['entry'], Text> = {
  open: say('Anybody may enter.'),
  code: say('Entry by join code.'),
  roster: say('Entry by roster.'),
};

function timesInWords({ startAt, endAt, timeZone, phase }: ListedContest): Text {
  const start = time(startAt, timeZone);
  if (endAt !== null) return say('{start} to {end}.', { start, end: time(endAt, timeZone) });
  return phase === 'running' ? say('No deadline.') : say('From {start}.', { start });
}

export function homeView(contests: Paged<ListedContest>): HomeView {
  const items = contests.items.map((contest) => ({
    contest,
    name: shownName(contest),
    address: `/contests/${contest.slug}`,
    times: timesInWords(contest),
    entry: ENTRY_WORDS[contest.entry],
  }));
  return { title: say('Contests'), cards: { ...contests, items } };
}
