// The site's front page: its own words, what is running or next, and the past by year.

import { DateTime } from 'luxon';
import { getOrInsert } from '../../../common/maps.ts';
import { clockTime, plannedTime } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { shownName } from '../../domain/contests/practice.ts';
import type { Paged } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import { descriptionOf } from '../http/site-texts.ts';
import type { ListedContest } from './contest-list-view.ts';

interface Card {
  contest: ListedContest;
  name: Text;
  address: string;
  times: Text;
  entry: Text;
  countdown: Text | null;
}

export interface HomeView extends Page {
  /** The site's own front page, as HTML. */
  welcome: string;
  current: Card[];
  past: { year: number; cards: Card[] }[];
  list: Paged<unknown>;
}

const ENTRY_WORDS: Record<Contest['entry'], Text> = {
  open: say('Anybody may enter.'),
  code: say('Entry by join code.'),
  roster: say('Entry by roster.'),
};

function timesInWords({ startAt, endAt, timeZone, phase }: ListedContest): Text {
  const start = plannedTime(startAt, timeZone);
  if (endAt !== null) return say('{start} to {end}.', { start, end: plannedTime(endAt, timeZone) });
  return phase === 'running' ? say('No deadline.') : say('From {start}.', { start });
}

/** The contest's start or end, whichever is next. A contest with no deadline has neither. */
const nextInstant = ({ phase, startAt, endAt }: ListedContest): number | null =>
  phase === 'scheduled' ? startAt : endAt;

function countdownOf(contest: ListedContest, now: number): Text | null {
  const timer = nextInstant(contest);
  if (timer === null || timer <= now) return null;
  const values = { timer, left: clockTime(timer - now) };
  return contest.phase === 'scheduled'
    ? say('Starts in <timer>{left}</timer>', values)
    : say('<timer>{left}</timer> left', values);
}

/** What is running comes first, then what is next, and then what has no deadline. */
function byUrgency({ contest: a }: Card, { contest: b }: Card): number {
  const rank = (one: ListedContest): number => (one.phase === 'scheduled' ? 1 : one.endAt === null ? 2 : 0);
  return rank(a) - rank(b) || (nextInstant(a) ?? 0) - (nextInstant(b) ?? 0);
}

export function homeView(list: Paged<ListedContest>, welcome: string, now: number): HomeView {
  const current: Card[] = [];
  const years = new Map<number, Card[]>();
  for (const contest of list.items) {
    const { year } = DateTime.fromMillis(contest.startAt, { zone: contest.timeZone });
    (contest.phase === 'over' ? getOrInsert(years, year, () => []) : current).push({
      contest,
      name: shownName(contest),
      address: `/contests/${contest.slug}`,
      times: timesInWords(contest),
      entry: ENTRY_WORDS[contest.entry],
      countdown: countdownOf(contest, now),
    });
  }
  return {
    title: say('Contests'),
    description: descriptionOf(welcome),
    welcome: list.page === 1 ? welcome : '',
    current: current.sort(byUrgency),
    past: [...years].map(([year, cards]) => ({ year, cards })),
    list,
  };
}
