import assert from 'node:assert/strict';
import { makeProblem } from '../support/problems.ts';

const VALUES = `SELECT c.team_name AS team, o.test_case_id AS test, min(r.value) AS value FROM submissions s
  JOIN contestants c ON c.id = s.contestant_id AND c.team_name IS NOT NULL JOIN judgings j ON j.submission_id = s.id AND j.current
  JOIN outputs o ON o.submission_id = s.id JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id GROUP BY 1, 2`;

/** A second contest of the same people: in teams of two, scored against the best, with the results withheld. */
export class League {
  static async start(rig, people) {
    const answer = 'id,y\n1,0\n';
    const tests = { a: { input: 'id,a\n1,0\n', answer }, b: { input: 'id,b\n1,0\n', answer } };
    await makeProblem(rig, 'guess', { mode: 'table', measure: 'mae' }, tests);
    const [start, end] = [0, 86_400_000].map((ms) => new Date(Date.now() + ms).toISOString());
    const settings = {
      rule: 'relative',
      verdicts: 'after-end',
      counts: 'best',
      teamSize: 2,
      submissionsPerMinute: 1e6,
    };
    const made = await rig.admin.api('POST', '/contests', {
      slug: 'league',
      name: 'League',
      start,
      end,
      problems: ['guess'],
      ...settings,
    });
    assert.equal(made.status, 201, made.text);
    for (const [index, { username }] of people.entries())
      await rig.admin.api('PUT', `/contests/league/contestants/${username}`, { team: `Team ${index >> 1}` });
    return Object.assign(new League(), { rig, people });
  }

  /** Staff see what the stored values come to, and contestants see nothing. */
  async standingsMatch(read) {
    const values = read(VALUES);
    const bestOn = (wanted) => Math.min(...values.flatMap(({ test, value }) => (test === wanted ? value : [])));
    for (const { name, score } of await this.rig.admin.scoreboard('league')) {
      const expected = values.reduce(
        (sum, { team, test, value }) => sum + (team === name ? (100 * bestOn(test)) / value : 0),
        0,
      );
      assert.ok(Math.abs(score - expected) < 0.001, `${name} has ${score}, not ${expected}.`);
    }
    const shown = await this.people[0].scoreboard('league');
    assert.deepEqual(
      shown.map(({ score }) => score),
      Array(Math.ceil(this.people.length / 2)).fill(0),
    );
  }
}
