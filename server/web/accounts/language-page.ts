import { LANGUAGES } from '../../base/catalogues.ts';
import { setCookie } from '../http/caller.ts';
import { LANGUAGE_COOKIE } from '../http/languages.ts';
import { queryText } from '../http/paging.ts';
import { ownPath, redirect } from '../http/render.ts';
import type { Route } from '../http/route.ts';

const YEAR_MS = 365 * 86_400_000;

/** Choosing a language changes only the visitor's own browser, so it needs no posted form. */
export const languagePage: Route = {
  method: 'get',
  path: '/language',
  access: 'anyone',
  isOpenBeforeEnrolling: true,
  handle(call) {
    const code = queryText(call.request, 'code');
    if (LANGUAGES.has(code)) setCookie(call, LANGUAGE_COOKIE, code, YEAR_MS);
    redirect(call, ownPath(queryText(call.request, 'next')) ?? '/');
  },
};
