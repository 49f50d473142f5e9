// The editor, as a problem's page and a setter's trial of it both draw it.

import { randomBytes } from 'node:crypto';
import { EDITOR_LANGUAGES, MAX_CODE_BYTES, RUN_LIMITS } from '../../../common/editor.ts';
import { bytes } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { startersOf } from '../../domain/problems/starters.ts';
import { worded } from '../http/languages.ts';
import { allowSource } from '../http/protection.ts';
import type { Call } from '../http/route.ts';
import { runtimes } from './runtime-routes.ts';

export interface EditorView {
  /** For the browser script. The code itself is never in the page, so no copy of the page can hold it. */
  data: Record<'code-address' | 'plan-address' | 'nonce' | 'runtimes' | 'starters', string>;
  languages: string[][];
  sendLabel: Text;
  staffSeeCode: boolean;
  limits: Text;
}

const LIMITS = say(
  'Your program runs in this browser, for up to {seconds} s on each input, and may print up to {output}. Your code is saved on the judge, up to {code}.',
  { seconds: RUN_LIMITS.seconds, output: bytes(RUN_LIMITS.outputBytes), code: bytes(MAX_CODE_BYTES) },
);

/** Tabs share a sign-in, so each of the editor's requests names the account that its page was drawn for. */
export const forThisAccount = ({ user }: Call, address: string): string => `${address}?as=${user.id}`;

/** `address` is the problem's own. This also lets the editor's frame and styles through the page's policy. */
export function editorView(call: Call, address: string, problem: Problem, contest: Contest | null): EditorView {
  const { app, request, response } = call;
  const nonce = randomBytes(12).toString('base64');
  allowSource(response, 'style-src', `'nonce-${nonce}'`);
  allowSource(response, 'frame-src', "'self'");
  const starters = Object.entries(startersOf(app, problem)).map(([language, text]) => [
    language,
    worded(request, text),
  ]);
  return {
    data: {
      'code-address': forThisAccount(call, `${address}/editor`),
      'plan-address': forThisAccount(call, `${address}/editor/plan`),
      nonce,
      runtimes: JSON.stringify(runtimes()),
      starters: JSON.stringify(Object.fromEntries(starters)),
    },
    languages: Object.entries(EDITOR_LANGUAGES).map(([id, { name }]) => [id, name]),
    sendLabel: contest ? say('Run and send') : 'Run every test case',
    staffSeeCode: contest?.staffSeeCode ?? false,
    limits: LIMITS,
  };
}
