import { expect, it } from 'vitest';
import { insertRevision, problemNamed } from '../../server/domain/problems/problems.ts';
import { revisionById } from '../../server/domain/problems/revisions.ts';
import { judgeForFile } from '../support/judge.ts';

const { app } = await judgeForFile();

it.each(['transaction', 'dryRun'])('forgets a revision that a %s takes back, as its id is given out again', (way) => {
  const { id: problemId, revisionId } = problemNamed(app, 'sahara');
  const { rules } = revisionById(app, revisionId);
  const objectiveIn = (objective) => {
    const id = insertRevision(app, problemId, { ...rules, objective }, 'A trial');
    throw Object.assign(new Error('Taken back'), { id, objective: revisionById(app, id).rules.objective });
  };
  const [one, other] = ['min', 'max'].map((objective) => {
    try {
      return app.db[way](() => objectiveIn(objective));
    } catch (error) {
      return error;
    }
  });
  expect([one.objective, other.objective, other.id]).toEqual(['min', 'max', one.id]);
});
