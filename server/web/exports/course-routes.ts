// The gradebook, and statistics of a contest's problems.

import { z } from 'zod';
import { blankOr, manyFromForm, parse } from '../../base/fields.ts';
import { caseless } from '../../base/plain-text.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { groupsOpenTo, may } from '../../domain/accounts/permissions.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import { type Contest, type ContestProblem, contestNamed, problemsOf } from '../../domain/contests/contests.ts';
import { groupName, groupNamed, groupsOf } from '../../domain/contests/groups.ts';
import { hasOpened } from '../../domain/contests/window.ts';
import { type Gradebook, gradebookOf } from '../../domain/exports/gradebook.ts';
import { canvasCsv, MOODLE_KEYS, moodleCsv, moodleFile, plainCsv } from '../../domain/exports/gradebook-files.ts';
import { statisticsOf } from '../../domain/exports/statistics.ts';
import { managing } from '../http/contest-frame.ts';
import { sendDownload } from '../http/downloads.ts';
import { type ApiRoute, download } from '../http/endpoint.ts';
import { pageOf, queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const CONTEST = '/contests/:contest';
const MAX_CONTESTS = 50;
const MAX_NAMED = 300;

const gradebookQuery = z.object({
  group: groupName.default(''),
  for: blankOr(z.enum(['moodle', 'canvas'], 'Use moodle or canvas.')),
  key: blankOr(z.enum(['id', 'email', 'username'], 'Use id, email or username.')),
});
const severalQuery = gradebookQuery.extend({ contest: manyFromForm });

/** The one that the path names, or else those that the query does. */
function contestsWanted(call: Call): Contest[] {
  const slugs = call.param('contest') ? [call.param('contest')] : parse(severalQuery, call.request.query).contest;
  if (slugs.length > MAX_CONTESTS) throw invalid(`Choose at most ${MAX_CONTESTS} contests.`);
  const contests = [...new Set(slugs)].map((slug) => contestNamed(call.app, slug));
  const foreign = contests.find((contest) => !may(call.user, 'assist', contest));
  if (foreign) throw new Refusal(403, 'forbidden', `You are not on the staff of ${foreign.slug}.`);
  return contests;
}

const wantedGradebook = (call: Call, signal?: AbortSignal): Promise<Gradebook> =>
  gradebookOf(call.app, call.user, contestsWanted(call), parse(gradebookQuery, call.request.query).group, signal);

const sendGradebook = (call: Call): Promise<void> =>
  sendDownload(call, { name: `${call.param('contest') || 'course'}-gradebook.csv` }, async (signal) => {
    const gradebook = await wantedGradebook(call, signal);
    const query = parse(gradebookQuery, call.request.query);
    if (query.for !== 'moodle') return (query.for === 'canvas' ? canvasCsv : plainCsv)(gradebook);
    const file = moodleFile(gradebook, query.key);
    call.response.setHeader('Rows-Left-Out', file.leftOut.length);
    return moodleCsv(gradebook, file);
  });

function groupsToChoose({ app, user }: Call, contests: Contest[]): string[] {
  const names = contests.flatMap(
    (contest) => groupsOpenTo(user, contest) ?? groupsOf(app, contest).map(({ name }) => name),
  );
  return [...new Map(names.map((name) => [caseless(name), name])).values()];
}

async function showGradebook(call: Call): Promise<void> {
  const contests = contestsWanted(call);
  const gradebook = await wantedGradebook(call);
  const { columns, rows } = gradebook;
  const { key, leftOut } = moodleFile(gradebook, parse(gradebookQuery, call.request.query).key);
  const isOfOne = call.param('contest') !== '';
  const wanted = new URLSearchParams(isOfOne ? [] : contests.map(({ slug }): [string, string] => ['contest', slug]));
  wanted.set('group', queryText(call.request, 'group'));
  render(call, 'admin/gradebook', {
    title: 'Gradebook',
    head: isOfOne ? managing(call) : null,
    columns: columns.map(({ label }) => label),
    moodle: {
      key,
      header: MOODLE_KEYS[key].header,
      leftOut: leftOut.slice(0, MAX_NAMED),
      leftOutCount: leftOut.length,
    },
    moodleKeys: [['', 'Whichever most have'], ...Object.entries(MOODLE_KEYS).map(([one, { header }]) => [one, header])],
    rows: pageOf(call.request, rows, isOfOne ? 200 : Number.POSITIVE_INFINITY),
    groups: groupsToChoose(call, contests),
    choices: isOfOne ? [] : contestChoices(call.app, call.user, 'assist'),
    chosen: contests.map(({ slug }) => slug),
    csv: `${isOfOne ? `/contests/${call.param('contest')}` : ''}/gradebook.csv?${wanted}`,
  });
}

async function showStatistics(call: Call): Promise<void> {
  const { app, request, user } = call;
  const head = managing(call);
  const problems = problemsOf(app, head.managed);
  const group = groupNamed(app, head.managed, queryText(request, 'group'));
  const limits = groupsOpenTo(user, head.managed);
  const isOpen = (problem: ContestProblem): boolean =>
    may(user, 'open-closed-problems', head.managed) || hasOpened(head.managed, problem, app.clock());
  const open = problems.filter(isOpen);
  const problem = open.find(({ slug }) => slug === queryText(request, 'problem')) ?? open[0];
  const isWanted = (contestant: Contestant): boolean =>
    (limits?.includes(contestant.group) ?? true) && (!group || contestant.group === group);
  render(call, 'admin/statistics', {
    title: `Statistics · ${head.managed.name}`,
    ...head,
    problems: open,
    problem,
    groups: groupsToChoose(call, [head.managed]),
    statistics: problem ? await statisticsOf(app, head.managed, problem, isWanted) : null,
    mostNamed: MAX_NAMED,
  });
}

const asCsv = { method: 'get', replyType: 'text/csv', handle: sendGradebook } as const;

/** The same files are served to a browser and through the API. */
export const gradebookFiles: ApiRoute[] = [
  download({
    ...asCsv,
    path: `${CONTEST}/gradebook.csv`,
    access: 'assistant',
    name: 'getGradebook',
    summary: "Each account's points",
    query: gradebookQuery,
  }),
  download({
    ...asCsv,
    path: '/gradebook.csv',
    access: 'any-staff',
    name: 'getCourseGradebook',
    summary: 'The same across contests',
    query: gradebookQuery,
    filters: ['contest'],
  }),
];

export const coursePages: Route[] = [
  { method: 'get', path: `/admin${CONTEST}/gradebook`, access: 'assistant', handle: showGradebook },
  { method: 'get', path: '/admin/gradebook', access: 'any-staff', handle: showGradebook },
  { method: 'get', path: `/admin${CONTEST}/statistics`, access: 'assistant', handle: showStatistics },
  ...gradebookFiles,
];
