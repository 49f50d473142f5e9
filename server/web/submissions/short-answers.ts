import { LRUCache } from 'lru-cache';
import { readHead } from '../../../common/text/read-start.ts';
import { type App, perApp } from '../../base/app.ts';
import { answerFor } from '../../domain/problems/answers.ts';
import { isOpenEndedProblem, type Revision, secretTestCases } from '../../domain/problems/revisions.ts';

const MAX_BYTES = 100;
const MAX_TESTS = 50;

const isOneLineOf = perApp(
  (app) =>
    new LRUCache<string, boolean>({
      max: 10_000,
      async fetchMethod(hash) {
        const head = await readHead(app.blobs.pathOf(hash), MAX_BYTES).catch(() => null);
        return head !== null && !head.toString().trimEnd().includes('\n');
      },
    }),
);

/** Whether its answers can be typed. It goes by all the shared ones together, so that it tells nothing of any one. */
export async function hasShortAnswers(app: App, revision: Revision): Promise<boolean> {
  const { rules } = revision;
  const tests = secretTestCases(revision);
  if (
    tests.length === 0 ||
    tests.length > MAX_TESTS ||
    rules.comparison.mode === 'exact' ||
    isOpenEndedProblem(revision)
  )
    return false;
  for (const test of tests) {
    const answer = answerFor(app, rules, test, test.input.hash);
    if (!answer || answer.size > MAX_BYTES || !(await isOneLineOf(app).fetch(answer.hash))) return false;
  }
  return true;
}
