// A change to a contest's settings, or to one contestant's times, can change marks without any output being judged again.

import { isDeepStrictEqual } from 'node:util';
import { count, number } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import type { ContestChanges } from '../contests/change-contest.ts';
import { type ContestantChange, changeContestant } from '../contests/change-contestant.ts';
import { type Contestant, contestantById } from '../contests/contestants.ts';
import { type Contest, contestById } from '../contests/contests.ts';
import { namesByEffectOnMarks } from '../contests/settings.ts';
import { changeSettings } from '../formats/set-up-contest.ts';
import { refuseUnfairScoring, scoringFaults } from '../formats/unfair-scoring.ts';
import { sendMessage } from '../messages/messages.ts';
import { adjustmentsOf } from '../standings/adjustments.ts';
import type { Row } from '../standings/board.ts';
import { compareStandings, haveSameMarks, type Move, moveInWords } from '../standings/compare-standings.ts';
import { isHeldBack } from '../standings/mask.ts';
import { readHistory } from '../standings/read-history.ts';
import { standingsOf } from '../standings/read-standings.ts';
import { ruleFor, ruleOf } from '../standings/rules.ts';
import { cellsOf, type Terms, termsOf } from '../standings/standings.ts';
import { enqueueEffects, MANY_CONTESTANTS } from './owed-effects.ts';
import { type Effect, type ProblemEffects, standingIn } from './preview.ts';

const MAX_NAMED = 10;

/** None of these decides what an upload has earned. */
const BESIDE_MARKS: (keyof Contest)[] = [...namesByEffectOnMarks('no'), 'freezeAt', 'thawedAt', 'answersPublished'];

interface ChangedEntry {
  before: Contestant;
  after: Contestant;
  /** How many of their uploads lie in time that they no longer have. */
  madeLate: number;
}

/** A change that has been tried and taken back. */
export interface PlannedChange<Result> {
  /** The marks that it would change, in words for its organiser. */
  marks: string[];
  /** What came of it. */
  tried: Result;
  /** Makes the change, and tells everybody whose result it changes. */
  apply(): Result;
}

/** A deadline that is still to come has decided nothing yet. */
function digestOf({ contest, problems, facts }: Terms, now: number): string {
  const soFar = (deadline: number | null): number => Math.min(deadline ?? now, now);
  return JSON.stringify([
    Object.entries({ ...contest, endAt: soFar(contest.endAt) }).filter(
      ([name]) => !BESIDE_MARKS.includes(name as keyof Contest),
    ),
    problems.map((problem) => ({ ...problem, dueAt: soFar(problem.dueAt) })),
    facts.map(({ requiredOfAll }) => [...requiredOfAll]),
  ]);
}

const giveSameMarks = (a: Terms, b: Terms, now: number): boolean => digestOf(a, now) === digestOf(b, now);

function cellsUnder(app: App, terms: Terms, contestant: Contestant): Row['cells'] {
  const { contest, problems } = terms;
  const history = readHistory(app, contest, contestant, 'staff', { problems });
  return cellsOf(ruleOf(contest), terms, history, adjustmentsOf(app, contest, contestant.id, 'staff'));
}

function marksInWords(moves: Move[]): string[] {
  const marked = moves.filter(({ now, otherwise }) => !haveSameMarks(now, otherwise));
  const named = (marked.length > 0 ? marked : moves).slice(0, MAX_NAMED);
  const lines = named.map(({ contestant, now, otherwise }) => moveInWords(contestant.name, now, otherwise));
  const [what, all] = marked.length > 0 ? ['marks', marked.length] : ['rank', moves.length];
  if (all > named.length) lines.push(`and ${number(all - named.length)} more`);
  return all > 0 ? [[`The ${what} of ${count(all, 'contestant')} would change:`, ...lines].join('\n')] : [];
}

/** Whether a change to one contestant's entry can move any mark. Usually it cannot, and nobody else need be read. */
function movesMarks(app: App, terms: Terms, { before, after }: ChangedEntry): boolean {
  if (before.hidden !== after.hidden && ruleFor(terms.contest, terms.facts).acrossField) return true;
  if (before.extraTime === after.extraTime && isDeepStrictEqual(before.extensions, after.extensions)) return false;
  return !isDeepStrictEqual(cellsUnder(app, terms, before), cellsUnder(app, terms, after));
}

