import { receivePackage, receiveRules } from '../../domain/authoring/receive-problem.ts';
import { originOf } from '../../domain/problems/problems.ts';
import type { Route } from '../http/route.ts';
import { sendPackage } from './export-problem.ts';

const PROBLEM = '/problems/:problem';

export const authoringApi: Route[] = [
  {
    method: 'post',
    path: '/problems',
    access: 'admin',
    async handle(call) {
      const problem = await receivePackage(call);
      call.response.status(202).json({ slug: problem.slug, notes: originOf(call.app, problem).notes });
    },
  },
  { method: 'get', path: `${PROBLEM}/package.zip`, access: 'admin', handle: sendPackage },
  {
    method: 'post',
    path: `${PROBLEM}/rules`,
    access: 'admin',
    async handle(call) {
      const reply = await receiveRules(call);
      call.response.status(202).json(reply);
    },
  },
];
