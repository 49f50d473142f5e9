// Loading and saving one's own code, from the editor and through the API.

import { z } from 'zod';
import { EDITOR_LANGUAGE_IDS, type SavedCode } from '../../../common/editor.ts';
import { parse } from '../../base/fields.ts';
import { startersOf } from '../../domain/problems/starters.ts';
import {
  type CodePlace,
  codeAt,
  codeFields,
  editorLanguage,
  openEditor,
  saveCode,
} from '../../domain/submissions/saved-code.ts';
import { confirmCaller } from '../http/caller.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { refuseAnothersForm } from '../http/forms/stamp.ts';
import { worded } from '../http/languages.ts';
import { namedProblem, wantedProblem } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';

const IN_CONTEST = '/contests/:contest/problems/:problem/editor';

type Opener = (call: Call) => CodePlace;

const inContest: Opener = (call) => openEditor(call.app, wantedProblem(call));
const inTrial: Opener = (call) => ({ user: call.user, contest: null, problem: namedProblem(call) });

const wantedLanguage = z.object({
  language: editorLanguage.optional().describe('By default, the one that you saved last.'),
});

const codeReply = z.object({
  language: z.enum(EDITOR_LANGUAGE_IDS),
  text,
  version: whole.describe('0 for the starter, which you get until you have saved.'),
});

function ownCode(call: Call, open: Opener): SavedCode {
  const { app, request } = call;
  const place = open(call);
  const stored = codeAt(app, place);
  const { language = stored[0]?.language ?? 'python' } = parse(wantedLanguage, request.query);
  const found = stored.find((one) => one.language === language);
  const text = found?.text ?? worded(request, startersOf(app, place.problem)[language]);
  return { language, text, version: found?.version ?? 0 };
}

function saveOwnCode(call: Call, open: Opener): Promise<SavedCode> {
  const openStill = (): CodePlace => {
    confirmCaller(call);
    return open(call);
  };
  return saveCode(call.app, openStill, call.request.body);
}

const scriptRoutes = (path: string, access: 'user' | 'problem-owner', open: Opener): Route[] => [
  {
    method: 'get',
    path,
    access,
    handle(call) {
      refuseAnothersForm(call);
      call.response.json(ownCode(call, open));
    },
  },
  {
    method: 'post',
    path,
    access,
    takesCode: true,
    handle: async (call) => void call.response.json(await saveOwnCode(call, open)),
  },
];

export const codePages: Route[] = [
  ...scriptRoutes(IN_CONTEST, 'user', inContest),
  ...scriptRoutes('/admin/problems/:problem/editor', 'problem-owner', inTrial),
];

export const codeApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: IN_CONTEST,
    access: 'user',
    name: 'getCode',
    summary: 'Your code in the editor',
    query: wantedLanguage,
    reply: codeReply,
    handle: (call) => ownCode(call, inContest),
  }),
  endpoint({
    method: 'put',
    path: IN_CONTEST,
    access: 'user',
    takesCode: true,
    name: 'saveCode',
    summary: 'Save your code in the editor',
    body: codeFields,
    reply: codeReply,
    handle: (call) => saveOwnCode(call, inContest),
  }),
];
