import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import { contestBarrier } from '../../domain/contests/access.ts';
import { type ContestFields, contestFields, problemSettings } from '../../domain/contests/contest-fields.ts';
import { contestantOf, membersOf } from '../../domain/contests/contestants.ts';
import { type Contest, countsOf, listContests, problemsOf } from '../../domain/contests/contests.ts';
import { join, joinFields } from '../../domain/contests/join.ts';
import { openResults } from '../../domain/contests/open-results.ts';
import { startClock } from '../../domain/contests/own-clock.ts';
import { closureOf } from '../../domain/contests/reserved-problems.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { refuseOthersProblems } from '../../domain/contests/staff.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { windowOf } from '../../domain/contests/window.ts';
import { copyContest, copyFields } from '../../domain/formats/copy-contest.ts';
import { rulesInWords } from '../../domain/formats/rules-in-words.ts';
import { allWarnings } from '../../domain/formats/unfair-scoring.ts';
import { correctionsInWords } from '../../domain/operations/corrected-results.ts';
import { planSettingsChange } from '../../domain/rejudging/rescoring.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { testSetFacts } from '../../domain/standings/test-set-facts.ts';
import { adjustmentFields } from '../../domain/submissions/overrule.ts';
import { addAuditDetails } from '../http/audits.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { worded } from '../http/languages.ts';
import { namedContest } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import {
  adjustNamed,
  changeNamedEntry,
  createAndAudit,
  deleteNamedContest,
  entryFields,
  removeNamedContestant,
  takeBackNamedAdjustment,
  takeContestants,
  takingFields,
} from './actions.ts';
import { contestAudits } from './audits.ts';
import { contestSettings } from './contest-form.ts';
import { listedProblems } from './problem-list.ts';

const CONTEST = '/contests/:contest';

// A misspelt field must not pass for one that was left out.
const newContest = contestSettings.strict();

const publicFields = z.object({
  slug: text,
  name: text,
  rule: text,
  start: instant,
  end: instant.nullable(),
  freeze: instant.nullish(),
  timeZone: text.optional(),
  ...contestFields.pick({ entry: true, format: true, description: true, verdicts: true, scoreboard: true }).shape,
  durationMinutes: whole.nullish(),
});
const listedContest = publicFields.extend({ phase: z.enum(['scheduled', 'running', 'over']) });
const managedContest = contestFields.omit({ contestants: true }).extend({
  ...publicFields.shape,
  problems: z.array(problemSettings),
  joinCode: text,
  warnings: z.array(text),
});
const openedContest = managedContest.partial().extend({
  ...listedContest.shape,
  problems: z.array(
    problemSettings.extend({
      label: text,
      weight: z.number(),
      title: text.describe('Empty while it is locked.'),
      closed: truth,
      locked: truth,
    }),
  ),
  rules: z.array(text),
  team: z.object({ name: text, code: text, members: z.array(text) }).optional(),
  dueAt: instant.nullable().describe('Your own deadline.'),
});

function describe(app: App, contest: Contest): z.output<typeof listedContest> {
  return { ...publicFields.parse(fieldsOf(app, contest)), phase: phaseOf(app, contest) };
}

/** The cap that the default comes to, where that is the same for every problem. */
function capIn(app: App, contest: Contest): ContestFields['outputsPerTestCase'] {
  if (contest.outputsPerTestCase !== 'default') return contest.outputsPerTestCase;
  const kinds = new Set(problemsOf(app, contest).map((problem) => testSetFacts(app, problem, contest).isOpenEnded));
  return kinds.size > 1 ? 'default' : kinds.has(true) ? null : ruleOf(contest).defaultCap;
}

function describeForAdmin(app: App, reader: User, contest: Contest): z.output<typeof managedContest> {
  return {
    ...fieldsOf(app, contest),
    counts: countsOf(contest),
    outputsPerTestCase: capIn(app, contest),
    joinCode: contest.joinCode,
    warnings: [...correctionsInWords(app, contest), ...allWarnings(app, reader, contest)],
  };
}

