import { z } from 'zod';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import { groupName } from '../../domain/contests/groups.ts';
import { openResults, requireOver } from '../../domain/contests/open-results.ts';
import { awardFields, setAwards } from '../../domain/exports/awards.ts';
import { contestAudits } from '../contests/audits.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { resultsView } from './results-view.ts';
import { MAX_REVEALED, revealView } from './reveal-view.ts';

const CONTEST = '/admin/contests/:contest';

const switchField = blankOr(z.enum(['yes', 'no']).transform((choice) => choice === 'yes'));
const switches = z.object({ thawed: switchField, answersPublished: switchField, practiceAllowed: switchField });
const revealQuery = z.object({ top: blankOr(wholeNumber(1, MAX_REVEALED)), group: groupName.default('') });

async function showResults(call: Call): Promise<void> {
  const view = await resultsView(call);
  render(call, 'admin/results', { ...contestPage(call, 'Results'), ...view });
}

async function showReveal(call: Call): Promise<void> {
  const contest = namedContest(call);
  requireOver(call.app, contest);
  const { top = MAX_REVEALED, group } = parse(revealQuery, call.request.query);
  const view = await revealView(call.app, contest, top, group);
  render(call, 'admin/reveal', { title: `Reveal · ${contest.name}`, scripts: ['reveal'], ...view });
}

export const resultPages: Route[] = [
  { method: 'get', path: `${CONTEST}/results`, access: 'organiser', handle: showResults },
  adminForm(`${CONTEST}/results`, 'organiser', contestAudits.openResults, (call) => {
    openResults(call.app, namedContest(call), parse(switches, call.request.body));
    return 'Done.';
  }),
  adminForm(`${CONTEST}/awards`, 'organiser', contestAudits.setAwards, (call) => {
    setAwards(call.app, namedContest(call), parse(awardFields, call.request.body));
    return 'The awards are saved.';
  }),
  { method: 'get', path: `${CONTEST}/reveal`, access: 'organiser', handle: showReveal },
];
