import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runCommand } from '../support/command.ts';

const FEED = 'event-feed.ndjson';

function contestsIn(folder) {
  return [folder, ...readdirSync(folder).map((name) => join(folder, name))].filter((path) =>
    existsSync(join(path, FEED)),
  );
}

const ranked = async (contest) => JSON.parse((await runCommand(['standings', join(contest, FEED), '--json'])).stdout);
const linesOf = (path) => readFileSync(path, 'utf8').trim().split(/\r?\n/);

export const officialStandings = {
  name: 'Official standings, row by row',
  async run(folder) {
    const results = [];
    for (const contest of contestsIn(folder).filter((path) => existsSync(join(path, 'official.tsv')))) {
      const { rows } = await ranked(contest);
      const official = linesOf(join(contest, 'official.tsv')).slice(1);
      for (let index = 0; index < Math.max(rows.length, official.length); index++) {
        // Teams that share a rank may come in either order.
        const allowed = rows
          .filter(({ rank }) => rank === rows[index]?.rank)
          .map(({ team, solved, penalty }) => `${team}\t${solved}\t${penalty}`);
        const disagreement = allowed.includes(official[index])
          ? null
          : `expected ${official[index]}, got ${allowed.join(' or ')}`;
        results.push({ name: `${basename(contest)} row ${index + 1}`, disagreement });
      }
    }
    return results;
  },
};

export const firstToSolveAwards = {
  name: 'First-to-solve awards',
  async run(folder) {
    const results = [];
    for (const contest of contestsIn(folder)) {
      const events = linesOf(join(contest, FEED))
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      const awards = new Map(
        events
          .filter(({ type, id }) => type === 'awards' && id?.startsWith('first-to-solve-'))
          .map(({ id, data }) => [id, data]),
      );
      const { firstToSolve } = awards.size > 0 ? await ranked(contest) : {};
      for (const [id, award] of awards) {
        const [expected, got] = [award?.team_ids ?? [], firstToSolve[id.replace('first-to-solve-', '')]].map((teams) =>
          teams?.toSorted().join(),
        );
        results.push({
          name: `${basename(contest)} ${id}`,
          disagreement: expected === got ? null : `expected ${expected}, got ${got}`,
        });
      }
    }
    return results;
  },
};
