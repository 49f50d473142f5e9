import { parse } from '../http/parse.ts';
import type { Route } from '../http/route.ts';
import { checkCredentials, credentials } from './sign-in.ts';
import { issueToken } from './tokens.ts';
import { createContestant, newAccount } from './users.ts';

export const accountApi: Route[] = [
  {
    method: 'post',
    path: '/tokens',
    access: 'anyone',
    async handle({ judge, request, response }) {
      const user = await checkCredentials(judge, parse(credentials, request.body));
      response.status(201).json({ token: await issueToken(judge, user, 'api', 'Made with the password') });
    },
  },
  {
    method: 'post',
    path: '/users',
    access: 'admin',
    async handle({ judge, request, response }) {
      const { username, name, affiliation } = await createContestant(judge, parse(newAccount, request.body));
      response.status(201).json({ username, name, affiliation });
    },
  },
];