export const contestApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/contests',
    access: 'anyone',
    name: 'listContests',
    summary: 'List the contests',
    filters: ['page'],
    reply: z.object({ contests: z.array(listedContest), more: truth }),
    handle({ app, request, user }) {
      const { items, more } = paged(request, (...page) => listContests(app, user, ...page));
      return { contests: items.map((contest) => describe(app, contest)), more };
    },
  }),
  endpoint({
    method: 'post',
    path: '/contests',
    access: 'admin',
    name: 'createContest',
    audit: contestAudits.create,
    summary: 'Create a contest',
    body: newContest,
    status: 201,
    reply: managedContest,
    handle: (call, { body }) => describeForAdmin(call.app, call.user, createAndAudit(call, body())),
  }),
  endpoint({
    method: 'get',
    path: CONTEST,
    access: 'user',
    name: 'getContest',
    summary: 'A contest and its problems, and for an admin its settings',
    reply: openedContest,
    handle(call) {
      const { app, user } = call;
      const contest = namedContest(call);
      const contestant = contestantOf(app, contest.id, user.id);
      const barrier = contestBarrier(app, contest, user, contestant);
      if (barrier) throw barrier;
      const settings = fieldsOf(app, contest).problems;
      const problems = listedProblems(app, contest, user, contestant).map(({ problem, lock, ...listed }, index) => ({
        ...settings[index],
        ...listed,
        closed: closureOf(app, contest, problem.id, user) !== null,
        locked: lock !== null,
      }));
      const { dueAt } = windowOf(contest, contestant);
      return {
        ...(user && may(user, 'organise', contest) && describeForAdmin(app, user, contest)),
        ...describe(app, contest),
        problems,
        ...(contestant?.teamCode && {
          team: {
            name: contestant.name,
            code: contestant.teamCode,
            members: membersOf(app, contestant.id).map(({ username }) => username),
          },
        }),
        rules: rulesInWords(app, contest).map((rule) => worded(call.request, rule)),
        dueAt: Number.isFinite(dueAt) ? iso(dueAt) : null,
      };
    },
  }),
  endpoint({
    method: 'patch',
    path: CONTEST,
    access: 'organiser',
    name: 'changeContest',
    audit: contestAudits.change,
    summary: "Change a contest's settings",
    body: newContest.omit({ slug: true }).partial(),
    query: z.object({ preview: z.literal('true', 'Use true.').optional().describe('Changes nothing.') }),
    reply: managedContest.extend({ marks: z.array(text).describe('The marks that the change moves, in words.') }),
    async handle(call, { body, query }) {
      const contest = namedContest(call);
      const changes = body();
      refuseOthersProblems(call.app, call.user, contest, changes.problems?.map(({ slug }) => slug) ?? []);
      const { marks, apply } = await planSettingsChange(call.app, contest, changes);
      if (query().preview) addAuditDetails(call, 'Only previewed');
      return { ...describeForAdmin(call.app, call.user, query().preview ? contest : apply()), marks };
    },
  }),
  endpoint({
    method: 'patch',
    path: `${CONTEST}/results`,
    access: 'organiser',
    name: 'openResults',
    audit: contestAudits.openResults,
    summary: 'Thaw and release the results, publish the answers or allow practice',
    body: z.strictObject({ thawed: truth, answersPublished: truth, practiceAllowed: truth }).partial(),
    handle: (call, { body }) => openResults(call.app, namedContest(call), body()),
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/join`,
    access: 'user',
    name: 'joinContest',
    summary: 'Enter a contest',
    body: joinFields,
    handle: async ({ app, user, param, request }) => void (await join(app, user, param('contest'), request.body)),
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/start`,
    access: 'user',
    name: 'startClock',
    summary: 'Start your own clock',
    handle: (call) => startClock(call.app, namedContest(call), call.user),
  }),
  endpoint({
    method: 'put',
    path: `${CONTEST}/contestants/:username`,
    access: 'organiser',
    name: 'setContestant',
    audit: contestAudits.changeEntry,
    summary: 'Enter or hide somebody, give them time, or set their group or team',
    body: entryFields,
    handle: async (call, { body }) => void (await changeNamedEntry(call, body())),
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/copy`,
    access: 'admin',
    name: 'copyContest',
    audit: contestAudits.copy,
    summary: 'Copy a contest, with its times shifted',
    body: copyFields,
    status: 201,
    reply: managedContest,
    handle: (call, { body }) =>
      describeForAdmin(call.app, call.user, copyContest(call.app, namedContest(call), body())),
  }),
  endpoint({
    method: 'delete',
    path: CONTEST,
    access: 'admin',
    name: 'deleteContest',
    audit: contestAudits.delete,
    summary: 'Delete a contest, with its submissions and messages',
    handle: deleteNamedContest,
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/contestants`,
    access: 'organiser',
    name: 'takeContestants',
    audit: contestAudits.enter,
    summary: 'Enter the contestants of another contest',
    body: takingFields,
    reply: z.object({ entered: whole }),
    handle: async (call) => ({ entered: await takeContestants(call) }),
  }),
  endpoint({
    method: 'delete',
    path: `${CONTEST}/contestants/:username`,
    access: 'admin',
    name: 'removeContestant',
    audit: contestAudits.remove,
    summary: 'Remove a contestant, with their submissions',
    handle: removeNamedContestant,
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/contestants/:username/adjustments`,
    access: 'organiser',
    name: 'adjustResult',
    audit: contestAudits.adjust,
    summary: 'Add to a result, or take from it',
    body: adjustmentFields,
    status: 201,
    reply: z.object({ id: whole }),
    handle: (call) => ({ id: adjustNamed(call) }),
  }),
  endpoint({
    method: 'delete',
    path: `${CONTEST}/contestants/:username/adjustments/:id`,
    access: 'organiser',
    name: 'takeBackAdjustment',
    audit: contestAudits.takeBackAdjustment,
    summary: 'Take an adjustment back',
    handle: takeBackNamedAdjustment,
  }),
];
