import { time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { slugUnlessRepeated } from '../../base/slugs.ts';
import { readableSecret } from '../accounts/passwords.ts';
import { findUser } from '../accounts/users.ts';
import { findProblem, type Problem } from '../problems/problems.ts';
import { type ContestFields, ownTimeZone, readInstant } from './contest-fields.ts';
import { type Contest, contestById, findContest, type Pins } from './contests.ts';
import { enrol } from './staff-trials.ts';
import { storeSettings, type Times } from './stored-settings.ts';

export function readTimes({ start, end, freeze }: ContestFields, timeZone: string): Times {
  const startAt = readInstant(start, timeZone, 'start');
  const endAt = end === null ? null : readInstant(end, timeZone, 'end');
  const freezeAt = freeze ? readInstant(freeze, timeZone, 'freeze') : null;
  if (endAt !== null && endAt <= startAt) throw invalid('The end must come after the start.').at('end');
  if (freezeAt !== null && (endAt === null || freezeAt < startAt || freezeAt > endAt)) {
    throw invalid('The freeze must lie between the start and the end.').at('freeze');
  }
  return { startAt, endAt, freezeAt };
}

export const contestSlugFor = (app: App, name: string): string =>
  slugUnlessRepeated(name, 'contest', (slug) => findContest(app, slug));

export function createContest(app: App, fields: ContestFields): Contest {
  const { slug, name, rule, timeZone = ownTimeZone() } = fields;
  return app.db.transaction(() => {
    if (findContest(app, slug))
      throw conflict(`There is a contest called ${slug} already. Choose another name.`).at('slug');
    const times = readTimes(fields, timeZone);
    const id = app.db.insert(
      `INSERT INTO contests (slug, name, rule, start_at, time_zone, feedback, entry, join_code, submissions_per_minute)
        VALUES (?, ?, ?, ?, ?, 'verdict', 'open', ?, ?)`,
      ...[slug, name, rule, times.startAt, timeZone, readableSecret(2), app.settings.limits.submissionsPerMinute],
    );
    storeSettings(app, id, fields, times);
    const contest = contestById(app, id);
    setProblems(app, contest, fields.problems);
    enterByUsername(app, contest, fields.contestants ?? []);
    return contest;
  });
}

/** A, B, … Z, AA, AB, … */
function labelAt(index: number): string {
  return (index < 26 ? '' : labelAt(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** A problem that comes back to a contest is played as it was there. */
function pinsOf({ db }: App, contest: Contest, { id, revisionId }: Problem): Pins {
  const sql = `SELECT revision_id AS revisionId, test_set_id AS testSetId FROM former_pins
    WHERE contest_id = ? AND problem_id = ?`;
  return db.get<Pins>(sql, contest.id, id) ?? { revisionId, testSetId: revisionId };
}

export function setProblems(app: App, contest: Contest, choices: ContestFields['problems']): void {
  app.db.run(
    'REPLACE INTO former_pins SELECT contest_id, problem_id, revision_id, test_set_id, verdicts FROM contest_problems WHERE contest_id = ?',
    contest.id,
  );
  app.db.run('DELETE FROM contest_problems WHERE contest_id = ?', contest.id);
  const taken = new Set(choices.map(({ label }) => label?.toUpperCase()));
  let unused = 0;
  const nextLabel = (): string => {
    while (taken.has(labelAt(unused))) unused++;
    return labelAt(unused++);
  };
  choices.forEach(
    (
      { slug, label, weight = 1, opensAt: opening, dueAt: due, verdicts = null, after = [], sameInputsAs = null },
      position,
    ) => {
      const problem = findProblem(app, slug);
      if (!problem) throw invalid(`There is no problem called ${slug}.`).at('problems');
      const { revisionId, testSetId } = pinsOf(app, contest, problem);
      const opensAt = opening ? readInstant(opening, contest.timeZone, 'opening') : null;
      if (opensAt !== null && opensAt >= (contest.endAt ?? Number.POSITIVE_INFINITY))
        throw invalid(
          `${slug} would open on ${time(opensAt, contest.timeZone)}, after the end. Move one of the two.`,
        ).at('problems');
      const dueAt = due ? readInstant(due, contest.timeZone, 'due time') : null;
      if (dueAt !== null && dueAt <= (opensAt ?? contest.startAt))
        throw invalid(`${slug} would be due before it opens. Move one of the two.`).at('problems');
      const sql = `INSERT OR IGNORE INTO contest_problems (contest_id, problem_id, label, position, revision_id, test_set_id,
      weight, opens_at, verdicts, follows, same_inputs_as, due_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
      const settings = [weight, opensAt, verdicts, JSON.stringify(after), sameInputsAs, dueAt];
      if (
        !app.db.run(sql, contest.id, problem.id, label ?? nextLabel(), position, revisionId, testSetId, ...settings)
      ) {
        throw invalid(`${slug} is listed twice, or shares its label with another problem.`).at('problems');
      }
    },
  );
}

export function enterByUsername(app: App, contest: Contest, usernames: string[]): void {
  const users = usernames.map((username) => findUser(app, username));
  const unknown = usernames.filter((username, index) => !users[index] || username.startsWith('_')).slice(0, 20);
  if (unknown.length > 0) {
    throw invalid(`There is no account called ${unknown.join(', ')}. Create accounts first.`).at('contestants');
  }
  app.db.transaction(() => {
    for (const user of users) if (user) enrol(app, contest, user);
  });
}
