import { BITS_BEYOND_CHANCE, type OutputResult } from '../../../common/jobs.ts';
import { isValid } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import type { ContestantProblem } from '../contests/contestants.ts';

/** The highest accepted chance that an honest mistake matches somebody else's answer. */
const HIGHEST_CHANCE = 0.001;

interface Sighting {
  submissionId: number;
  contestantId: number;
  evidenceBits: number;
}

/** How many bits of evidence make a match mean anything, among this many contestants; infinite if answers vary too little. */
function evidenceNeeded({ db }: App, contestId: number, testCaseId: number): number {
  const pool = 'FROM personal_inputs WHERE contest_id = ? AND test_case_id = ?';
  const others = Math.max(1, db.number(`SELECT count(*) ${pool} AND state = 'given'`, contestId, testCaseId) - 1);
  const alike = db.column<number>(
    `SELECT count(*) ${pool} AND answer_fingerprint IS NOT NULL GROUP BY answer_fingerprint`,
    contestId,
    testCaseId,
  );
  const pairs = (count: number): number => (count * (count - 1)) / 2;
  const allPairs = pairs(alike.reduce((sum, count) => sum + count, 0));
  const chanceForOne = alike.reduce((sum, count) => sum + pairs(count), 0) / Math.max(1, allPairs);
  return chanceForOne * others < HIGHEST_CHANCE ? BITS_BEYOND_CHANCE + Math.log2(others) : Number.POSITIVE_INFINITY;
}

/** Flags a rejected output that is another contestant's answer, or that was or is later accepted from one. */
export function watchForCopies(
  app: App,
  whose: ContestantProblem & { submissionId: number },
  result: OutputResult,
): void {
  const { db } = app;
  const { contestId, contestantId, submissionId } = whose;
  const { testCaseId, verdict, likeness } = result;
  const isAccepted = isValid(verdict);
  if (!likeness || (!isAccepted && verdict !== 'wrong-answer')) return;
  const { fingerprint, evidenceBits } = likeness;
  db.run(
    `INSERT OR IGNORE INTO fingerprints (contest_id, test_case_id, fingerprint, submission_id, accepted, evidence_bits)
        VALUES (?, ?, ?, ?, ?, ?)`,
    contestId,
    testCaseId,
    fingerprint,
    submissionId,
    Number(isAccepted),
    evidenceBits,
  );

  const counterparts = db.all<Sighting>(
    `SELECT submission_id AS submissionId, contestant_id AS contestantId, evidence_bits AS evidenceBits
      FROM fingerprints f CROSS JOIN submissions s ON s.id = submission_id
      WHERE f.contest_id = ? AND test_case_id = ? AND fingerprint = ? AND accepted = ? AND contestant_id <> ? LIMIT 100`,
    contestId,
    testCaseId,
    fingerprint,
    Number(!isAccepted),
    contestantId,
  );
  let needed: number | undefined;
  const flag = (copy: Sighting, ownerId: number): void => {
    // Working out what is needed reads the whole pool.
    if (copy.evidenceBits < BITS_BEYOND_CHANCE) return;
    needed ??= evidenceNeeded(app, contestId, testCaseId);
    if (copy.evidenceBits < needed) return;
    db.run(
      'INSERT OR IGNORE INTO copies (submission_id, test_case_id, owner_id) VALUES (?, ?, ?)',
      copy.submissionId,
      testCaseId,
      ownerId,
    );
  };
  if (isAccepted) {
    for (const copy of counterparts) flag(copy, contestantId);
    return;
  }
  const [ownerId = counterparts[0]?.contestantId] = db.column<number>(
    `SELECT contestant_id FROM personal_inputs INDEXED BY inputs_by_answer
      WHERE answer_fingerprint = ? AND contest_id = ? AND test_case_id = ? AND contestant_id <> ? LIMIT 1`,
    fingerprint,
    contestId,
    testCaseId,
    contestantId,
  );
  if (ownerId) flag({ submissionId, contestantId, evidenceBits }, ownerId);
}

export interface Copy {
  submission: number;
  contest: string;
  problem: string;
  test: string;
  sender: string;
  senderName: string;
  owner: string;
  ownerName: string;
}

/** Newest first, in one contest or in all. A flag lapses if a rejudge finds the output right after all. */
export function listCopies({ db }: App, contestId: number | null, limit: number, offset: number): Copy[] {
  const sql = `SELECT s.id AS submission, c.slug AS contest, p.slug AS problem, t.name AS test,
      sender.username AS sender, sender.name AS senderName, owner.username AS owner, owner.name AS ownerName
    FROM copies CROSS JOIN submissions s ON s.id = copies.submission_id
    CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
    CROSS JOIN results r ON r.judging_id = j.id AND r.test_case_id = copies.test_case_id AND r.verdict = 'wrong-answer'
    CROSS JOIN contests c ON c.id = s.contest_id CROSS JOIN problems p ON p.id = s.problem_id
    CROSS JOIN test_cases t ON t.id = copies.test_case_id
    CROSS JOIN named_contestants sender ON sender.id = s.contestant_id CROSS JOIN named_contestants owner ON owner.id = copies.owner_id
    WHERE coalesce(s.contest_id = ?, 1) AND NOT dismissed AND NOT c.deleted ORDER BY copies.submission_id DESC LIMIT ? OFFSET ?`;
  return db.all<Copy>(sql, contestId, limit, offset);
}

export function dismissCopies({ db }: App, submissionId: number): void {
  if (!db.run('UPDATE copies SET dismissed = 1 WHERE submission_id = ?', submissionId)) notFound('flag');
}
