import { readStart } from '../../../common/text/read-start.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantIds, findContestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import type { ShownOutput } from '../standings/read-outputs.ts';
import { outputsOnProblem } from '../standings/read-outputs.ts';

const MOST_WRONG_OUTPUTS = 3;
const LONGEST_EXCERPT = 120;

interface TestStatistics {
  name: string;
  tried: number;
  solved: number;
  /** The commonest, each with how many contestants sent it, and one submission that holds it. */
  wrong: { contestants: number; submissionId: number; excerpt: string }[];
}

export interface Statistics {
  contestants: number;
  notStarted: Contestant[];
  tests: TestStatistics[];
}

interface Tally {
  tried: Set<number>;
  solved: Set<number>;
  wrong: Map<string, { senders: Set<number>; output: ShownOutput }>;
}

async function commonest(app: App, { wrong }: Tally): Promise<TestStatistics['wrong']> {
  const top = [...wrong.values()].sort((a, b) => b.senders.size - a.senders.size).slice(0, MOST_WRONG_OUTPUTS);
  return Promise.all(
    top.map(async ({ senders, output }) => {
      const start = output.place?.text ?? (await dataOf(app, output.outputHash).then(readStart, () => ''));
      const where = output.place ? `Line ${output.place.line}: ` : '';
      return {
        contestants: senders.size,
        submissionId: output.submissionId,
        excerpt: where + start.slice(0, LONGEST_EXCERPT).toWellFormed(),
      };
    }),
  );
}

/** Of the ranked contestants that pass `isWanted`. */
export async function statisticsOf(
  app: App,
  contest: Contest,
  problem: ContestProblem,
  isWanted: (contestant: Contestant) => boolean,
): Promise<Statistics> {
  const { testSet } = revisionPlayed(app, problem);
  const tallies = new Map(
    testSet.map(({ testCaseId }): [number, Tally] => [
      testCaseId,
      { tried: new Set(), solved: new Set(), wrong: new Map() },
    ]),
  );
  const found: Omit<Statistics, 'tests'> = { contestants: 0, notStarted: [] };
  await inSlices(contestantIds(app, contest.id), (contestantId) => {
    const contestant = findContestant(app, contestantId);
    if (!contestant || contestant.hidden || !isWanted(contestant)) return;
    found.contestants += 1;
    const sent = outputsOnProblem(app, contest, 'staff', {
      contestId: contest.id,
      contestantId,
      problemId: problem.id,
    });
    if (sent.size === 0) found.notStarted.push(contestant);
    for (const output of [...sent.values()].flat()) {
      const tally = tallies.get(output.testCaseId);
      tally?.tried.add(contestantId);
      if (output.verdict === 'accepted') tally?.solved.add(contestantId);
      if (!tally || output.verdict !== 'wrong-answer' || !output.outputHash) continue;
      const key = output.textDigest ?? output.outputHash;
      const same = tally.wrong.get(key) ?? { senders: new Set(), output };
      tally.wrong.set(key, same);
      same.senders.add(contestantId);
    }
  });
  const tests: TestStatistics[] = [];
  for (const { name, testCaseId } of testSet) {
    const tally = tallies.get(testCaseId) as Tally;
    tests.push({ name, tried: tally.tried.size, solved: tally.solved.size, wrong: await commonest(app, tally) });
  }
  return { ...found, tests };
}
