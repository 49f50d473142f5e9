// A contestant's routes to a problem's hints and editorial.

import { z } from 'zod';
import { parse, wholeNumber } from '../../base/fields.ts';
import { fileOf, MAX_HINTS } from '../../domain/problems/explanations.ts';
import { openEditorial } from '../../domain/submissions/editorial.ts';
import { type OwnHints, openHint, ownHints } from '../../domain/submissions/hints.ts';
import { type OpenedProblem, openProblem } from '../../domain/submissions/opened-problem.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { versionFor } from '../http/explanation-html.ts';
import { stampOf } from '../http/forms/stamp.ts';
import { namedId, wantedProblem } from '../http/named.ts';
import { redirect } from '../http/render.ts';
import { text, truth } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';

const PROBLEM = '/contests/:contest/problems/:problem';
const HINT_FILE = `${PROBLEM}/hints/:id/files/:name`;
const EDITORIAL_FILE = `${PROBLEM}/editorial/files/:name`;

const opened = (call: Call): OpenedProblem => openProblem(call.app, wantedProblem(call));

function sendHintFile(call: Call): Promise<void> {
  const hint = ownHints(call.app, opened(call)).opened[namedId(call) - 1];
  return sendBlob(call, fileOf(hint, call.param('name')).hash, call.param('name'), 'show');
}

function sendEditorialFile(call: Call): Promise<void> {
  const editorial = openEditorial(call.app, opened(call));
  return sendBlob(call, fileOf(editorial, call.param('name')).hash, call.param('name'), 'show');
}

const hintFields = z.object({ number: wholeNumber(1, MAX_HINTS).optional() });

export const helpPages: Route[] = [
  {
    method: 'post',
    path: `${PROBLEM}/hints`,
    access: 'user',
    repeatable: true,
    handle(call) {
      const hints = openHint(call.app, opened(call), parse(hintFields, call.request.body).number);
      redirect(call, `${stampOf(call).page}#hint-${hints.opened.length}`);
    },
  },
  { method: 'get', path: HINT_FILE, access: 'user', handle: sendHintFile },
  { method: 'get', path: EDITORIAL_FILE, access: 'user', handle: sendEditorialFile },
];

const hintsReply = z.object({
  hints: z.array(text).describe('In Markdown.'),
  more: truth.describe('There is another to open.'),
});

const describeHints = ({ request }: Call, hints: OwnHints): z.output<typeof hintsReply> => ({
  hints: hints.opened.map((hint) => versionFor(request, hint).text),
  more: hints.opened.length < hints.total,
});

export const helpApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: `${PROBLEM}/hints`,
    access: 'user',
    name: 'getHints',
    summary: 'The hints that you have opened',
    filters: ['language'],
    reply: hintsReply,
    handle: (call) => describeHints(call, ownHints(call.app, opened(call))),
  }),
  endpoint({
    method: 'post',
    path: `${PROBLEM}/hints`,
    access: 'user',
    name: 'openHint',
    summary: 'Open the next hint',
    filters: ['language'],
    reply: hintsReply,
    handle: (call) => describeHints(call, openHint(call.app, opened(call))),
  }),
  download({
    method: 'get',
    path: HINT_FILE,
    access: 'user',
    name: 'getHintFile',
    summary: 'A figure of an opened hint, by the hint’s number',
    replyType: '*/*',
    handle: sendHintFile,
  }),
  endpoint({
    method: 'get',
    path: `${PROBLEM}/editorial`,
    access: 'user',
    name: 'getEditorial',
    summary: 'The editorial, once it is open to you',
    filters: ['language'],
    reply: z.object({
      text: text.describe('For a PDF, the name of its file.'),
      format: z.enum(['markdown', 'latex', 'html', 'pdf']),
      language: text,
    }),
    handle: (call) => versionFor(call.request, openEditorial(call.app, opened(call))),
  }),
  download({
    method: 'get',
    path: EDITORIAL_FILE,
    access: 'user',
    name: 'getEditorialFile',
    summary: 'A figure or the PDF of the editorial',
    replyType: '*/*',
    handle: sendEditorialFile,
  }),
];
