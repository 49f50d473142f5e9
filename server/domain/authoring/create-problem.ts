import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { classify } from '../problems/classification.ts';
import type { ProblemContent } from '../problems/model.ts';
import { insertRevision, makeCurrent, type Problem, problemById, refuseTakenSlug } from '../problems/problems.ts';
import { distrust, programsIn } from '../problems/program-trust.ts';
import { addTestCases } from './propose.ts';

/** The test cases reach contestants together, once they are prepared. A shipped problem has no `owner`. */
export function createProblem(app: App, slug: string, content: ProblemContent, owner?: User): Problem {
  const { title, titles = {}, example, statement, origin, rules, testCases } = content;
  if (owner && !may(owner, 'administer')) distrust(app, programsIn(rules, testCases));
  return app.db.transaction(() => {
    refuseTakenSlug(app, slug);
    const id = app.db.insert(
      'INSERT INTO problems (slug, title, titles, example, statement, origin, owner_id) VALUES (?, ?, ?, ?, ?, ?, ?)',
      slug,
      title,
      JSON.stringify(titles),
      Number(example),
      JSON.stringify(statement),
      JSON.stringify(origin),
      owner?.id ?? null,
    );
    classify(app, { id }, content);
    makeCurrent(app, id, insertRevision(app, id, rules, 'Created'));
    addTestCases(
      app,
      id,
      'single',
      testCases.map((testCase) => ({ content: testCase, note: '' })),
    );
    return problemById(app, id);
  });
}
