import { groupedBy } from '../../../common/grouped-by.ts';
import { pace } from '../../../common/text/pace.ts';
import type { App } from '../../base/app.ts';
import { type Contestant, contestantIds, findContestant, isErased } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { isRanked, windowOf } from '../contests/window.ts';
import { trialResults } from '../problems/trial-runs.ts';
import { cellOf } from '../standings/adjustments.ts';
import { type CountedOutputs, countedOutputs, isTestSolved } from '../standings/counted-outputs.ts';
import { historyOn } from '../standings/read-history.ts';
import { type ListedOutput, outputsOnProblem } from '../standings/read-outputs.ts';
import { ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { groupByMistake, readWrongOutput, type ShownMistake, shownMistake, type WrongOutput } from './mistakes.ts';

const MAX_MISTAKES = 3;
const WRONG_OUTPUTS_READ = 5;

interface TestStatistics {
  name: string;
  tried: number;
  solved: number;
  /** The commonest mistakes. */
  wrong: ShownMistake[];
}

export interface Statistics {
  contestants: number;
  notStarted: Contestant[];
  tests: TestStatistics[];
  /** The problem's wrong solvers have yet to be run on some inputs. */
  awaitsTrials: boolean;
}

interface Tally {
  isSample: boolean;
  tried: Set<number>;
  solved: Set<number>;
  wrong: WrongOutput[];
}

function rankedOutputs(app: App, contest: Contest, contestant: Contestant, problem: ContestProblem): ListedOutput[] {
  const whose = { contestId: contest.id, contestantId: contestant.id, problemId: problem.id };
  const window = windowOf(contest, contestant, problem);
  return [...outputsOnProblem(app, contest, 'staff', whose).values()]
    .flat()
    .filter(({ isRanked: ranked, submittedAt }) => isRanked(window, { ranked, submittedAt }));
}

/** The last few wrong answers to each test case, so that a long history costs no more than a short one. */
function latestWrong(sent: ListedOutput[]): ListedOutput[] {
  const wrong = sent.filter(({ verdict }) => verdict === 'wrong-answer');
  const byTest = groupedBy(wrong, ({ testCaseId }) => testCaseId);
  return [...byTest.values()].flatMap((outputs) => outputs.slice(-WRONG_OUTPUTS_READ));
}

/** A contestant's outputs that count on a problem, as staff see them. */
export function countedFor(
  app: App,
  contest: Contest,
  contestant: Contestant,
  problem: ContestProblem,
): CountedOutputs {
  const history = historyOn(app, contest, contestant, 'staff', problem);
  const facts = testSetFacts(app, problem, contest);
  return countedOutputs(history, facts, cellOf(ruleOf(contest), history, facts, []));
}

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
      { isSample: kind === 'sample', tried: new Set(), solved: new Set(), wrong: [] },
    ]),
  );
  const found: Pick<Statistics, 'contestants' | 'notStarted'> = { contestants: 0, notStarted: [] };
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
    }
    for (const output of latestWrong(sent)) {
      await pace();
      const wrong = readWrongOutput(app, output.submissionId, output.testCaseId);
      if (wrong) tallies.get(output.testCaseId)?.wrong.push(wrong);
    }
  }
  const inputs = [...tallies.values()].flatMap(({ wrong }) => wrong.map(({ inputHash }) => inputHash));
  const trials = trialResults(app, problem, new Set(inputs));
  const tests: TestStatistics[] = [];
  for (const { name, testCaseId } of testSet) {
    await pace();
    const tally = tallies.get(testCaseId) as Tally;
    const commonest = groupByMistake(tally.wrong, trials.solvers).slice(0, MAX_MISTAKES);
    tests.push({
      name,
      tried: tally.tried.size,
      solved: tally.solved.size,
      wrong: await Promise.all(commonest.map((mistake) => shownMistake(app, mistake))),
    });
  }
  return { ...found, tests, awaitsTrials: !trials.isComplete };
}
