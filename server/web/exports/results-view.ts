// Staff's page of a contest's results: releasing them, downloading them, and the awards.

import { time } from '../../../common/format.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { groupsOf } from '../../domain/contests/groups.ts';
import { lastToEnd } from '../../domain/contests/open-results.ts';
import { hasEnded, lastDeadline } from '../../domain/contests/schedule.ts';
import { closureWarnings } from '../../domain/contests/warnings.ts';
import { isUnderWay } from '../../domain/contests/window.ts';
import { archiveObstacle } from '../../domain/exports/archive.ts';
import { type Award, awardsFedOtherwise, awardsOf } from '../../domain/exports/awards.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import { awaitsRelease } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { managing } from '../http/contest-frame.ts';
import type { Call } from '../http/route.ts';
import { MAX_REVEALED } from './reveal-view.ts';

const DEFAULT_REVEALED = 50;

/** A card with one button, which sends `name` and `value`. */
interface Switch {
  heading: string;
  state: string;
  button: string;
  name: string;
  value: 'yes' | 'no';
}

interface EndedView {
  /** Whoever still has an extension on some problem. */
  extension: { name: string; href: string; until: string } | null;
  /** Where to find the submissions that keep the results preliminary. */
  unjudged: { pending: string; failed: string } | null;
  closures: string;
  reveal: { top: number; maxTop: number; groups: string[] } | null;
  switches: Switch[];
  standingsNotes: string[];
  archiveObstacle: string | null;
  /** Null if the archive names everybody, as the public scoreboard does. */
  archiveAliases: { why: string; offersNames: boolean } | null;
}

export interface ResultsView {
  home: string;
  /** The contest's own address, under which its downloads lie. */
  files: string;
  /** While the contest runs towards its end. */
  waiting: {
    until: number;
    untilText: string;
    last: { name: string; href: string } | null;
    /** Settings has its button to end the contest, which it lacks before the start and in extra time. */
    mayEnd: boolean;
  } | null;
  ended: EndedView | null;
  /** Null for a contest without an end. */
  awards: {
    settings: Contest['awards'];
    feed: string;
    summary: string;
    winners: Award[];
    fedOtherwise: Award[];
  } | null;
}

type Switched = Pick<Contest, 'thawedAt' | 'freezeAt' | 'answersPublished' | 'practiceAllowed'>;

function releaseSwitch({ thawedAt, freezeAt }: Switched): Switch {
  const card = { heading: 'Release', name: 'thawed' };
  if (thawedAt !== null)
    return { ...card, state: 'The final results are shown.', button: 'Hide them again', value: 'no' };
  const state = 'What is frozen or withheld, and any final values, are still hidden.';
  return { ...card, state, button: freezeAt === null ? 'Release the results' : 'Thaw the scoreboard', value: 'yes' };
}

function answersSwitch({ answersPublished }: Switched, hasClosedProblems: boolean): Switch {
  const card = { heading: 'Answers', name: 'answersPublished' };
  if (!answersPublished) {
    const state =
      'The answers are secret. If you publish them, they also answer these problems in practice. Editorials open with them.';
    return { ...card, state, button: 'Publish the answers', value: 'yes' };
  }
  const state = hasClosedProblems
    ? 'They are published, but those of closed problems cannot be downloaded yet.'
    : 'Contestants can download the answers.';
  return { ...card, state, button: 'Take them down', value: 'no' };
}

function practiceSwitch({ practiceAllowed }: Switched, hasClosedProblems: boolean): Switch {
  const card = { heading: 'Practice', name: 'practiceAllowed' };
  if (!practiceAllowed)
    return { ...card, state: 'No uploads are taken.', button: 'Allow unranked practice', value: 'yes' };
  const state = `Uploads are judged, and not ranked${hasClosedProblems ? ', but closed problems take none yet' : ''}.`;
  return { ...card, state, button: 'Stop practice', value: 'no' };
}

