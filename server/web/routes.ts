import { z } from 'zod';
import { accountAdminPages } from './accounts/admin-pages.ts';
import { accountApi } from './accounts/api.ts';
import { languagePage } from './accounts/language-page.ts';
import { mailPages } from './accounts/mail-pages.ts';
import { ownAccountPages } from './accounts/own-account-pages.ts';
import { accountPages } from './accounts/pages.ts';
import { secondFactorPages } from './accounts/second-factor-pages.ts';
import { signOnPages } from './accounts/sign-on.ts';
import { attemptApi } from './attempts/api.ts';
import { attemptPages } from './attempts/pages.ts';
import { authoringApi } from './authoring/api.ts';
import { classificationApi } from './authoring/classification-api.ts';
import { explanationPages } from './authoring/explanation-pages.ts';
import { libraryApi, libraryPages } from './authoring/library-routes.ts';
import { authoringPages } from './authoring/pages.ts';
import { problemAdminPages } from './authoring/problem-pages.ts';
import { testCaseApi } from './authoring/test-case-api.ts';
import { testAdminPages } from './authoring/test-case-pages.ts';
import { contestAdminPages } from './contests/admin-pages.ts';
import { contestApi } from './contests/api.ts';
import { contestantAdminPages } from './contests/contestant-pages.ts';
import { openedHintsPage } from './contests/opened-hints-page.ts';
import { contestPages } from './contests/pages.ts';
import { staffApi, staffPages } from './contests/staff-routes.ts';
import { teamApi, teamPages } from './contests/team-routes.ts';
import { viewAsPages } from './contests/view-as.ts';
import { codeApi, codePages } from './editor/code-routes.ts';
import { runtimePages } from './editor/runtime-routes.ts';
import { staffCodePage } from './editor/staff-code-page.ts';
import { awardsApi, exportRoutes } from './exports/api.ts';
import { classPages } from './exports/class-pages.ts';
import { contestApiRoutes } from './exports/contest-api.ts';
import { coursePages, gradebookFiles } from './exports/course-routes.ts';
import { resultPages } from './exports/pages.ts';
import { type ApiRoute, endpoint } from './http/endpoint.ts';
import type { Route } from './http/route.ts';
import { inputApi } from './inputs/api.ts';
import { inputPages } from './inputs/pages.ts';
import { joinPages } from './lessons/join-page.ts';
import { lessonPages } from './lessons/pages.ts';
import { livePages } from './live/pages.ts';
import { lmsCourseApi, lmsCoursePages } from './lms/course-routes.ts';
import { launchPages } from './lms/launch-pages.ts';
import { ltiRoutes } from './lms/lti-routes.ts';
import { platformApi, platformPages } from './lms/platform-routes.ts';
import { messageApi } from './messages/api.ts';
import { messagePages } from './messages/pages.ts';
import { operationsApi } from './operations/api.ts';
import { operationsPages } from './operations/pages.ts';
import { workerApi } from './operations/worker-api.ts';
import { rejudgeApi } from './rejudging/api.ts';
import { rejudgePages } from './rejudging/pages.ts';
import { rosterApi } from './rosters/api.ts';
import { invitationApi, invitationPage } from './rosters/invitations.ts';
import { rosterPages } from './rosters/pages.ts';
import { scoreboardApi } from './scoreboard/api.ts';
import { scoreboardPages } from './scoreboard/pages.ts';
import { siteAdminPages } from './site/admin-pages.ts';
import { siteApi } from './site/api.ts';
import { sitePages } from './site/pages.ts';
import { submissionAdminPages } from './submissions/admin-pages.ts';
import { submissionApi } from './submissions/api.ts';
import { editorPages } from './submissions/editor-pages.ts';
import { helpApi, helpPages } from './submissions/help-routes.ts';
import { submissionPages } from './submissions/pages.ts';
import { problemApi } from './submissions/problem-api.ts';
import { problemPages } from './submissions/problem-pages.ts';

const openApi = endpoint({
  method: 'get',
  path: '/openapi.json',
  access: 'anyone',
  name: 'getOpenApi',
  summary: 'This document',
  reply: z.looseObject({}),
  handle: async (): Promise<Record<string, unknown>> => (await import('./openapi.ts')).openApiDocument(routes.api),
});

/** The one table that Express, access and the OpenAPI document all follow. */
export const routes: { pages: Route[]; api: ApiRoute[] } = {
  pages: [
    ...scoreboardPages,
    ...problemPages,
    ...editorPages,
    ...codePages,
    ...runtimePages,
    staffCodePage,
    ...contestPages,
    ...submissionPages,
    ...livePages,
    ...accountPages,
    ...mailPages,
    ...secondFactorPages,
    ...sitePages,
    ...siteAdminPages,
    languagePage,
    ...operationsPages,
    ...problemAdminPages,
    ...testAdminPages,
    ...submissionAdminPages,
    ...authoringPages,
    ...libraryPages,
    ...lessonPages,
    ...joinPages,
    ...rejudgePages,
    ...ownAccountPages,
    ...accountAdminPages,
    ...contestAdminPages,
    ...contestantAdminPages,
    ...messagePages,
    ...rosterPages,
    invitationPage,
    ...resultPages,
    ...exportRoutes,
    ...inputPages,
    ...attemptPages,
    ...helpPages,
    ...explanationPages,
    openedHintsPage,
    ...teamPages,
    ...staffPages,
    ...viewAsPages,
    ...coursePages,
    ...classPages,
    ...signOnPages,
    ...ltiRoutes,
    ...launchPages,
    ...platformPages,
    ...lmsCoursePages,
    ...contestApiRoutes,
  ],
  api: [
    ...submissionApi,
    ...scoreboardApi,
    ...problemApi,
    ...codeApi,
    ...contestApi,
    ...accountApi,
    ...testCaseApi,
    ...authoringApi,
    ...classificationApi,
    ...libraryApi,
    ...rejudgeApi,
    ...messageApi,
    ...rosterApi,
    invitationApi,
    ...siteApi,
    ...platformApi,
    ...lmsCourseApi,
    ...exportRoutes,
    ...inputApi,
    ...attemptApi,
    ...helpApi,
    ...teamApi,
    ...staffApi,
    awardsApi,
    ...gradebookFiles,
    ...workerApi,
    ...operationsApi,
    openApi,
  ],
};