interface Comparison {
  moves: Move[];
  /** By problem, those to be told of their own result. */
  told: ProblemEffects[];
  /** Set where too many are affected to be told one by one, or where points depend on the field. */
  tellsAll: boolean;
}

async function compareTerms(app: App, before: Terms, after: Terms, entry: ChangedEntry | null): Promise<Comparison> {
  const isForAll = !giveSameMarks(before, after, app.clock());
  const { contest } = after;
  if (!isForAll && !(entry && movesMarks(app, after, entry))) return { moves: [], told: [], tellsAll: false };
  const standings = await standingsOf(app, contest.id, 'staff', 'latest');
  // Another rule's results do not compare with these, and everybody hears that the rules have changed.
  const told = (contest.rule === before.contest.rule ? after.problems : []).flatMap((problem, index) => {
    const column = standings.problems.findIndex(({ id }) => id === problem.id);
    const was = standings.problems[column];
    return was ? { contest, before: was, after: problem, effects: new Map<number, Effect>(), column, index } : [];
  });
  const changed = entry?.after;
  const affected = new Set<number>();
  const moves = await compareStandings(app, standings, {
    rule: ruleFor(contest, after.facts),
    problems: after.problems.length,
    changed,
    cellsOf(contestant, now) {
      if (!isForAll && contestant.id !== changed?.id) return now;
      const then = cellsUnder(app, after, contestant.id === changed?.id ? changed : contestant);
      for (const { effects, column, index } of affected.size < MANY_CONTESTANTS ? told : []) {
        const cells = { before: now[column] ?? null, after: then[index] ?? null };
        if (haveSameMarks(standingIn(cells.before), standingIn(cells.after))) continue;
        effects.set(contestant.id, { contestant, changes: [], cells });
        affected.add(contestant.id);
      }
      return then;
    },
  });
  // That others rise or fall by a place is what anybody expects of a change to one entry.
  const shown = entry ? moves.filter(({ now, otherwise }) => !haveSameMarks(now, otherwise)) : moves;
  // Points that depend on the field are never told one by one, and that they have moved could tell of hidden results.
  const movesField = ruleFor(contest, after.facts).acrossField && shown.length > 0 && !isHeldBack(app, contest);
  return {
    moves: shown,
    told: affected.size < MANY_CONTESTANTS ? told : [],
    tellsAll: affected.size >= MANY_CONTESTANTS || Boolean(movesField),
  };
}

async function plan<Result>(
  app: App,
  contestId: number,
  change: (contest: Contest) => Result,
  entryIn: (result: Result) => ChangedEntry | null,
): Promise<PlannedChange<Result>> {
  const before = termsOf(app, contestId);
  const [tried, after] = app.db.dryRun(() => [change(before.contest), termsOf(app, contestId)] as const);
  const { moves, told, tellsAll } = await compareTerms(app, before, after, entryIn(tried));
  const apply = (): Result => {
    const now = termsOf(app, contestId);
    if (!giveSameMarks(before, now, app.clock()))
      throw conflict('Nothing was saved, as somebody changed the contest meanwhile. Look at it, and try again.');
    const result = change(now.contest);
    for (const effects of told) enqueueEffects(app, effects);
    if (tellsAll) sendMessage(app, { contestId }, [{ code: 'new-results' }]);
    return result;
  };
  return { marks: marksInWords(moves), tried, apply: () => app.db.transaction(apply) };
}

export const planSettingsChange = (
  app: App,
  { id }: Contest,
  changes: ContestChanges,
): Promise<PlannedChange<Contest>> =>
  plan(
    app,
    id,
    (contest) => changeSettings(app, contest, changes),
    () => null,
  );

/** `entry` finds the contestant, and may enter them. If the change is refused, they are not entered either. */
export function planContestantChange(
  app: App,
  { id }: Contest,
  entry: () => Contestant,
  change: ContestantChange,
): Promise<PlannedChange<ChangedEntry>> {
  const make = (contest: Contest): ChangedEntry => {
    const before = entry();
    const tolerated = scoringFaults(app, contest);
    const madeLate = changeContestant(app, contest, before, change);
    // A contest that runs again takes up its problems' changes.
    refuseUnfairScoring(app, contestById(app, id), tolerated);
    return { before, after: contestantById(app, before.id), madeLate };
  };
  return plan(app, id, make, (entry) => entry);
}
