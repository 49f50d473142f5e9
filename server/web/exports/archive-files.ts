// A finished contest as static files.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { ENGLISH } from '../../../common/words/language.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { closestLanguage } from '../../base/language-codes.ts';
import { zipOf } from '../../base/storage/zip-stored.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import { contentOf } from '../../domain/authoring/problem-content.ts';
import type { Contest, ContestProblem } from '../../domain/contests/contests.ts';
import { revisionPlayed } from '../../domain/contests/revision-played.ts';
import { aliasInArchive, archiveHasAliases, Recorder, refuseArchiving } from '../../domain/exports/archive.ts';
import { awardsOf } from '../../domain/exports/awards.ts';
import { explanationsOf, versionIn } from '../../domain/problems/explanations.ts';
import { shownStatement } from '../../domain/problems/shown-statement.ts';
import { accentCss } from '../../domain/site/colours.ts';
import { DEFAULT_COLOUR, hasOwnName, siteOf } from '../../domain/site/site.ts';
import type { Row } from '../../domain/standings/board.ts';
import { boardDecimals } from '../../domain/standings/board-decimals.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { drawExplanation } from '../http/explanation-html.ts';
import { PAGE_SIZE } from '../http/paging.ts';
import { statementView } from '../http/statement-view.ts';
import { fill } from '../http/templates.ts';
import { describeRow } from '../scoreboard/api.ts';
import { type ShownRow, showRow } from '../scoreboard/board-view.ts';
import { addFile, addStatementFiles, streamedFile, textPath } from './inert-files.ts';

/** Empty if the problem has none. */
async function editorialHtml(app: App, problem: ContestProblem, base: string, wanted: string): Promise<string> {
  const { editorial: explanation } = explanationsOf(app, problem);
  if (!explanation) return '';
  const version = versionIn(explanation, (codes) => closestLanguage(wanted, codes));
  return drawExplanation(app, { problem, explanation, base, path: 'editorial' }, version, ENGLISH);
}

/** The site's name and the path of its logo, where it has its own. */
interface Host {
  name: string;
  logo: string;
}

async function addHost(app: App, entries: ZipEntries): Promise<Host> {
  const site = siteOf(app);
  const { logoHash: hash, logoName } = site;
  const logo = hash ? (await addFile(app, entries, logoName, { hash, size: 0 })).figure : '';
  return { name: hasOwnName(site) ? site.name : '', logo };
}

async function problemFiles(app: App, host: Host, contest: Contest, problem: ContestProblem): Promise<ZipEntries> {
  const home = `problems/${problem.slug}`;
  const content = contentOf(app, problem, revisionPlayed(app, problem));
  const { packageEntries } = await import('../../domain/packages/export-package.ts');
  const packaged = packageEntries(problem.slug, content);
  const packagePath = `packages/${problem.slug}.zip`;
  const endedAt = new Date(contest.endAt as number);
  // A package's files must keep their names, and inside a zip no host serves them.
  const entries: ZipEntries = new Map([[packagePath, await streamedFile(async () => zipOf(app, packaged, endedAt))]]);
  const relink = await addStatementFiles(app, entries, content.statement, home);
  const tests = content.testCases.flatMap(({ name, input }) =>
    input && !content.rules.puzzle ? { name, input, path: textPath(input.hash) } : [],
  );
  const others = content.statement.translations?.map(({ language }) => language) ?? [];
  const linkTo = (code: string): string => `problem-${problem.slug}${others.includes(code) ? `.${code}` : ''}.html`;
  for (const language of ['', ...others]) {
    const shown = await shownStatement(app, problem, home, language);
    const statement = fill('partials/statement', statementView(shown, home, linkTo), { language: ENGLISH });
    const editorial = relink(await editorialHtml(app, problem, home, shown.statement.language ?? 'en'));
    const body = fill('archive/problem', {
      statement: relink(statement),
      editorial,
      tests,
      packagePath,
      puzzle: content.rules.puzzle,
    });
    const title = `${problem.label}. ${problem.titles[language] ?? problem.title}`;
    entries.set(linkTo(language), fill('archive/page', { title, contest, host, body }));
  }
  for (const { path, input } of tests) entries.set(path, input);
  return entries;
}

export async function archiveFiles(
  app: App,
  contest: Contest,
  wantsRealNames: boolean,
  signal?: AbortSignal,
): Promise<ZipEntries> {
  refuseArchiving(app, contest);
  const hasAliases = archiveHasAliases(contest, wantsRealNames);
  // A public scoreboard's rows are shown as they are, with any aliases that they have already.
  const showsRows = contest.scoreboard === 'public' || !hasAliases;
  const standings = await standingsOf(app, contest.id, 'public', 'latest');
  const { board, problems } = standings;
  const recorder = new Recorder(app, standings);
  const rows = [] as ShownRow[];
  const described = [] as string[];
  const contestants = [] as string[];
  const won = awardsOf(standings).filter(({ kind }) => kind !== 'group-winner' || showsRows);
  // The decimals are those of the scoreboard's first page.
  const decimals = boardDecimals(board.rule, board.rows.slice(0, PAGE_SIZE));
  const published = new Map<number, Row>();
  await inSlices(
    [...board.rows],
    (row) => {
      const { username, name, affiliation, group, members } = showsRows ? row : aliasInArchive(app, contest, row);
      const names = { username, name, affiliation, group, members };
      const named = { ...row, ...names };
      published.set(row.id, named);
      rows.push(showRow(standings, named, { state: 'final', decimals }));
      described.push(JSON.stringify({ ...describeRow(standings, row, true), ...names }));
      contestants.push(JSON.stringify(recorder.contestant(row, username)));
    },
    signal,
  );
  const winners = won.map((award) => ({ ...award, rows: award.rows.map((row) => published.get(row.id) ?? row) }));
  const head = {
    contest: { slug: contest.slug, name: contest.name, rule: contest.rule, state: 'final' },
    total: rows.length,
    awards: winners.map(({ citation, rows }) => ({ citation, usernames: rows.map(({ username }) => username) })),
    ...recorder.rest(),
  };
  const results = `${JSON.stringify(head).slice(0, -1)},\n"rows":[\n${described.join(',\n')}],\n"contestants":[\n${contestants.join(',\n')}]}\n`;
  const body = fill('archive/index', { contest, hasAliases, problems, rule: board.rule, rows, winners });
  const { colour } = siteOf(app);
  const styles = readFileSync(join(packageRoot, 'dist/static/site.css'), 'utf8');
  const entries: ZipEntries = new Map([
    ['results.json', results],
    ['site.css', styles + (colour === DEFAULT_COLOUR ? '' : accentCss(colour))],
  ]);
  const host = await addHost(app, entries);
  entries.set('index.html', fill('archive/page', { title: 'Final results', contest, host, body }));
  for (const problem of problems)
    for (const file of await problemFiles(app, host, contest, problem)) entries.set(...file);
  for (const hash of recorder.hashes) entries.set(textPath(hash), { hash, size: 0 });
  const sums = [...entries].map(
    ([path, file]) =>
      `${typeof file === 'string' ? createHash('sha256').update(file).digest('hex') : file.hash}  ${path}\n`,
  );
  return entries.set('SHA256SUMS', sums.join(''));
}
