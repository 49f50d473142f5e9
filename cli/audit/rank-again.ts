import { isDeepStrictEqual } from 'node:util';
import { pointsForBest } from '../../common/values.ts';
import { isInTime, type Schedule, shareAt, type Window, windowOf } from '../../server/domain/contests/window.ts';
import type { ArchivedContestant, ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import { cellOf } from '../../server/domain/standings/adjustments.ts';
import { Board } from '../../server/domain/standings/board.ts';
import { type Correction, cellWithout, factsWithout, ruleWithout } from '../../server/domain/standings/corrections.ts';
import type { SubmissionRecord, TestSetFacts } from '../../server/domain/standings/history.ts';
import { ruleFor } from '../../server/domain/standings/rules.ts';
import { describeRow } from '../../server/web/scoreboard/api.ts';

export function windowIn(
  record: ArchiveRecord,
  contestant: ArchivedContestant,
  slug: string,
): { settings: Schedule; window: Window } {
  const settings = { ...record.settings, timeZone: record.settings.timeZone ?? 'UTC' };
  const problem = record.problems.find((one) => one.slug === slug);
  return { settings, window: windowOf(settings, contestant, problem) };
}

/** The highest score that each test case's outputs were judged out of, by test case id. */
function pointsOf({ contestants, criteria }: ArchiveRecord): Map<number, number | null> {
  const outputs = contestants.flatMap(({ submissions }) => submissions.flatMap(({ outputs }) => outputs));
  return new Map(outputs.map((output) => [output.testCaseId, criteria[output.criteria]?.maxScore ?? null]));
}

function factsFrom(
  { secret, requiredOfAll, secretIn, inputs, tests, ...plain }: ArchiveRecord['problems'][number]['facts'],
  points: Map<number, number | null>,
): TestSetFacts {
  const { objective } = plain;
  return {
    ...plain,
    tests: tests.map((test) => ({
      ...test,
      pointsForBest: pointsForBest({ objective, target: test.target, maxScore: points.get(test.id) ?? null }),
    })),
    secret: new Map(secret),
    requiredOfAll: new Map(requiredOfAll),
    secretIn: (revisionId) => secretIn[revisionId] ?? [],
    hasInputSince(testCaseId, versionId, since) {
      const versions = inputs[testCaseId] ?? [];
      const input = versions.find(([id]) => id === versionId)?.[1];
      return versions.some(([id, hash]) => id >= since && hash === input);
    },
  };
}

/** Ranks again from the outputs' archived results, which are checked separately. Returns the differences. */
export function rankAgain(record: ArchiveRecord, undone: Correction[] = []): string[] {
  const points = pointsOf(record);
  const facts = record.problems.map((problem) => factsWithout(undone, factsFrom(problem.facts, points)));
  const board = new Board(ruleWithout(undone, ruleFor(record.settings, facts)), facts.length);
  const differences = [] as string[];
  for (const [id, contestant] of record.contestants.entries()) {
    const { username, submissions, adjustments } = contestant;
    const cells = record.problems.map((problem, index) => {
      const { settings, window } = windowIn(record, contestant, problem.slug);
      const sent = submissions.flatMap((one): SubmissionRecord[] => {
        if (one.problem !== problem.slug) return [];
        const at = Date.parse(one.time);
        if (!isInTime(window, at)) differences.push(`${username}, submission ${one.id}: it was not in time.`);
        return [{ ...one, at: at - window.opensAt, share: shareAt(settings, window, at) }];
      });
      const own = adjustments.filter(({ problemId }) => problemId === problem.id);
      const cell = cellOf(board.rule, sent.length > 0 ? sent : undefined, facts[index] as TestSetFacts, own);
      return cellWithout(undone, cell);
    });
    board.set({ id, username, name: username, affiliation: '' }, cells);
  }
  if (
    record.rows.length !== board.rows.length ||
    new Set(record.rows.map(({ username }) => username)).size !== board.rows.length
  )
    differences.push('The scoreboard does not have one row for each contestant.');
  for (const archived of record.rows) {
    const row = board.rowOf(archived.username);
    const now = row && describeRow({ board, problems: record.problems, moveOf: () => null }, row, true);
    for (const name of ['rank', 'score', 'solved', 'penalty', 'problems'] as const)
      if (!isDeepStrictEqual(now?.[name], archived[name]))
        differences.push(
          `${archived.username}: ${name} comes to ${JSON.stringify(now?.[name])}, but the archive says ${JSON.stringify(archived[name])}.`,
        );
  }
  return differences;
}
