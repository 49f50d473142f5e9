import type { Difference } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { isReadyToApply, type Rejudge } from '../judging/rejudges.ts';
import { readHistory } from '../standings/read-history.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { attemptsToGiveBack, changedResults } from './changes.ts';
import { type RankMove, rankMoves } from './rank-moves.ts';

const FAULTS_SHOWN = 20;
const REVISIONS_LISTED = 20;

export interface Progress {
  id: number;
  description: string;
  state: Rejudge['state'] | 'ready';
  /** Of inputs while it is preparing, and then of submissions. */
  done: number;
  total: number;
  faults: { test: string; message: string; difference: Difference | null }[];
}

export function progressOf(app: App, rejudge: Rejudge): Progress {
  const { db } = app;
  const { id, problemId, state } = rejudge;
  const judged = 'SELECT count(*) FROM judgings WHERE rejudge_id = ?';
  const [total, done] =
    state === 'judging'
      ? [countSubmissions(app, problemId), db.number(judged, id) - db.number(`${judged} AND verdict IS NULL`, id)]
      : [
          db.number('SELECT count(*) FROM rejudge_inputs WHERE rejudge_id = ?', id),
          db.number("SELECT count(*) FROM rejudge_inputs WHERE rejudge_id = ? AND state <> 'preparing'", id),
        ];
  const faults = db.all<{ test: string; message: string; difference: string | null }>(
    `SELECT t.name AS test, i.message, i.difference FROM rejudge_inputs i
      JOIN test_case_versions v ON v.id = i.version_id JOIN test_cases t ON t.id = v.test_case_id
      WHERE i.rejudge_id = ? AND i.state = 'failed' GROUP BY i.message LIMIT ?`,
    id,
    FAULTS_SHOWN,
  );
  return {
    id,
    description: db.column<string>('SELECT change FROM revisions WHERE id = ?', rejudge.revisionId)[0] ?? '',
    state: isReadyToApply(app, rejudge) ? 'ready' : state,
    done,
    total,
    faults: faults.map((fault) => ({ ...fault, difference: fault.difference ? JSON.parse(fault.difference) : null })),
  };
}

export function movesOfRejudge(app: App, rejudge: Rejudge): Promise<RankMove[]> {
  const { id, problemId, revisionId } = rejudge;
  const isTimed = app.db.exists('SELECT 1 FROM attempt_rules WHERE problem_id = ?', problemId);
  const givenBack = attemptsToGiveBack(isTimed ? changedResults(app, rejudge, -1, 0) : []);
  return rankMoves(app, {
    problemId,
    facts: (contest) => testSetFacts(app, { id: problemId, revisionId }, contest),
    history: (contest, contestant) =>
      readHistory(app, contest, contestant, 'staff', { rejudgeId: id })
        .get(problemId)
        ?.map((sent) =>
          sent.attempt && givenBack.has(sent.attempt.id)
            ? { ...sent, attempt: { ...sent.attempt, givenBack: true } }
            : sent,
        ),
  });
}

export function countSubmissions({ db }: App, problemId: number): number {
  return db.number('SELECT count(*) FROM submissions WHERE problem_id = ?', problemId);
}

/** Those that have counted, newest first. */
export function latestRevisions({ db }: App, problemId: number): { change: string; createdAt: number }[] {
  const sql = `SELECT change, created_at AS createdAt FROM revisions WHERE problem_id = ?
    AND id NOT IN (SELECT revision_id FROM rejudges WHERE state <> 'applied') ORDER BY id DESC LIMIT ?`;
  return db.all(sql, problemId, REVISIONS_LISTED);
}
