import { statementFile } from '../../domain/problems/shown-statement.ts';
import { namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { problemsView, problemView } from './problem-view.ts';

const showProblems = (call: Call): void => render(call, 'admin/problems', problemsView(call));

const showProblem = async (call: Call): Promise<void> =>
  render(call, 'admin/problem', await problemView(call, namedProblem(call)));

export const problemAdminPages: Route[] = [
  { method: 'get', path: '/admin/problems', access: 'setter', handle: showProblems },
  { method: 'get', path: '/admin/problems/:problem', access: 'problem-owner', handle: showProblem },
  {
    method: 'get',
    path: '/admin/problems/:problem/files/:name',
    access: 'problem-owner',
    handle(call) {
      const { app, param } = call;
      const file = statementFile(app, namedProblem(call), param('name'));
      return sendBlob(call, file.hash, param('name'), 'show');
    },
  },
];
