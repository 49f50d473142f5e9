// After an upgrade that corrects a rule, staff are told of each stored contest whose ranks or marks it changes.

import { isDeepStrictEqual } from 'node:util';
import { number } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { findContestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, contestById, problemsOf } from '../contests/contests.ts';
import { closeResultsIfRunning } from '../contests/open-results.ts';
import { contestEnd, phaseOf } from '../contests/schedule.ts';
import { adjustmentsOf } from '../standings/adjustments.ts';
import { compareStandings, type Move, moveInWords, type Place } from '../standings/compare-standings.ts';
import {
  CORRECTIONS,
  type Correction,
  causesAmong,
  cellWithout,
  factsWithout,
  ruleWithout,
} from '../standings/corrections.ts';
import type { TestSetFacts } from '../standings/history.ts';
import { awaitsRelease } from '../standings/mask.ts';
import { readHistory } from '../standings/read-history.ts';
import { standingsOf } from '../standings/read-standings.ts';
import { ruleFor, ruleOf } from '../standings/rules.ts';
import { cellsOf } from '../standings/standings.ts';
import { factsAt, testSetFacts } from '../standings/test-set-facts.ts';

const MAX_NAMED = 100;

/** Contestants are stored by id, so that erasing an account has no name to find here. */
interface StoredMoves {
  all: number;
  first: { contestantId: number; before: Place; after: Place }[];
}

/** Before the correction, requirements counted until the contest's end and extra time. */
const factsBefore = (app: App, problem: ContestProblem, contest: Contest): TestSetFacts =>
  factsAt(app, problem, contest, contestEnd(app, contest));

/** The corrections that could have changed this contest, by its settings alone. */
function suspectsIn(app: App, contest: Contest): Correction[] {
  const problems = problemsOf(app, contest);
  const { scoresTestCases, acrossField, penaltyOf } = ruleOf(contest);
  const facts = problems.map((problem) => testSetFacts(app, problem, contest));
  const requirements = (all: TestSetFacts[]): unknown => all.map(({ requiredOfAll }) => requiredOfAll);
  const applies: Partial<Record<Correction, boolean>> = {
    'against-best': !acrossField && ruleFor(contest, facts).acrossField !== undefined,
    'value-order': scoresTestCases && facts.some(({ isOpenEnded }) => isOpenEnded),
    'late-days': contest.late.length > 0,
    'after-last-step': contest.late.length > 0,
    'adjusted-time': penaltyOf !== undefined,
    'settled-marks': !isDeepStrictEqual(
      requirements(facts),
      requirements(problems.map((problem) => factsBefore(app, problem, contest))),
    ),
  };
  return (Object.keys(applies) as Correction[]).filter((correction) => applies[correction]);
}

async function movesWithout(app: App, contestId: number, undone: Correction[]): Promise<Move[]> {
  const standings = await standingsOf(app, contestId, 'staff', 'latest');
  const { contest, problems } = standings;
  const schedule = undone.includes('late-days') ? { ...contest, timeZone: 'UTC' } : contest;
  const facts = problems.map((problem) =>
    factsWithout(undone, (undone.includes('settled-marks') ? factsBefore : testSetFacts)(app, problem, contest)),
  );
  const rule = ruleWithout(undone, ruleFor(contest, facts));
  return compareStandings(app, standings, {
    rule,
    problems: problems.length,
    cellsOf(contestant) {
      const history = readHistory(app, schedule, contestant, 'staff');
      if (undone.includes('after-last-step'))
        for (const [id, sent] of history)
          history.set(
            id,
            sent.filter(({ share }) => share > 0),
          );
      const adjustments = adjustmentsOf(app, contest, contestant.id, 'staff');
      return cellsOf(rule, { contest, problems, facts }, history, adjustments).map((cell) => cellWithout(undone, cell));
    },
  });
}

