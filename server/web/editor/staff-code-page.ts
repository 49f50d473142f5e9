// Staff read a contestant's code as it is now, where the editor has told the contestant so.

import { EDITOR_LANGUAGES } from '../../../common/editor.ts';
import { queryWith, time } from '../../../common/format.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { userNamed } from '../../domain/accounts/manage.ts';
import { membersOf } from '../../domain/contests/contestants.ts';
import { problemIn } from '../../domain/contests/contests.ts';
import { isKnownToStaff } from '../../domain/contests/known-problems.ts';
import { type ShownCode, shownCode } from '../../domain/problems/shown-code.ts';
import { codeAt } from '../../domain/submissions/saved-code.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { namedContest, namedContestantInOwnGroups } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

/** Saving code is in no change log, as it would refresh every open page at each keystroke. */
const REFRESH_MS = 3000;

interface CodeCard {
  id: string;
  member: string;
  byline: string;
  code: ShownCode;
}

async function showCode(call: Call): Promise<void> {
  const { app, response, user } = call;
  const contest = namedContest(call);
  const contestant = namedContestantInOwnGroups(call);
  const problem = problemIn(app, contest, call.param('problem'));
  if (!isKnownToStaff(app, user, contest, problem)) notFound('problem');
  if (!contest.staffSeeCode)
    throw new Refusal(403, 'forbidden', 'Staff see code as it is typed only if the contest’s settings say so.');
  const cards: CodeCard[] = [];
  for (const member of membersOf(app, contestant.id).map(({ username }) => userNamed(app, username))) {
    const shared = codeAt(app, { user: member, contest, problem }).filter(({ isShownToStaff }) => isShownToStaff);
    for (const { language, text, savedAt } of shared) {
      cards.push({
        id: `code-${member.id}-${language}`,
        member: member.name,
        byline: `${EDITOR_LANGUAGES[language].name}, last changed on ${time(savedAt, contest.timeZone)}`,
        code: await shownCode(app, { text, language }, staffAsker(user, response)),
      });
    }
  }
  render(call, 'admin/code', {
    ...contestPage(call, `Code of ${contestant.name}`),
    changesAt: app.clock() + REFRESH_MS,
    name: contestant.name,
    problem,
    submissionsAddress: `/admin/submissions${queryWith({}, { contest: contest.slug, problem: problem.slug, username: contestant.username })}`,
    cards,
  });
}

export const staffCodePage: Route = {
  method: 'get',
  path: '/admin/contests/:contest/contestants/:username/code/:problem',
  access: 'assistant',
  handle: showCode,
};
