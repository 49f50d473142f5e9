import type { OutputToJudge } from '../../../common/jobs.ts';
import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { contestantById } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { requireOver } from '../contests/open-results.ts';
import { closureWarnings } from '../contests/warnings.ts';
import { windowOf } from '../contests/window.ts';
import { judgeTask } from '../judging/judge-task.ts';
import { revisionById } from '../problems/revisions.ts';
import { adjustmentsOf } from '../standings/adjustments.ts';
import { aliasOf } from '../standings/aliases.ts';
import type { Row } from '../standings/board.ts';
import { boardState } from '../standings/board-state.ts';
import type { SubmissionRecord, TestSetFacts } from '../standings/history.ts';
import { isHeldBack } from '../standings/mask.ts';
import { IS_SET_ASIDE, readHistory } from '../standings/read-history.ts';
import { hasOwedEffects } from '../standings/recalculating.ts';
import type { Standings } from '../standings/standings.ts';
import {
  ARCHIVED_SETTINGS,
  type ArchivedContestant,
  type ArchivedOutput,
  type ArchiveRecord,
} from './archive-record.ts';

/** Why a contest that is over cannot be archived yet. Anybody who has the archive has the answers. */
export function archiveObstacle(app: App, contest: Contest): string | null {
  const state = boardState(app, contest, 'public');
  if (state !== 'final' && isHeldBack(app, contest))
    return `${contest.freezeAt === null ? 'Release the results' : 'Thaw the scoreboard'} first.`;
  if (!contest.answersPublished) return 'An archive holds the answers. Publish them first, under Results → Answers.';
  if (state !== 'final') return 'The results are not final. See to any extension, pending upload or judge error.';
  if (hasOwedEffects(app, contest.id)) return 'A rejudge is still being applied. Let the judge run until it is done.';
  const [closure] = closureWarnings(app, null, contest);
  return closure ? `${closure} Archive it after that.` : null;
}

export function refuseArchiving(app: App, contest: Contest): void {
  if (contest.endAt === null) throw conflict('Only a contest with an end can be archived. Give it one.');
  requireOver(app, contest);
  const obstacle = archiveObstacle(app, contest);
  if (obstacle) throw conflict(obstacle);
}

/** Unless real names are asked for, an archive names contestants only if anybody could see their names already. */
export function archiveHasAliases(contest: Contest, wantsRealNames: boolean): boolean {
  if (contest.aliases && wantsRealNames)
    throw conflict('This contest shows aliases in place of names. Turn that off in its Settings first.');
  return contest.aliases || (contest.scoreboard !== 'public' && !wantsRealNames);
}

export function aliasInArchive(
  app: App,
  contest: Contest,
  row: Row,
): Pick<Row, 'username' | 'name' | 'affiliation' | 'group' | 'members'> {
  return { ...aliasOf(app, contest.id, contestantById(app, row.id).founderId), group: undefined, members: undefined };
}

/** Gathers what an audit needs, and the hashes of the files that it names. */
export class Recorder {
  readonly hashes = new Set<string>();
  private readonly criteria = new Map<string, number>();
  private readonly revisionIds = new Map<number, Set<number>>();

  constructor(
    private readonly app: App,
    private readonly standings: Standings,
  ) {}

  contestant(row: Row, username: string): ArchivedContestant {
    const { app, standings } = this;
    const { contest, problems } = standings;
    const contestant = contestantById(app, row.id);
    const history = readHistory(app, contest, contestant, 'public');
    const submissions = problems.flatMap((problem) =>
      (history.get(problem.id) ?? []).map((sent) => {
        const { id, revisionId, isChosen, attempt, at } = sent;
        this.revisionIds.set(problem.id, (this.revisionIds.get(problem.id) ?? new Set()).add(revisionId));
        const time = new Date(windowOf(contest, contestant, problem).opensAt + at).toISOString();
        return {
          id,
          problem: problem.slug,
          time,
          revisionId,
          isChosen,
          attempt,
          outputs: this.outputsOf(sent, problem),
        };
      }),
    );
    const setAside = `SELECT id FROM submissions s WHERE contestant_id = ? AND ${IS_SET_ASIDE}`;
    return {
      username,
      startedAt: contestant.startedAt,
      extraTime: contestant.extraTime,
      extensions: contestant.extensions,
      adjustments: adjustmentsOf(app, contest, row.id, 'public').map(({ problemId, score, penalty }) => ({
        problemId,
        score,
        penalty,
      })),
      setAside: app.db.column(setAside, row.id),
      submissions,
    };
  }

  private outputsOf({ id, outputs }: SubmissionRecord, problem: ContestProblem): ArchivedOutput[] {
    if (outputs.length === 0) return [];
    const task = judgeTask(
      this.app,
      this.app.db.number('SELECT id FROM judgings WHERE submission_id = ? AND current', id),
    );
    const tasks = new Map(task.outputs.map((one) => [one.testCaseId, one]));
    const { history } = revisionById(this.app, problem.revisionId);
    return outputs.map(({ verdict, isInput = false, ...result }) => {
      const { output, input, answer, earlier, criteria, isPersonal } = tasks.get(result.testCaseId) as OutputToJudge;
      const key = JSON.stringify(criteria);
      if (!this.criteria.has(key)) this.criteria.set(key, this.criteria.size);
      const programs = criteria.checkers.flatMap(({ program }) => Object.values(program.files));
      // An earlier input decides only whether a wrong output was excused.
      const excuses =
        verdict === 'presentation-error' ? { earlier, inputOf: task.inputs } : { earlier: [], inputOf: {} };
      for (const hash of [
        output,
        input,
        answer,
        ...programs,
        ...excuses.earlier.flatMap((one) => [one.input, one.answer]),
      ])
        if (hash) this.hashes.add(hash);
      const test = history.get(result.testCaseId)?.[0]?.name ?? '';
      return {
        test,
        sha256: output || null,
        verdict: verdict as Verdict,
        ...result,
        input,
        answer,
        ...excuses,
        isPersonal,
        isInput,
        criteria: this.criteria.get(key) as number,
      };
    });
  }

  /** The rest of the record. Call it once every contestant is recorded. */
  rest(): Pick<ArchiveRecord, 'settings' | 'problems' | 'criteria'> {
    const { contest, problems, facts } = this.standings;
    const settings = Object.fromEntries(ARCHIVED_SETTINGS.map((name) => [name, contest[name]])) as Pick<
      Contest,
      (typeof ARCHIVED_SETTINGS)[number]
    >;
    return {
      settings: { ...settings, startAt: contest.startAt, endAt: contest.endAt as number },
      criteria: [...this.criteria.keys()].map((key) => JSON.parse(key)),
      problems: problems.map(({ id, slug, label, opensAt, dueAt, testSetId }, index) => {
        const { secret, requiredOfAll, secretIn, hasInputSince: _, ...plain } = facts[index] as TestSetFacts;
        const revisions = [...(this.revisionIds.get(id) ?? [])].map((one) => [one, one ? secretIn(one) : []]);
        const inputs = [...revisionById(this.app, testSetId).history].map(([test, versions]) => [
          test,
          versions.map((one) => [one.id, one.input.hash]),
        ]);
        const listed = {
          secret: [...secret],
          requiredOfAll: [...requiredOfAll],
          secretIn: Object.fromEntries(revisions),
          inputs: Object.fromEntries(inputs),
        };
        return { id, slug, label, opensAt, dueAt, facts: { ...plain, ...listed } };
      }),
    };
  }
}
