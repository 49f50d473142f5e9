// A contest's front page.

import { queryWith } from '../../../common/format.ts';
import { clockTime, plannedTime } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import { contestBarrier } from '../../domain/contests/access.ts';
import { membersOf } from '../../domain/contests/contestants.ts';
import { type Contest, problemsOf } from '../../domain/contests/contests.ts';
import { hasGroupCodes } from '../../domain/contests/groups.ts';
import { nextLookAtClosed } from '../../domain/contests/next-instant.ts';
import { shownName } from '../../domain/contests/practice.ts';
import { CLOSED_OUTPUTS, closureOf } from '../../domain/contests/reserved-problems.ts';
import { isOver } from '../../domain/contests/schedule.ts';
import { isSettled } from '../../domain/contests/teams.ts';
import { ownDueTime } from '../../domain/contests/window.ts';
import { rulesInWords } from '../../domain/formats/rules-in-words.ts';
import { aliasOf } from '../../domain/standings/aliases.ts';
import { fieldFor, ownBadge } from '../../domain/standings/own-results.ts';
import { rulePlayed } from '../../domain/standings/rules.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import { titleFor } from '../http/languages.ts';
import type { Page } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';
import { type Glance, glanceAt, type ProblemProgress } from './glance.ts';
import { listedProblems } from './problem-list.ts';

/** What the page shows in place of the problems. */
type Gate =
  | { kind: 'sign-in'; words: Text; signInAddress: string; registerAddress: string | null }
  | { kind: 'join-lesson' }
  | { kind: 'join-code' }
  | { kind: 'start-clock'; words: Text }
  | { kind: 'message'; words: Text };

type TeamView =
  | { kind: 'member'; name: string; members: string; joinCode: string | null; mayLeave: boolean }
  | { kind: 'may-form'; size: number }
  | { kind: 'alone' };

type ProblemCard = ProblemProgress & { tags: Text[] };

export interface ContestView extends Page {
  /** The contest's address. */
  home: string;
  about: { times: Text[]; pictureAddress: string | null; descriptionHtml: string };
  glance: Glance | null;
  team: TeamView | null;
  gate: Gate | null;
  problems: { cards: ProblemCard[]; closedNote: Text | null };
  /** Set where the reader is offered a button to enter. */
  entry: { asksCode: boolean } | null;
  rules: Text[];
}

const descriptions = new WeakMap<Contest, string>();

async function descriptionOf(contest: Contest): Promise<string> {
  if (!contest.description) return '';
  const html =
    descriptions.get(contest) ??
    (await import('../../domain/problems/markdown.ts')).renderPlainMarkdown(contest.description);
  descriptions.set(contest, html);
  return html;
}

function timesInWords({ contest: { startAt, endAt, timeZone }, contestant }: ContestFrame): Text[] {
  if (endAt === null) return [];
  const times = [
    say('{start} to {end}.', { start: plannedTime(startAt, timeZone), end: plannedTime(endAt, timeZone) }),
  ];
  if (contestant?.extraTime)
    times.push(say('You have {duration} of extra time.', { duration: clockTime(contestant.extraTime) }));
  return times;
}

function signInGate({ entry, joinByName }: Contest, path: string): Gate {
  if (joinByName) return { kind: 'join-lesson' };
  const next = queryWith({}, { next: path });
  const hasRoster = entry === 'roster';
  return {
    kind: 'sign-in',
    words: hasRoster
      ? say('Sign in with your slip to see the problems and upload outputs.')
      : say('Sign in to see the problems and upload outputs.'),
    signInAddress: `/sign-in${next}`,
    registerAddress: hasRoster ? null : `/register${next}`,
  };
}

function gateFor(
  { entry }: Contest,
  barrier: Refusal | null,
  problemCount: number,
  awaitsMembers: boolean,
): Gate | null {
  if (barrier?.code === 'not-entered' && entry === 'code') return { kind: 'join-code' };
  if (barrier?.code === 'clock-not-started') {
    const words = say('The problems open when you start your clock. Read the rules below first: it cannot be paused.');
    const warning = say(
      'Wait until all of your team have joined. After the start, only the organisers can change the team.',
    );
    return { kind: 'start-clock', words: joined([words, awaitsMembers && warning]) };
  }
  if (barrier) return { kind: 'message', words: barrier.words };
  return problemCount === 0 ? { kind: 'message', words: say('This contest has no problems yet.') } : null;
}

