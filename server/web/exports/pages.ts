import { z } from 'zod';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import { groupName, groupsOf } from '../../domain/contests/groups.ts';
import { lastToEnd, openResults, requireOver } from '../../domain/contests/open-results.ts';
import { hasEnded, lastDeadline } from '../../domain/contests/schedule.ts';
import { closureWarnings } from '../../domain/contests/warnings.ts';
import { archiveObstacle } from '../../domain/exports/archive.ts';
import { awardFields, awardsFedOtherwise, awardsOf, citationsOf, setAwards } from '../../domain/exports/awards.ts';
import { planReveal } from '../../domain/exports/reveal.ts';
import type { Row } from '../../domain/standings/board.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import { awaitsRelease } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { contestAudits } from '../contests/audits.ts';
import { managing } from '../http/contest-frame.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { showRow } from '../scoreboard/board-view.ts';

const CONTEST = '/admin/contests/:contest';
const MAX_REVEALED = 500;

const switchField = blankOr(z.enum(['yes', 'no']).transform((choice) => choice === 'yes'));
const switches = z.object({ thawed: switchField, answersPublished: switchField, practiceAllowed: switchField });
const revealQuery = z.object({ top: blankOr(wholeNumber(1, MAX_REVEALED)), group: groupName.default('') });

async function showResults(call: Call): Promise<void> {
  const head = managing(call);
  const hasWinners = head.phase === 'over' && Object.values(head.managed.awards).some(Boolean);
  const standings = hasWinners ? await standingsOf(call.app, head.managed.id, 'staff', 'latest') : null;
  render(call, 'admin/results', {
    title: `Results · ${head.managed.name}`,
    ...head,
    lastDeadline: lastDeadline(call.app, head.managed),
    hasEnded: hasEnded(call.app, head.managed),
    lastToEnd: lastToEnd(call.app, head.managed),
    state: boardState(call.app, head.managed, 'staff'),
    closures: closureWarnings(call.app, call.user, head.managed),
    awaitsRelease: awaitsRelease(call.app, head.managed),
    groups: groupsOf(call.app, head.managed).map(({ name }) => name),
    mostRevealed: MAX_REVEALED,
    awards: head.managed.awards,
    winners: standings ? awardsOf(standings) : [],
    fedOtherwise: standings ? awardsFedOtherwise(standings) : [],
    obstacle: archiveObstacle(call.app, head.managed),
  });
}

async function showReveal(call: Call): Promise<void> {
  const { app, request } = call;
  const head = managing(call);
  requireOver(app, head.managed);
  const { top = MAX_REVEALED, group } = parse(revealQuery, request.query);
  const frozen = (await standingsOf(app, head.managed.id, 'public', 'latest')).within(group);
  const final = (await standingsOf(app, head.managed.id, 'staff', 'latest')).within(group);
  // Those who share a place are all shown.
  const shown = final.board.rows.slice(0, MAX_REVEALED).filter((row) => final.board.rankOf(row) <= top).length;
  const { rows, ranks, steps } = await planReveal(frozen.board, final.board, shown);
  const awards = citationsOf(await standingsOf(app, head.managed.id, 'staff', 'latest'));
  const html = (row: Row): string => showRow(final, row, 'final').html;
  render(call, 'admin/reveal', {
    title: `Reveal · ${head.managed.name}`,
    scripts: ['reveal'],
    ...head,
    problems: final.problems,
    rule: final.board.rule,
    reveal: {
      rows: rows.map(html),
      ranks,
      steps: steps.map(({ opened, id, ...step }) => ({
        ...step,
        awards: (awards.get(id) ?? []).map((one) => (group ? one.replace(/medal$/, 'medal overall') : one)),
        opened: opened && { ...opened, row: html(opened.row) },
      })),
    },
  });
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
