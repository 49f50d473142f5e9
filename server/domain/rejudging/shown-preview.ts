import { VERDICTS, type Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { type Contest, findContest } from '../contests/contests.ts';
import { contestNameFor, isListedFor } from '../contests/listing.ts';
import type { Rejudge } from '../judging/rejudges.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { changesSharing, mayConfirm, scoringFaultFor } from './affected-contests.ts';
import { type ChangedResult, transitions } from './changes.ts';
import type { Draft } from './drafts.ts';
import { changesSince } from './earlier-revisions.ts';
import { type ContestPreview, countChanges, previewIfReady } from './preview.ts';
import { type RankMove, rankMoves } from './rank-moves.ts';

/** A preview as lists and numbers. */
export interface ShownPreview {
  token: string;
  rejudge: Rejudge;
  contests: {
    /** If the contest is not listed for the reader, its short name is empty and its name a placeholder. */
    contest: Pick<Contest, 'id' | 'slug' | 'name'>;
    needsConfirmation: boolean;
    mayConfirm: boolean;
    /** The contest would get only the corrections, and keep its test set. */
    keepsTestSet: boolean;
    /** Earlier changes that the contest has missed, and would get too. */
    missed: string[];
    changesSharing: string[];
    /** Why the draft cannot be applied there. */
    scoringFault: string | null;
    changes: number;
    contestants: number;
  }[];
  /** How many results would change in the contests that need no confirmation. */
  changed: number;
  /** How many contestants of those contests would be told of a change of their own. */
  affected: number;
  changes: (ChangedResult & { contest: string; needsConfirmation: boolean; username: string; name: string })[];
  moves: RankMove[];
}

/**
 * A setter learns what would change, but not for whom, unless they see that contest's results anyway. Nor do they learn
 * where, if the contest is not listed for them.
 */
export function namelessFor(
  app: App,
  reader: User,
): <Row extends { contest: string; username: string }>(row: Row) => Row {
  const listed = new Map<string, boolean>();
  return (row) => {
    const contest = findContest(app, row.contest);
    if (may(reader, 'see-hidden-results', contest)) return row;
    if (!listed.has(row.contest)) listed.set(row.contest, contest !== undefined && isListedFor(app, reader, contest));
    return { ...row, username: '', name: '', contest: listed.get(row.contest) ? row.contest : '' };
  };
}

/** In the order in which they were sent. A heuristic contest may have hundreds of thousands. */
async function listChanges(app: App, contests: ContestPreview[], reader: User): Promise<ShownPreview['changes']> {
  const nameless = namelessFor(app, reader);
  const rows: ShownPreview['changes'] = [];
  for (const { contest, needsConfirmation, effects } of contests)
    await inSlices(effects.values(), ({ contestant, changes }) => {
      const {
        username,
        name,
        contest: slug,
      } = nameless({ contest: contest.slug, username: contestant.username, name: contestant.name });
      for (const change of changes) rows.push({ contest: slug, needsConfirmation, username, name, ...change });
    });
  return rows.sort((a, b) => a.submissionId - b.submissionId);
}

export async function shownPreview(app: App, draft: Draft, reader: User): Promise<ShownPreview | null> {
  const preview = await previewIfReady(app, draft)?.read();
  if (!preview) return null;
  const contests = preview.contests.map((one) => ({
    contest: {
      id: one.contest.id,
      slug: isListedFor(app, reader, one.contest) ? one.contest.slug : '',
      name: contestNameFor(app, reader, one.contest),
    },
    needsConfirmation: one.needsConfirmation,
    mayConfirm: one.needsConfirmation && mayConfirm(reader, one),
    keepsTestSet: one.after.testSetId !== one.after.revisionId,
    missed: changesSince(app, draft.problemId, one.before.revisionId),
    changesSharing: changesSharing(app, one),
    scoringFault: scoringFaultFor(app, reader, one),
    changes: countChanges(one.effects.values()),
    contestants: one.effects.size,
  }));
  const moves: RankMove[][] = [];
  for (const { contest, after, effects } of preview.contests.filter(({ effects }) => effects.size > 0)) {
    const facts = testSetFacts(app, after, contest);
    moves.push(await rankMoves(app, contest.id, draft.problemId, facts, (id) => effects.get(id)?.cells?.after));
  }
  return {
    token: preview.token,
    rejudge: preview.rejudge,
    contests,
    changed: contests.reduce((sum, { needsConfirmation, changes }) => sum + (needsConfirmation ? 0 : changes), 0),
    affected: contests.reduce(
      (sum, { needsConfirmation, contestants }) => sum + (needsConfirmation ? 0 : contestants),
      0,
    ),
    changes: await listChanges(app, preview.contests, reader),
    moves: moves.flat().map(namelessFor(app, reader)),
  };
}

export interface VerdictGrid {
  columns: Verdict[];
  rows: { before: Verdict | null; cells: { outputs: number; isChange: boolean }[] }[];
}

/** How many outputs go from each verdict to each. */
export async function verdictGrid(app: App, { rejudge, contests }: ShownPreview): Promise<VerdictGrid> {
  const found = await transitions(
    app,
    rejudge,
    contests.map(({ contest }) => contest.id),
  );
  const columns = VERDICTS.filter((verdict) => found.some(({ after }) => after === verdict));
  const cellOf = (before: Verdict | null, after: Verdict): VerdictGrid['rows'][number]['cells'][number] => {
    const outputs = found.find((one) => one.before === before && one.after === after)?.outputs ?? 0;
    return { outputs, isChange: outputs > 0 && before !== null && before !== after };
  };
  const befores = [...VERDICTS, null].filter((verdict) => found.some(({ before }) => before === verdict));
  return { columns, rows: befores.map((before) => ({ before, cells: columns.map((after) => cellOf(before, after)) })) };
}