function addCauses({ db }: App, contestId: number, causes: Correction[]): void {
  const sql = "UPDATE corrected_contests SET causes = json_insert(causes, '$[#]', ?) WHERE contest_id = ?";
  for (const cause of causes) db.run(sql, cause, contestId);
}

const FORMER_STAFF = `SELECT 1 FROM contestants c JOIN users ON users.id = founder_id
  WHERE contest_id = ? AND trial_from = 0 AND role <> 'admin'
    AND (founder_id, contest_id) NOT IN (SELECT user_id, contest_id FROM staff)`;

async function compare(app: App, contestId: number): Promise<void> {
  const { db } = app;
  const suspects = suspectsIn(app, contestById(app, contestId));
  const moves = suspects.length > 0 ? await movesWithout(app, contestId, suspects) : [];
  const changesAnything = async (undone: Correction[]): Promise<boolean> =>
    (await movesWithout(app, contestId, undone)).length > 0;
  const causes = moves.length > 0 ? await causesAmong(suspects, changesAnything) : [];
  if (db.exists(FORMER_STAFF, contestId)) causes.push('staff-trials');
  const stored: StoredMoves = {
    all: moves.length,
    first: moves.slice(0, MAX_NAMED).map(({ contestant, now, otherwise }) => ({
      contestantId: contestant.id,
      before: otherwise,
      after: now,
    })),
  };
  db.transaction(() => {
    addCauses(app, contestId, causes);
    db.run('UPDATE corrected_contests SET moves = ? WHERE contest_id = ?', JSON.stringify(stored), contestId);
    db.run("DELETE FROM corrected_contests WHERE contest_id = ? AND causes = '[]'", contestId);
  });
}

/** Call this at start-up, before any request. If a stop interrupts it, the next start finishes the work. */
export async function compareCorrectedContests(app: App): Promise<void> {
  const contestIds = app.db.column<number>('SELECT contest_id FROM corrected_contests WHERE moves IS NULL');
  for (const contest of contestIds.map((id) => contestById(app, id))) {
    if (contest.thawedAt === null || phaseOf(app, contest) === 'over') continue;
    app.db.transaction(() => {
      closeResultsIfRunning(app, contest);
      addCauses(app, contest.id, awaitsRelease(app, contest) ? ['running-extension'] : []);
    });
  }
  for (const contestId of contestIds) {
    if (!app.db.connection.open) return;
    await compare(app, contestId).catch((error: unknown) => {
      if (app.db.connection.open) app.log.error({ err: error }, 'A contest’s corrected results could not be compared');
    });
  }
}

const TO_BE_TOLD = 'FROM corrected_contests JOIN contests ON id = contest_id WHERE moves IS NOT NULL AND NOT deleted';

export const correctedContests = ({ db }: App): Pick<Contest, 'slug' | 'name'>[] =>
  db.all(`SELECT slug, name ${TO_BE_TOLD}`);

/** The causes, and then who has moved. Empty where nothing has changed, or the notice is dismissed. */
export function correctionsInWords(app: App, contest: Contest): string[] {
  const row = app.db.get<{ causes: string; moves: string }>(
    `SELECT causes, moves ${TO_BE_TOLD} AND id = ?`,
    contest.id,
  );
  if (!row) return [];
  const causes: Correction[] = JSON.parse(row.causes);
  const { all, first }: StoredMoves = JSON.parse(row.moves);
  const lines = first.map(({ contestantId, before, after }) =>
    moveInWords(findContestant(app, contestantId)?.name ?? 'A removed contestant', before, after),
  );
  if (all > first.length) lines.push(`and ${number(all - first.length)} more`);
  return [...causes.map((cause) => CORRECTIONS[cause]), lines.join('\n')].filter(Boolean);
}

export function dismissCorrections({ db }: App, contest: Contest): void {
  db.run('DELETE FROM corrected_contests WHERE contest_id = ? AND moves IS NOT NULL', contest.id);
}
