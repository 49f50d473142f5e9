import { importProblem } from './problems.ts';

const READ = "const numbers = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number);";
const printsSum = (numbers) => `${READ} console.log(${numbers}.reduce((a, b) => a + b));`;

export const sumOf = (numbers) => numbers.reduce((a, b) => a + b);

/** A problem that asks for the sum of four numbers. It has personal inputs, and a wrong solver that skips the last. */
export const importSums = (site, slug = 'sums') =>
  importProblem(site, slug, {
    'problem.yaml': 'name: Sums',
    'statement/problem.en.md': 'Add them.',
    'linejudge.yaml': 'generator: generators/g.js\nrecipes: { own: { seed: 1234567 } }',
    'data/sample/sample.in': '1 2 3 4\n',
    'generators/g.js':
      "console.log([1, 3, 7, 9].map((k) => 1000n + (BigInt(process.argv[2]) * BigInt(k)) % 899981n).join(' '))",
    'submissions/accepted/sum.js': printsSum('numbers'),
    'submissions/wrong_answer/skips-the-last.js': printsSum('numbers.slice(0, -1)'),
    'submissions/wrong_answer/crashes.js': 'process.exit(3)',
  });

/** Sends what `program` makes of the contestant's own numbers. */
export async function sendSum(who, where, program) {
  const numbers = (await who.input(where, 'own')).text.trim().split(' ').map(Number);
  return who.submit(where, { own: `${program(numbers)}` });
}

/** Writes what the editor's saving does. */
export function saveCode({ app }, contest, username, problem, { isShown = true, text = 'print(1)' } = {}) {
  app.db.transaction(() =>
    app.db.run(
      `INSERT INTO saved_code (contest_id, user_id, problem_id, language, version, saved_at, is_shown_to_staff, text)
        SELECT c.id, u.id, p.id, 'python', 1, ?, ?, ? FROM contests c, users u, problems p
          WHERE c.slug = ? AND u.username = ? AND p.slug = ?
        ON CONFLICT DO UPDATE SET version = version + 1, saved_at = excluded.saved_at, text = excluded.text,
          is_shown_to_staff = excluded.is_shown_to_staff`,
      ...[app.clock(), Number(isShown), text, contest, username, problem],
    ),
  );
}
