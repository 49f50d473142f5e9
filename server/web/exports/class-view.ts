// The class view: contestants by problems, with those who need help first, and their mistakes.

import { count } from '../../../common/format.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { nameAndUsername } from '../../../common/team-usernames.ts';
import { pace } from '../../../common/text/pace.ts';
import type { App } from '../../base/app.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import { type ContestProblem, problemsOf } from '../../domain/contests/contests.ts';
import { firstAfter } from '../../domain/contests/next-instant.ts';
import { type ContestantWork, classWork, type Work } from '../../domain/exports/class-work.ts';
import { groupByMistake, type ShownMistake, shownMistake } from '../../domain/exports/mistakes.ts';
import { byUrgency, needOf, STUCK_AFTER, stateOf, stuckAt, type WorkState } from '../../domain/exports/stuck.ts';
import { trialResults } from '../../domain/problems/trial-runs.ts';
import { type ContestHeading, contestPage } from '../http/contest-heading-view.ts';
import { mapPage, type Paged, pageOf } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { groupsToChoose } from './course-view.ts';
import { reportScope } from './report-scope.ts';

const ROWS_ON_A_PAGE = 60;
const MAX_MISTAKES = 6;
const MAX_NAMED = 10;
/** In a large class somebody gets stuck every moment, so the page refreshes for that only so often. */
const TICK_MS = 10_000;

const BADGES: Record<WorkState, string> = {
  'not-started': '– Not started',
  working: '✎ Working',
  stuck: '! Stuck',
  solved: '✓ Solved',
};

interface Link {
  text: string;
  address: string;
}

interface CellView {
  state: WorkState;
  badge: string;
  /** Why it counts as stuck, and how many hints are open. */
  remark: string;
  links: Link[];
}

interface RowView extends Pick<Contestant, 'id' | 'name' | 'group'> {
  needsHelp: boolean;
  address: string;
  cells: CellView[];
}

interface ProblemMistakes {
  mistakes: (ShownMistake & { named: Link[]; unnamedCount: number })[];
  /** How many contestants have a mistake that is not listed. */
  othersCount: number;
  awaitsTrials: boolean;
}

interface ColumnView extends Pick<ContestProblem, 'slug' | 'label' | 'title'>, ProblemMistakes {
  tally: string;
}