async function problemCards(
  { app, request }: AnyCall,
  user: User,
  { contest, contestant }: ContestFrame,
): Promise<ProblemCard[]> {
  const field = rulePlayed(app, contest).acrossField
    ? await fieldFor(app, contest, user, problemsOf(app, contest), 'if-ready')
    : null;
  return listedProblems(app, contest, user, contestant).map(({ problem, ...listed }) => {
    const dueAt = ownDueTime(contest, contestant, problem);
    const tags: Text[] = [];
    if (dueAt !== null) tags.push(say('due {time}', { time: plannedTime(dueAt, contest.timeZone) }));
    if (listed.weight !== 1) tags.push(say('weight {weight, number}', { weight: listed.weight }));
    return {
      tags,
      closed: closureOf(app, contest, problem.id, user) !== null,
      isDue: isOver(app, contest, contestant, problem),
      badge: listed.lock ? null : ownBadge(app, contest, contestant, problem, field),
      ...listed,
      title: listed.lock ? '' : titleFor(request, problem),
    };
  });
}

function teamView(app: App, { contest, contestant }: ContestFrame, mayPlay: boolean): TeamView | null {
  if (contest.teamSize <= 1) return null;
  const mayChange = mayPlay && !(contestant && isSettled(app, contestant));
  if (contestant?.teamCode) {
    const members = membersOf(app, contestant.id);
    return {
      kind: 'member',
      name: contestant.name,
      members: members.map(({ name }) => name).join(', '),
      joinCode: mayChange && members.length < contest.teamSize ? contestant.teamCode : null,
      mayLeave: mayChange,
    };
  }
  if (!mayPlay) return null;
  return mayChange ? { kind: 'may-form', size: contest.teamSize } : { kind: 'alone' };
}

function entryView(app: App, { contest, contestant }: ContestFrame): ContestView['entry'] {
  const asksCode = !contestant?.group && contest.entry === 'open' && hasGroupCodes(app, contest);
  return asksCode || (!contestant && contest.scoreboard === 'contestants') ? { asksCode } : null;
}

function rulesFor(app: App, { contest, contestant }: ContestFrame): Text[] {
  const rules = [...rulesInWords(app, contest)];
  if (contestant?.group) rules.push(say('You are in the group <bdi>{group}</bdi>.', { group: contestant.group }));
  if (contestant && contest.aliases) {
    const alias = aliasOf(app, contest.id, contestant.founderId).name;
    rules.push(say('Your alias is <strong>{alias}</strong>.', { alias }));
  }
  return rules;
}

export async function contestView(call: AnyCall, frame: ContestFrame): Promise<ContestView> {
  const { app, user, request } = call;
  const { contest, contestant } = frame;
  const home = `/contests/${contest.slug}`;
  const barrier = user && contestBarrier(app, contest, user, contestant);
  const cards = user && !barrier ? await problemCards(call, user, frame) : [];
  const mayPlay =
    user !== null && !may(user, 'assist', contest) && frame.phase !== 'over' && barrier?.code !== 'not-entered';
  const team = teamView(app, frame, mayPlay);
  const awaitsMembers = team?.kind === 'member' && team.joinCode !== null;
  return {
    title: shownName(contest),
    frame,
    changesAt: cards.some(({ closed }) => closed) ? nextLookAtClosed(app, contest, call.beganAt) : null,
    home,
    about: {
      times: timesInWords(frame),
      pictureAddress: contest.pictureHash ? `${home}/picture?v=${contest.pictureHash.slice(0, 8)}` : null,
      descriptionHtml: await descriptionOf(contest),
    },
    glance: user && cards.length > 0 ? await glanceAt(app, user, frame, cards, awaitsMembers) : null,
    team,
    gate: user ? gateFor(contest, barrier, cards.length, awaitsMembers) : signInGate(contest, request.path),
    problems: { cards, closedNote: cards.some(({ closed, badge }) => closed && badge) ? CLOSED_OUTPUTS : null },
    entry: mayPlay ? entryView(app, frame) : null,
    rules: rulesFor(app, frame),
  };
}
