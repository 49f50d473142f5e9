import { parse } from '../http/parse.ts';
import type { Route } from '../http/route.ts';
import { takeSeat } from './access.ts';
import { contestFields } from './contest-fields.ts';
import { sendAllInputs, sendInput } from './inputs.ts';
import { createContest } from './save-contest.ts';
import { testRows } from './test-rows.ts';

const PROBLEM = '/contests/:contest/problems/:problem';

export const contestApi: Route[] = [
  {
    method: 'post',
    path: '/contests',
    access: 'admin',
    handle({ judge, request, response }) {
      const { slug } = createContest(judge, parse(contestFields, request.body));
      response.status(201).json({ slug });
    },
  },
  {
    method: 'get',
    path: PROBLEM,
    access: 'user',
    handle(call) {
      const seat = takeSeat(call);
      const { slug, label, title } = seat.problem;
      const tests = testRows(call.judge, seat).map(({ name, kind, solved, remaining }) => ({
        name,
        kind,
        solved,
        remaining,
      }));
      call.response.json({ slug, label, title, tests });
    },
  },
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', handle: sendInput },
];