export interface ClassView extends Page {
  heading: ContestHeading;
  groups: string[];
  summary: string;
  stuckAfter: typeof STUCK_AFTER;
  seesCode: boolean;
  columns: ColumnView[];
  rows: Paged<RowView>;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

const outputAddress = ({ submissionId, test }: { submissionId: number; test: string }): string =>
  `/submissions/${submissionId}#output-${test}`;

function cellView(work: Work | undefined, codeAddress: string, now: number): CellView {
  const state = stateOf(work, now);
  const links: Link[] = [];
  if (work?.hasCode) links.push({ text: 'Code', address: codeAddress });
  if (work?.wrong) links.push({ text: 'Wrong output', address: outputAddress(work.wrong) });
  const reasons = [
    work && work.rejections > 0 && count(work.rejections, 'wrong upload'),
    work && work.wrongSamples > 0 && count(work.wrongSamples, 'wrong sample'),
    work && now >= stuckAt(work) && `over ${STUCK_AFTER.minutes} minutes`,
  ];
  const remarks = [...(state === 'stuck' ? reasons : []), work?.openedHints && count(work.openedHints, 'hint')];
  return { state, badge: BADGES[state], remark: remarks.filter(Boolean).join(', '), links };
}

async function mistakesOn(app: App, problem: ContestProblem, everybody: ContestantWork[]): Promise<ProblemMistakes> {
  const outputs = everybody.flatMap(({ work }) => work.get(problem.id)?.wrong ?? []);
  const trials = trialResults(app, problem, new Set(outputs.map(({ inputHash }) => inputHash)));
  const commonest = groupByMistake(outputs, trials.solvers).slice(0, MAX_MISTAKES);
  const nameOf = (id: number): string =>
    everybody.find(({ contestant }) => contestant.id === id)?.contestant.name ?? '';
  const mistakes = commonest.map(async (mistake) => ({
    ...(await shownMistake(app, mistake)),
    named: mistake.outputs
      .slice(0, MAX_NAMED)
      .map((one) => ({ text: nameOf(one.contestantId), address: outputAddress(one) })),
    unnamedCount: Math.max(0, mistake.outputs.length - MAX_NAMED),
  }));
  return {
    mistakes: await Promise.all(mistakes),
    othersCount: commonest.reduce((left, mistake) => left - mistake.outputs.length, outputs.length),
    awaitsTrials: !trials.isComplete,
  };
}

async function columnView(
  app: App,
  problem: ContestProblem,
  everybody: ContestantWork[],
  now: number,
): Promise<ColumnView> {
  const { slug, label, title } = problem;
  const states = everybody.map(({ work }) => stateOf(work.get(problem.id), now));
  const tally = (['solved', 'stuck'] as const).map(
    (wanted) => `${states.filter((state) => state === wanted).length} ${wanted}`,
  );
  return { slug, label, title, tally: tally.join(', '), ...(await mistakesOn(app, problem, everybody)) };
}

function nextStuckAt(works: (Work | undefined)[], now: number): number | null {
  const at = works.reduce(
    (first, work) => (work && stuckAt(work) > now ? Math.min(first, stuckAt(work)) : first),
    Infinity,
  );
  return Number.isFinite(at) ? Math.max(at, now + TICK_MS) : null;
}

/** Adds the username to a name that several have. */
function withNamesApart(everybody: ContestantWork[]): ContestantWork[] {
  const namesakes = groupedBy(everybody, ({ contestant }) => contestant.name);
  return everybody.map(({ contestant, work }) => {
    const { name, username } = contestant;
    const isShared = namesakes.get(name)?.length !== 1;
    return { contestant: isShared ? { ...contestant, name: nameAndUsername(name, username) } : contestant, work };
  });
}

export async function classView(call: Call): Promise<ClassView> {
  const { app, request } = call;
  const { contest, problems, isWanted } = reportScope(call);
  const everybody = withNamesApart((await classWork(app, contest.id)).filter(({ contestant }) => isWanted(contestant)));
  const now = app.clock();
  const rows = everybody
    .map(({ contestant, work }) => {
      const works = problems.map(({ id }) => work.get(id));
      return { contestant, works, need: needOf(works, now) };
    })
    .sort((a, b) => byUrgency(a.need, b.need) || byName(a.contestant.name, b.contestant.name));
  const columns: ColumnView[] = [];
  for (const problem of problems) {
    await pace();
    columns.push(await columnView(app, problem, everybody, now));
  }
  const having = (kind: string): number => rows.filter(({ need }) => need.kind === kind).length;
  const home = `/admin/contests/${contest.slug}`;
  const openings = [contest.startAt, ...problemsOf(app, contest).map(({ opensAt }) => opensAt)];
  return {
    ...contestPage(call, 'Class'),
    live: `${home}/class/live`,
    changesAt: firstAfter(now, [
      ...openings,
      nextStuckAt(
        rows.flatMap(({ works }) => works),
        now,
      ),
    ]),
    awaited: having('stuck'),
    groups: groupsToChoose(call, [contest]),
    summary: `${count(having('stuck'), 'needs help', 'need help')} · ${having('not-started')} not started · ${having('finished')} of ${rows.length} finished`,
    stuckAfter: STUCK_AFTER,
    seesCode: contest.staffSeeCode,
    columns,
    rows: mapPage(
      pageOf(request, rows, ROWS_ON_A_PAGE),
      ({ contestant: { id, name, group, username }, works, need }) => ({
        id,
        name,
        group,
        needsHelp: need.kind === 'stuck',
        address: `/admin/submissions?contest=${contest.slug}&username=${encodeURIComponent(username)}`,
        cells: problems.map(({ slug }, index) =>
          cellView(works[index], `${home}/contestants/${username}/code/${slug}`, now),
        ),
      }),
    ),
  };
}
