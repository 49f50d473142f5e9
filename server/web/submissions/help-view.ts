// The hints and the editorial on a problem's page.

import type { Text } from '../../../common/words/say.ts';
import { explanationsOf } from '../../domain/problems/explanations.ts';
import { editorialState, WHY_CLOSED } from '../../domain/submissions/editorial.ts';
import { ownHints } from '../../domain/submissions/hints.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import { explanationHtml } from '../http/explanation-html.ts';
import type { Call } from '../http/route.ts';

interface HintsView {
  opened: { number: number; html: Buffer }[];
  /** Null once all are open. */
  next: { number: number; total: number; action: string } | null;
}

type EditorialView = { kind: 'open'; html: Buffer } | { kind: 'closed'; why: Text };

export interface HelpView {
  hints: HintsView | null;
  editorial: EditorialView | null;
}

async function hintsView(call: Call, opened: OpenedProblem, base: string): Promise<HintsView | null> {
  const { opened: hints, total } = ownHints(call.app, opened);
  if (total === 0) return null;
  const shown: HintsView['opened'] = [];
  for (const [index, explanation] of hints.entries()) {
    const number = index + 1;
    const html = await explanationHtml(call, { problem: opened.problem, explanation, base, path: `hints/${number}` });
    shown.push({ number, html });
  }
  const next = { number: hints.length + 1, total, action: `${base}/hints` };
  return { opened: shown, next: hints.length < total ? next : null };
}

async function editorialView(call: Call, opened: OpenedProblem, base: string): Promise<EditorialView | null> {
  const { problem } = opened;
  const { editorial: explanation } = explanationsOf(call.app, problem);
  // Viewing as a contestant who has solved the problem must not open the editorial to staff.
  if (!explanation || call.viewAs) return null;
  const state = editorialState(call.app, opened);
  // The answers may never be published, so the page promises nothing.
  if (state === 'awaits-answers') return null;
  if (state !== 'open') return { kind: 'closed', why: WHY_CLOSED[state] };
  return { kind: 'open', html: await explanationHtml(call, { problem, explanation, base, path: 'editorial' }) };
}

/** Call it with nothing awaited since the problem was opened, so that what is shown follows the rules as they are now. */
export async function helpView(call: Call, opened: OpenedProblem, address: string): Promise<HelpView> {
  const [hints, editorial] = await Promise.all([
    hintsView(call, opened, address),
    editorialView(call, opened, address),
  ]);
  return { hints, editorial };
}
