import { isDeepStrictEqual } from 'node:util';
import type { Window } from '../../server/domain/contests/window.ts';
import { isInTime, windowOf } from '../../server/domain/contests/window.ts';
import type { ArchivedContestant, ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import { cellOf } from '../../server/domain/standings/adjustments.ts';
import { Board } from '../../server/domain/standings/board.ts';
import type { Sent, TestSetFacts } from '../../server/domain/standings/history.ts';
import { ruleOf } from '../../server/domain/standings/rules.ts';
import { describeRow } from '../../server/web/scoreboard/api.ts';

type Timing = Parameters<typeof windowOf>[0];

export function windowIn(
  record: ArchiveRecord,
  contestant: ArchivedContestant,
  slug: string,
): { settings: Timing; window: Window } {
  const settings: Timing = { ...record.settings, practiceAllowed: 0, late: JSON.stringify(record.settings.late) };
  const own = { ...contestant, extensions: JSON.stringify(contestant.extensions) };
  return {
    settings,
    window: windowOf(
      settings,
      own,
      record.problems.find((problem) => problem.slug === slug),
    ),
  };
}

function factsFrom({
  secret,
  requiredOfAll,
  secretIn,
  inputs,
  ...plain
}: ArchiveRecord['problems'][number]['facts']): TestSetFacts {
  return {
    ...plain,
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

/** From the archived results of outputs, which are checked by themselves. Returns the differences. */
export function rankAgain(record: ArchiveRecord): string[] {
  const [board, differences] = [new Board(ruleOf(record.settings), record.problems.length), [] as string[]];
  const facts = record.problems.map((problem) => factsFrom(problem.facts));
  for (const [id, contestant] of record.contestants.entries()) {
    const { username, submissions, adjustments } = contestant;
    const cells = record.problems.map((problem, index) => {
      const { window } = windowIn(record, contestant, problem.slug);
      const sent = submissions.flatMap((one): Sent[] => {
        if (one.problem !== problem.slug) return [];
        if (!isInTime(window, Date.parse(one.time)))
          differences.push(`${username}, submission ${one.id}: it was not in time.`);
        return [{ ...one, at: Date.parse(one.time) - window.opensAt }];
      });
      const own = adjustments.filter(({ problemId }) => problemId === problem.id);
      return cellOf(board.rule, sent.length > 0 ? sent : undefined, facts[index] as TestSetFacts, own);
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
