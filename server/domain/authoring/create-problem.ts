import type { App } from '../../base/app.ts';
import type { ProblemContent } from '../problems/model.ts';
import { insertRevision, makeCurrent, type Problem, problemById, refuseTakenSlug } from '../problems/problems.ts';
import { addTestCase } from '../rejudging/test-cases.ts';

/** Its test cases start as drafts, and reach contestants together once the worker has prepared them. */
export function createProblem(app: App, slug: string, content: ProblemContent): Problem {
  const { title, example, statement, origin, rules, testCases } = content;
  return app.db.transaction(() => {
    refuseTakenSlug(app, slug);
    const id = app.db.insert(
      'INSERT INTO problems (slug, title, example, statement, origin) VALUES (?, ?, ?, ?, ?)',
      slug,
      title,
      Number(example),
      JSON.stringify(statement),
      JSON.stringify(origin),
    );
    makeCurrent(app, id, insertRevision(app, id, rules, 'Created'));
    const problem = problemById(app, id);
    for (const testCase of testCases) addTestCase(app, problem, testCase, '');
    return problem;
  });
}