export function switchesOf(contest: Switched, mayRelease: boolean, hasClosedProblems: boolean): Switch[] {
  const always = [answersSwitch(contest, hasClosedProblems), practiceSwitch(contest, hasClosedProblems)];
  return mayRelease ? [releaseSwitch(contest), ...always] : always;
}

/** The reveal starts low enough to name every medal. */
export const suggestedTop = ({ gold, silver, bronze }: Contest['awards']): number =>
  Math.min(MAX_REVEALED, Math.max(DEFAULT_REVEALED, (gold ?? 0) + (silver ?? 0) + (bronze ?? 0)));

const hidesResults = ({ app }: Call, contest: Contest): boolean =>
  awaitsRelease(app, contest) && contest.thawedAt === null;

function waitingView(call: Call): ResultsView['waiting'] {
  const { managed, home } = managing(call);
  const until = lastDeadline(call.app, managed);
  const last = lastToEnd(call.app, managed);
  return {
    until,
    untilText: time(until, managed.timeZone),
    mayEnd: isUnderWay(managed, call.app.clock()),
    last: last ? { name: last.name, href: `${home}/contestants?search=${encodeURIComponent(last.username)}` } : null,
  };
}

function archiveAliases({ aliases, scoreboard }: Contest): EndedView['archiveAliases'] {
  if (aliases) return { why: 'as the scoreboard does. You can turn that off in Settings', offersNames: false };
  return scoreboard === 'public' ? null : { why: 'because the scoreboard is not public', offersNames: true };
}

function endedView(call: Call): EndedView {
  const { app } = call;
  const { managed, phase, home } = managing(call);
  const isOver = phase === 'over';
  const last = isOver ? undefined : lastToEnd(app, managed);
  const until = time(lastDeadline(app, managed), managed.timeZone);
  const closures = closureWarnings(app, call.user, managed);
  const groups = groupsOf(app, managed).map(({ name }) => name);
  const withVerdict = `/admin/submissions?contest=${managed.slug}&verdict=`;
  const unjudged = { pending: `${withVerdict}pending`, failed: `${withVerdict}judge-error` };
  const reveal = { top: suggestedTop(managed.awards), maxTop: MAX_REVEALED, groups };
  return {
    extension: last ? { name: last.name, href: `${home}/contestants/${last.username}`, until } : null,
    unjudged: boardState(app, managed, 'staff') === 'preliminary' ? unjudged : null,
    closures: closures.join('\n'),
    reveal: isOver && managed.thawedAt === null ? reveal : null,
    switches: switchesOf(managed, isOver && awaitsRelease(app, managed), closures.length > 0),
    standingsNotes: [
      groups.length > 0 && 'For one group’s, choose it on the scoreboard.',
      hidesResults(call, managed) && 'Your downloads hold the hidden results too.',
      managed.scoreboard === 'staff' && 'Contestants see only their own, until you open the scoreboard in Settings.',
    ].filter((note) => note !== false),
    archiveObstacle: archiveObstacle(app, managed),
    archiveAliases: archiveAliases(managed),
  };
}

async function awardsView(call: Call): Promise<ResultsView['awards']> {
  const { managed, phase } = managing(call);
  const settings = managed.awards;
  const hasWinners = phase === 'over' && Object.values(settings).some(Boolean);
  const standings = hasWinners ? await standingsOf(call.app, managed.id, 'staff', 'latest') : null;
  return {
    settings,
    feed: `/ccs/contests/${managed.slug}`,
    summary: hidesResults(call, managed) ? 'The winners, by the hidden results' : 'The winners',
    winners: standings ? awardsOf(standings) : [],
    fedOtherwise: standings ? awardsFedOtherwise(standings) : [],
  };
}

export async function resultsView(call: Call): Promise<ResultsView> {
  const { managed, home } = managing(call);
  const addresses = { home, files: `/contests/${managed.slug}` };
  if (managed.endAt === null) return { ...addresses, waiting: null, ended: null, awards: null };
  const awards = await awardsView(call);
  return hasEnded(call.app, managed)
    ? { ...addresses, awards, waiting: null, ended: endedView(call) }
    : { ...addresses, awards, waiting: waitingView(call), ended: null };
}
