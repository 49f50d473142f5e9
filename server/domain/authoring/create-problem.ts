import type { Judge } from '../../base/judge.ts';
import type { ProblemContent } from '../problems/model.ts';
import { insertRevision, makeCurrent, type Problem, problemById, refuseTakenSlug } from '../problems/problems.ts';
import { addTestCase } from '../rejudging/test-cases.ts';

/** Its test cases start as drafts, and reach contestants together once the worker has prepared them. */
export function createProblem(judge: Judge, slug: string, content: ProblemContent): Problem {
  const { title, example, statement, origin, rules, testCases } = content;
  return judge.db.transaction(() => {
    refuseTakenSlug(judge, slug);
    const id = judge.db.insert(
      'INSERT INTO problems (slug, title, example, statement, origin) VALUES (?, ?, ?, ?, ?)',
      slug,
      title,
      Number(example),
      JSON.stringify(statement),
      JSON.stringify(origin),
    );
    makeCurrent(judge, id, insertRevision(judge, id, rules, 'Created'));
    const problem = problemById(judge, id);
    for (const testCase of testCases) addTestCase(judge, problem, testCase, '');
    return problem;
  });
}
