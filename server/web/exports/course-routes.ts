// The gradebook, and statistics of a contest's problems.

import { z } from 'zod';
import { blankOr, manyFromForm, parse } from '../../base/fields.ts';
import { invalid, notFound, Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { type Contest, contestNamed } from '../../domain/contests/contests.ts';
import { groupName } from '../../domain/contests/groups.ts';
import { type Gradebook, gradebookOf } from '../../domain/exports/gradebook.ts';
import { canvasCsv, moodleCsv, moodleFile, plainCsv } from '../../domain/exports/gradebook-files.ts';
import { sourceFiles } from '../../domain/exports/sources.ts';
import { statisticsOf } from '../../domain/exports/statistics.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { sendDownload, sendZip } from '../http/downloads.ts';
import { type ApiRoute, download } from '../http/endpoint.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { gradebookView, statisticsView } from './course-view.ts';
import { reportScope } from './report-scope.ts';

const CONTEST = '/contests/:contest';
const MAX_CONTESTS = 50;

const gradebookQuery = z.object({
  group: groupName.default(''),
  for: blankOr(z.enum(['moodle', 'canvas'], 'Use moodle or canvas.')),
  key: blankOr(z.enum(['id', 'email', 'username'], 'Use id, email or username.')),
});
const severalQuery = gradebookQuery.extend({ contest: manyFromForm });

/** Returns the contest that the path names, or else the contests in the query. */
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

async function showGradebook(call: Call): Promise<void> {
  const gradebook = await wantedGradebook(call);
  const file = moodleFile(gradebook, parse(gradebookQuery, call.request.query).key);
  render(call, 'admin/gradebook', {
    title: 'Gradebook',
    ...gradebookView(call, contestsWanted(call), gradebook, file),
  });
}

async function showStatistics(call: Call): Promise<void> {
  const { app, request } = call;
  const { contest, problems: open, isWanted } = reportScope(call);
  const problem = open.find(({ slug }) => slug === queryText(request, 'problem')) ?? open[0];
  render(call, 'admin/statistics', {
    ...contestPage(call, 'Statistics'),
    statistics:
      problem && statisticsView(call, contest, open, problem, await statisticsOf(app, contest, problem, isWanted)),
  });
}

const sendSources = (call: Call): Promise<void> =>
  sendZip(call, `${queryText(call.request, 'problem') || call.param('contest')}-sources.zip`, (signal) => {
    const { contest, problems: open, isWanted } = reportScope(call);
    const slug = queryText(call.request, 'problem');
    const problems = slug ? [open.find((problem) => problem.slug === slug) ?? notFound('problem')] : open;
    return sourceFiles(call.app, call.user, contest, { problems, isWanted, isNested: !slug }, signal);
  });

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
  download({
    method: 'get',
    path: `${CONTEST}/sources.zip`,
    access: 'assistant',
    name: 'getSources',
    summary: "Everybody's counting source files, for JPlag or Dolos",
    filters: ['problem', 'group'],
    replyType: 'application/zip',
    handle: sendSources,
  }),
];

export const coursePages: Route[] = [
  { method: 'get', path: `/admin${CONTEST}/gradebook`, access: 'assistant', handle: showGradebook },
  { method: 'get', path: '/admin/gradebook', access: 'any-staff', handle: showGradebook },
  { method: 'get', path: `/admin${CONTEST}/statistics`, access: 'assistant', handle: showStatistics },
  ...gradebookFiles,
];
