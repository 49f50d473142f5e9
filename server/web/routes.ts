import { accountAdminPages } from './accounts/admin-pages.ts';
import { accountApi } from './accounts/api.ts';
import { ownAccountPages } from './accounts/own-account-pages.ts';
import { accountPages } from './accounts/pages.ts';
import { attemptApi } from './attempts/api.ts';
import { attemptPages } from './attempts/pages.ts';
import { authoringApi } from './authoring/api.ts';
import { authoringPages } from './authoring/pages.ts';
import { problemAdminPages } from './authoring/problem-pages.ts';
import { testCaseApi } from './authoring/test-case-api.ts';
import { testAdminPages } from './authoring/test-case-pages.ts';
import { contestAdminPages } from './contests/admin-pages.ts';
import { contestApi } from './contests/api.ts';
import { contestPages } from './contests/pages.ts';
import { exportRoutes, resultPages } from './exports/pages.ts';
import type { Route } from './http/route.ts';
import { personalApi } from './inputs/api.ts';
import { personalPages } from './inputs/pages.ts';
import { livePages } from './live/pages.ts';
import { messageApi } from './messages/api.ts';
import { messagePages } from './messages/pages.ts';
import { operationsApi } from './operations/api.ts';
import { operationsPages } from './operations/pages.ts';
import { workerApi } from './operations/worker-api.ts';
import { rejudgeApi } from './rejudging/api.ts';
import { rejudgePages } from './rejudging/pages.ts';
import { rosterApi } from './rosters/api.ts';
import { rosterPages } from './rosters/pages.ts';
import { standingsApi } from './scoreboard/api.ts';
import { standingsPages } from './scoreboard/pages.ts';
import { submissionAdminPages } from './submissions/admin-pages.ts';
import { submissionApi } from './submissions/api.ts';
import { submissionPages } from './submissions/pages.ts';
import { seatApi } from './submissions/problem-api.ts';
import { seatPages } from './submissions/problem-pages.ts';

const openApi: Route = {
  method: 'get',
  path: '/openapi.json',
  access: 'anyone',
  handle: async ({ response }) =>
    void response.json((await import('./openapi/document.ts')).openApiDocument(routes.api)),
};

export const routes: { pages: Route[]; api: Route[] } = {
  pages: [
    ...standingsPages,
    ...seatPages,
    ...contestPages,
    ...submissionPages,
    ...livePages,
    ...accountPages,
    ...operationsPages,
    ...problemAdminPages,
    ...testAdminPages,
    ...submissionAdminPages,
    ...authoringPages,
    ...rejudgePages,
    ...ownAccountPages,
    ...accountAdminPages,
    ...contestAdminPages,
    ...messagePages,
    ...rosterPages,
    ...resultPages,
    ...exportRoutes,
    ...personalPages,
    ...attemptPages,
  ],
  api: [
    ...submissionApi,
    ...standingsApi,
    ...seatApi,
    ...contestApi,
    ...accountApi,
    ...testCaseApi,
    ...authoringApi,
    ...rejudgeApi,
    ...messageApi,
    ...rosterApi,
    ...exportRoutes,
    ...personalApi,
    ...attemptApi,
    ...workerApi,
    ...operationsApi,
    openApi,
  ],
};
