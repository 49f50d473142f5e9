import { accountApi } from './accounts/api.ts';
import { accountPages } from './accounts/pages.ts';
import { contestApi } from './contests/api.ts';
import { contestPages } from './contests/pages.ts';
import type { Route } from './http/route.ts';
import { livePages } from './live/pages.ts';
import { operationsPages } from './operations/pages.ts';
import { problemApi } from './problems/api.ts';
import { problemAdminPages } from './problems/problem-admin-pages.ts';
import { testAdminPages } from './problems/test-admin-pages.ts';
import { standingsApi } from './standings/api.ts';
import { standingsPages } from './standings/pages.ts';
import { submissionAdminPages } from './submissions/admin-pages.ts';
import { submissionApi } from './submissions/api.ts';
import { submissionPages } from './submissions/pages.ts';

export const routes: { pages: Route[]; api: Route[] } = {
  pages: [
    ...standingsPages,
    ...contestPages,
    ...submissionPages,
    ...livePages,
    ...accountPages,
    ...operationsPages,
    ...problemAdminPages,
    ...testAdminPages,
    ...submissionAdminPages,
  ],
  api: [...submissionApi, ...standingsApi, ...contestApi, ...accountApi, ...problemApi],
};
