// What the pages and the API both do.

import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { adjustment, count } from '../../../common/format.ts';
import { usernameOrTeam } from '../../../common/team-usernames.ts';
import { parse, requiredLine, textLine } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { effectsOfOwnTime, enterThoseOf } from '../../domain/contests/change-contestant.ts';
import { extraMinutes } from '../../domain/contests/contest-fields.ts';
import { type Contestant, enter, teamWithUsername } from '../../domain/contests/contestants.ts';
import { type Contest, findContest } from '../../domain/contests/contests.ts';
import { extensionsField } from '../../domain/contests/extensions.ts';
import { groupName } from '../../domain/contests/groups.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { putInTeam } from '../../domain/contests/teams.ts';
import { type NewContest, setUpContest } from '../../domain/formats/set-up-contest.ts';
import { coursesOf } from '../../domain/lms/courses.ts';
import type { Part } from '../../domain/operations/audit-text.ts';
import { belongingsOf, deleteContest } from '../../domain/operations/delete-contest.ts';
import { countSubmissionsOf, removeContestant } from '../../domain/operations/remove-contestant.ts';
import { planContestantChange } from '../../domain/rejudging/rescoring.ts';
import { adjustmentsOf } from '../../domain/standings/adjustments.ts';
import { adjust, adjustmentFields, takeBackAdjustment } from '../../domain/submissions/overrule.ts';
import { valuesInWords } from '../http/audit-words.ts';
import { addAuditDetails } from '../http/audits.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest, namedContestant, namedId, namedUser } from '../http/named.ts';
import type { Call } from '../http/route.ts';
import { settingsOf } from './audits.ts';

/** A small contest is gone by the reply, and a large one is cleared away after it. */
const DELETION_AWAITED_MS = 1000;

export function createAndAudit(call: Call, fields: NewContest): Contest {
  const contest = setUpContest(call.app, fields);
  addAuditDetails(call, `Short name: ${contest.slug}`, ...valuesInWords(settingsOf(call.app, contest, 'log')));
  return contest;
}

export async function deleteNamedContest(call: Call): Promise<void> {
  const contest = namedContest(call);
  const { contestants, submissions, messages } = belongingsOf(call.app, contest);
  const losses = `${count(contestants, 'contestant')}, ${count(submissions, 'submission')} and ${count(messages, 'message')}`;
  confirmFirst(call, `Delete ${contest.slug}`, [
    ...(phaseOf(call.app, contest) === 'running' ? ['It is running now.'] : []),
    `${contest.name} would be deleted for good, with its scoreboard, ${losses}.`,
    'Its problems and everybody’s accounts would stay.',
  ]);
  addAuditDetails(call, `${contest.name}, with ${losses}`);
  await Promise.race([deleteContest(call.app, contest), sleep(DELETION_AWAITED_MS, null, { ref: false })]);
}

export function removeNamedContestant(call: Call): void {
  const contest = namedContest(call);
  const contestant = namedContestant(call);
  const submissions = count(countSubmissionsOf(call.app, contestant), 'submission');
  const hasCourses = coursesOf(call.app, contest).length > 0;
  confirmFirst(call, `Remove ${usernameOrTeam(contestant)}`, [
    `${contestant.name} would be removed from ${contest.name}, and their ${submissions} here deleted for good. Their account would stay.`,
    ...(hasCourses ? ['Any mark that has been sent to your LMS would become 0.'] : []),
    ...(contest.entry === 'roster' && !hasCourses
      ? []
      : [
          'They could enter again, and would start afresh. To keep their results off the scoreboard, hide them instead.',
        ]),
  ]);
  const name: Part = contestant.teamCode
    ? { quote: contestant.name }
    : { accountId: contestant.founderId, shown: 'name' };
  addAuditDetails(call, [name, `, with ${submissions}`]);
  removeContestant(call.app, contestant);
}

export const entryFields = z
  .strictObject({
    hidden: z.boolean(),
    extraMinutes,
    group: groupName,
    teamName: requiredLine(100).describe('Renames its team.'),
    extensions: extensionsField,
    team: textLine(100).describe(
      'Moves the account to the team of this name, which is made if need be. Empty for none.',
    ),
  })
  .partial();

/** Enters the account if need be. Returns how many uploads now lie after their deadline. */
export async function changeNamedEntry(call: Call, { team, ...change }: z.output<typeof entryFields>): Promise<number> {
  const { app } = call;
  const contest = namedContest(call);
  const entry = (): Contestant => {
    if (team !== undefined) putInTeam(app, contest, namedUser(call), team);
    else if (!teamWithUsername(app, contest, call.param('username'))) enter(app, contest, namedUser(call));
    return namedContestant(call);
  };
  const { marks, tried, apply } = await planContestantChange(app, contest, entry, change);
  const effects = effectsOfOwnTime(app, contest, tried.before, tried.after);
  confirmFirst(call, `Save ${tried.after.name}`, [...effects, ...marks]);
  return apply().madeLate;
}

export const takingFields = z.strictObject({ from: z.string().describe('The short name of another contest.') });

export async function takeContestants(call: Call): Promise<number> {
  const { from } = parse(takingFields, call.request.body);
  const other = findContest(call.app, from);
  if (!other || !may(call.user, 'organise', other))
    throw invalid(`There is no contest called ${from.slice(0, 100)}.`).at('from');
  const entered = await enterThoseOf(call.app, namedContest(call), other);
  addAuditDetails(call, `${count(entered, 'contestant')} of ${other.slug}`);
  return entered;
}

export function adjustNamed(call: Call): number {
  const fields = parse(adjustmentFields, call.request.body);
  return adjust(call.app, namedContest(call), namedContestant(call), fields);
}

export function takeBackNamedAdjustment(call: Call): void {
  const contest = namedContest(call);
  const contestant = namedContestant(call);
  const gone = adjustmentsOf(call.app, contest, contestant.id, 'staff').filter(({ id }) => id === namedId(call));
  addAuditDetails(call, ...gone.map((one) => [`${adjustment(one)}: `, { quote: one.reason }]));
  takeBackAdjustment(call.app, contest, contestant, namedId(call));
}
