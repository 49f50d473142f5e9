import { ADMIN_PASSWORD, Client } from '../../support/client.ts';
import { makeProblem } from '../../support/problems.ts';
import { adminsScript, sending } from './senders.ts';

/** An archive looks for a figure's size in its first 64 KiB, and frames all of it. */
const FIGURES = {
  'open-tags': '<svg '.repeat(13_000),
  'open-comments': '<!--'.repeat(16_000),
  blanks: `<svg width${' '.repeat(65_000)}>`,
  large: `<svg xmlns="http://www.w3.org/2000/svg">${'<g/>'.repeat(1_000_000)}</svg>`,
};

export async function addContestWithFigures({ url }) {
  const admin = await Client.signedIn(url, 'admin', ADMIN_PASSWORD);
  const figures = Object.entries(FIGURES).map(([name, text]) => [text, `${name}.svg`]);
  const statement = '![](large.svg) '.repeat(1000);
  await makeProblem({ admin }, 'figures', { statement, figures }, { a: { input: '1', answer: '1' } });
  const [start, end] = [-60_000, -1000].map((ms) => new Date(Date.now() + ms).toISOString());
  await admin.api('POST', '/contests', {
    slug: 'figures',
    name: 'Figures',
    rule: 'icpc',
    start,
    end,
    problems: ['figures'],
  });
  await admin.api('PATCH', '/contests/figures/results', { answersPublished: true });
}

export const ROLE_CASES = [
  ['An archive of awkward figures', 200, sending('GET', '/api/v1/contests/figures/archive.zip', { who: adminsScript })],
];
