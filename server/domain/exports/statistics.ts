import { getOrInsert } from '../../../common/maps.ts';
import { pace } from '../../../common/text/pace.ts';
import { readStart } from '../../../common/text/read-start.ts';
import type { App } from '../../base/app.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import { type Contestant, contestantIds, findContestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { isRanked, windowOf } from '../contests/window.ts';
import { cellOf } from '../standings/adjustments.ts';
import { type CountedOutputs, countedOutputs, isTestSolved } from '../standings/counted-outputs.ts';
import { readHistory } from '../standings/read-history.ts';
import { type ListedOutput, outputsOnProblem, withFeedback } from '../standings/read-outputs.ts';
import { ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';

const MAX_WRONG_OUTPUTS = 3;
const MAX_EXCERPT_LENGTH = 120;

interface TestStatistics {
  name: string;
  tried: number;
  solved: number;
  /** The commonest wrong outputs, each with how many contestants sent it and one submission that has it. */
  wrong: { contestants: number; submissionId: number; excerpt: string }[];
}

export interface Statistics {
  contestants: number;
  notStarted: Contestant[];
  tests: TestStatistics[];
}

interface Tally {
  isSample: boolean;
  tried: Set<number>;
  solved: Set<number>;
  wrong: Map<string, { senders: Set<number>; output: ListedOutput }>;
}

async function commonest(app: App, contest: Contest, { wrong }: Tally): Promise<TestStatistics['wrong']> {
  const top = [...wrong.values()].sort((a, b) => b.senders.size - a.senders.size).slice(0, MAX_WRONG_OUTPUTS);
  return Promise.all(
    top.map(async ({ senders, output }) => {
      const place = withFeedback(app, contest, 'staff', [output])[0]?.place;
      const start = place?.text ?? (await dataOf(app, output.outputHash).then(readStart, () => ''));
      const where = place ? `Line ${place.line}: ` : '';
      return {
        contestants: senders.size,
        submissionId: output.submissionId,
        excerpt: where + start.slice(0, MAX_EXCERPT_LENGTH).toWellFormed(),
      };
    }),
  );
}

function rankedOutputs(app: App, contest: Contest, contestant: Contestant, problem: ContestProblem): ListedOutput[] {
  const whose = { contestId: contest.id, contestantId: contestant.id, problemId: problem.id };
  const window = windowOf(contest, contestant, problem);
  return [...outputsOnProblem(app, contest, 'staff', whose).values()]
    .flat()
    .filter(({ isRanked: ranked, submittedAt }) => isRanked(window, { ranked, submittedAt }));
}

function countedFor(app: App, contest: Contest, contestant: Contestant, problem: ContestProblem): CountedOutputs {
  const history = readHistory(app, contest, contestant, 'staff', { problem }).get(problem.id);
  const facts = testSetFacts(app, problem, contest);
  return countedOutputs(history ?? [], facts, cellOf(ruleOf(contest), history, facts, []));
}

/** Whether all of a contestant's members have been erased. */
const isErased = ({ db }: App, contestantId: number): boolean =>
  !db.exists(
    'SELECT 1 FROM members JOIN users ON users.id = user_id WHERE contestant_id = ? AND NOT erased',
    contestantId,
  );

/** Counts the ranked uploads of ranked contestants that pass `isWanted`. Solves are as on the scoreboard. */
export async function statisticsOf(
  app: App,
  contest: Contest,
  problem: ContestProblem,
  isWanted: (contestant: Contestant) => boolean,
): Promise<Statistics> {
  const { testSet } = revisionPlayed(app, problem);
  const tallies = new Map(
    testSet.map(({ testCaseId, kind }): [number, Tally] => [
      testCaseId,
      { isSample: kind === 'sample', tried: new Set(), solved: new Set(), wrong: new Map() },
    ]),
  );
  const found: Omit<Statistics, 'tests'> = { contestants: 0, notStarted: [] };
  for (const contestantId of contestantIds(app, contest.id)) {
    await pace();
    const contestant = findContestant(app, contestantId);
    if (!contestant || contestant.hidden || !isWanted(contestant)) continue;
    const counted = countedFor(app, contest, contestant, problem);
    await pace();
    const sent = rankedOutputs(app, contest, contestant, problem);
    if (sent.length === 0 && isErased(app, contestantId)) continue;
    found.contestants += 1;
    if (sent.length === 0) found.notStarted.push(contestant);
    for (const output of sent) {
      const tally = tallies.get(output.testCaseId);
      tally?.tried.add(contestantId);
      const isSolved = tally?.isSample ? output.verdict === 'accepted' : isTestSolved(counted, output.testCaseId);
      if (isSolved) tally?.solved.add(contestantId);
      if (!tally || output.verdict !== 'wrong-answer' || !output.outputHash) continue;
      const key = output.textDigest ?? output.outputHash;
      const same = getOrInsert(tally.wrong, key, () => ({ senders: new Set<number>(), output }));
      same.senders.add(contestantId);
    }
  }
  const tests: TestStatistics[] = [];
  for (const { name, testCaseId } of testSet) {
    await pace();
    const tally = tallies.get(testCaseId) as Tally;
    tests.push({
      name,
      tried: tally.tried.size,
      solved: tally.solved.size,
      wrong: await commonest(app, contest, tally),
    });
  }
  return { ...found, tests };
}
