import type { App } from '../../base/app.ts';
import { isReadyToApply, openRejudge } from '../judging/rejudges.ts';
import { type Checkup, checkupOf } from '../problems/checkups.ts';
import { problemById } from '../problems/problems.ts';
import { draftInWords } from './describe-draft.ts';
import { type Draft, type DraftFault, faultsOf } from './drafts.ts';

const FAULTS_SHOWN = 20;

export interface Progress {
  id: number;
  /** Empty while the draft changes nothing. */
  description: string;
  /** Only a draft that waits for its setter is ever `ready`. */
  state: 'preparing' | 'failed' | 'judging' | 'empty' | 'ready';
  /** Counts inputs while the draft is being prepared, and submissions after that. */
  done: number;
  total: number;
  faults: DraftFault[];
  isKept: boolean;
  /** The problem has work for a setter's program, and no worker that may run it is here. */
  awaitsIsolation: boolean;
}

function inputsPrepared({ db }: App, { id, problemId }: Draft): { done: number; total: number } {
  const sql = `SELECT count(*) AS total, count(*) FILTER (WHERE state <> 'preparing') AS done FROM (
    SELECT state FROM test_case_versions WHERE problem_id = ? AND in_draft
    UNION ALL SELECT state FROM draft_checks WHERE draft_id = ?)`;
  return db.get(sql, problemId, id) as { done: number; total: number };
}

const awaitsIsolation = ({ db, dispatcher }: App, problemId: number): boolean =>
  !dispatcher.workers().some(({ isolated }) => isolated) &&
  db.exists('SELECT 1 FROM jobs WHERE needs_isolation AND problem_id = ?', problemId);

export function progressOf(app: App, draft: Draft): Progress {
  const { db } = app;
  const known = {
    id: draft.id,
    description: draftInWords(app, draft),
    isKept: draft.mode === 'kept',
    awaitsIsolation: awaitsIsolation(app, draft.problemId),
  };
  const rejudge = openRejudge(app, draft.problemId);
  if (!rejudge) {
    const { done, total } = inputsPrepared(app, draft);
    const faults = faultsOf(app, draft, FAULTS_SHOWN);
    // A prepared draft that changes something is waiting for the previous draft to be applied.
    const ifPrepared = faults.length > 0 ? 'failed' : known.description ? 'preparing' : 'empty';
    return {
      state: done < total ? 'preparing' : ifPrepared,
      done,
      total,
      faults,
      ...known,
    };
  }
  const judged = 'SELECT count(*) FROM judgings WHERE rejudge_id = ?';
  const total = rejudge.affectsVerdicts ? countSubmissions(app, draft.problemId) : 0;
  const done = db.number(judged, rejudge.id) - db.number(`${judged} AND verdict IS NULL`, rejudge.id);
  return {
    state: known.isKept && isReadyToApply(app, rejudge) ? 'ready' : 'judging',
    done,
    total,
    faults: [],
    ...known,
  };
}

/** The checkup of the draft's programs once it is sealed, and until then of the problem's. */
export function draftCheckup(app: App, problemId: number): Checkup {
  return checkupOf(app, problemId, (openRejudge(app, problemId) ?? problemById(app, problemId)).revisionId);
}

export function countSubmissions({ db }: App, problemId: number): number {
  return db.number('SELECT count(*) FROM submissions WHERE problem_id = ?', problemId);
}
