import { z } from 'zod';
import {
  classificationFields,
  classificationOf,
  classify,
  problemFilter,
} from '../../domain/problems/classification.ts';
import { listProblems } from '../../domain/problems/problems.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedProblem } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { text, truth, whole } from '../http/replies.ts';
import { problemAudits } from '../rejudging/audits.ts';

export const classifiedProblem = z.object({ slug: text, title: text, level: whole.nullable(), topics: z.array(text) });

export const classificationApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/problems',
    access: 'setter',
    name: 'findProblems',
    summary: 'The problems that you may edit, by title, level and topic',
    query: problemFilter,
    filters: ['page'],
    reply: z.object({ problems: z.array(classifiedProblem), more: truth }),
    handle({ app, request, user }, { query }) {
      const { items, more } = paged(request, (...range) => listProblems(app, user, query(), ...range));
      return { problems: items.map(({ slug, title, level, topics }) => ({ slug, title, level, topics })), more };
    },
  }),
  endpoint({
    method: 'patch',
    path: '/problems/:problem',
    access: 'problem-owner',
    name: 'classifyProblem',
    audit: problemAudits.classify,
    summary: "Set a problem's level or topics",
    body: classificationFields.strict(),
    reply: classifiedProblem,
    handle(call, { body }) {
      const problem = namedProblem(call);
      classify(call.app, problem, body());
      return { slug: problem.slug, title: problem.title, ...classificationOf(call.app, problem) };
    },
  }),
];
