// The setter's page of a problem's hints and editorial.

import { receiveEditorial, receiveHints } from '../../domain/authoring/explanations-form.ts';
import { explanationsOf, fileOf } from '../../domain/problems/explanations.ts';
import type { Explanation } from '../../domain/problems/model.ts';
import type { AuditAction, Snapshot } from '../http/audits.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { explanationsView } from './explanations-view.ts';

const PROBLEM = '/admin/problems/:problem';

/** Only admins read the audit log, so it may quote the texts. */
function snapshotOf(name: string, explanation: Explanation | undefined): Snapshot {
  const texts = (explanation?.versions ?? []).map(({ language, text }) => [`${name} (${language})`, text]);
  return { ...Object.fromEntries(texts), [name]: explanation ? { opaque: JSON.stringify(explanation) } : '' };
}

const changeHints: AuditAction = {
  words: 'changed the hints of :problem',
  subject: (call) => () => {
    const { hints } = explanationsOf(call.app, namedProblem(call));
    return Object.assign(
      { Hints: `${hints.length}` },
      ...hints.map((one, index) => snapshotOf(`Hint ${index + 1}`, one)),
    );
  },
};

const changeEditorial: AuditAction = {
  words: 'changed the editorial of :problem',
  subject: (call) => () => snapshotOf('Editorial', explanationsOf(call.app, namedProblem(call)).editorial),
};

const sendFileOf = (call: Call, explanation: Explanation | undefined): Promise<void> =>
  sendBlob(call, fileOf(explanation, call.param('name')).hash, call.param('name'), 'show');

export const explanationPages: Route[] = [
  {
    method: 'get',
    path: `${PROBLEM}/hints`,
    access: 'problem-owner',
    handle: async (call) => render(call, 'admin/hints', await explanationsView(call, namedProblem(call))),
  },
  adminForm(`${PROBLEM}/hints`, 'problem-owner', changeHints, async (call) => {
    await receiveHints(call.app, call.user, call.param('problem'), staffUpload(call));
    return 'The hints are saved.';
  }),
  adminForm(`${PROBLEM}/editorial`, 'problem-owner', changeEditorial, async (call) => {
    await receiveEditorial(call.app, call.user, call.param('problem'), staffUpload(call));
    return 'The editorial is saved.';
  }),
  {
    method: 'get',
    path: `${PROBLEM}/hints/:id/files/:name`,
    access: 'problem-owner',
    handle: (call) => sendFileOf(call, explanationsOf(call.app, namedProblem(call)).hints[namedId(call) - 1]),
  },
  {
    method: 'get',
    path: `${PROBLEM}/editorial/files/:name`,
    access: 'problem-owner',
    handle: (call) => sendFileOf(call, explanationsOf(call.app, namedProblem(call)).editorial),
  },
];
