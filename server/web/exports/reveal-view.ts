// The page that steps through a contest's hidden results.

import type { App } from '../../base/app.ts';
import type { Contest, ContestProblem } from '../../domain/contests/contests.ts';
import { citationsOf } from '../../domain/exports/awards.ts';
import { planReveal } from '../../domain/exports/reveal.ts';
import type { Row } from '../../domain/standings/board.ts';
import { boardDecimals } from '../../domain/standings/board-decimals.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import type { Rule } from '../../domain/standings/rule.ts';
import { showRow } from '../scoreboard/board-view.ts';

export const MAX_REVEALED = 500;

export interface RevealView {
  contest: Contest;
  problems: readonly ContestProblem[];
  rule: Rule;
  /** The rows and steps, as JSON for the page's script. */
  plan: string;
  resultsAddress: string;
}

export async function revealView(app: App, contest: Contest, top: number, group: string): Promise<RevealView> {
  const frozen = (await standingsOf(app, contest.id, 'public', 'latest')).within(group);
  const overall = await standingsOf(app, contest.id, 'staff', 'latest');
  const final = overall.within(group);
  // Contestants who share the last place that is revealed are all shown.
  const shown = final.board.rows.slice(0, MAX_REVEALED).filter((row) => final.board.rankOf(row) <= top).length;
  const { rows, ranks, steps } = await planReveal(frozen.board, final.board, shown);
  const awards = citationsOf(overall);
  // The page's script adds each award at its step, so the rows have none.
  const decimals = boardDecimals(final.board.rule, [...rows, ...final.board.rows.slice(0, shown)]);
  const html = (row: Row): string => showRow(final, row, { state: 'final', decimals }).html;
  return {
    contest,
    problems: final.problems,
    rule: final.board.rule,
    plan: JSON.stringify({
      rows: rows.map(html),
      ranks,
      steps: steps.map(({ opened, id, ...step }) => ({
        ...step,
        awards: (awards.get(id) ?? []).map((one) => (group ? one.replace(/medal$/, 'medal overall') : one)),
        opened: opened && { ...opened, row: html(opened.row) },
      })),
    }),
    resultsAddress: `/admin/contests/${contest.slug}/results`,
  };
}
