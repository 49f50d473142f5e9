import type { Request } from 'express';
import type { Language } from '../../../common/words/language.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Limits } from '../../base/settings.ts';
import { type Action, may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import { firstAfter } from '../../domain/contests/next-instant.ts';
import type { Titles } from '../../domain/problems/titles.ts';
import { hasConsented } from '../../domain/site/consents.ts';
import { siteOf } from '../../domain/site/site.ts';
import { assetAddress, scriptsCatalogue } from './assets.ts';
import { type Brand, brandOf } from './brand.ts';
import { readCookie, setCookie } from './caller.ts';
import type { ContestFrame } from './contest-frame.ts';
import { PageForms, type Refill } from './forms/page-forms.ts';
import { refillFor, refusalNote } from './forms/show-refusal.ts';
import { languageChoice, languageOf, titleFor, worded } from './languages.ts';
import { navigationView } from './layout-view.ts';
import type { AnyCall, Call } from './route.ts';
import { type Plain, sharedPart } from './shared-parts.ts';
import { splicer } from './splice.ts';
import { fill } from './templates.ts';

export const NOTICE_COOKIE = 'linejudge_notice';
const MAX_NOTICE_LENGTH = 600;

export interface Page {
  title: Text;
  /** Set where the page's language is not the request's. */
  language?: Language;
  frame?: ContestFrame;
  /** For a page with no frame: the stream that tells it when to refresh. */
  live?: string;
  /** Browser scripts that the page needs beyond the common one. */
  scripts?: string[];
  /** Style sheets that it needs beyond the site's. */
  styles?: string[];
  /** Set while the server is working on something that the page shows, so that the browser keeps refreshing it. */
  busy?: boolean;
  /** When the page next looks different, if its frame does not know of that instant. */
  changesAt?: number | null | undefined;
  /** How many things await the reader, for the tab's title. By default, the contest's unread messages. */
  awaited?: number;
  /** A sentence or two, for link previews. */
  description?: string;
  /** The page is shown even to somebody who has not agreed to the site's terms. */
  isOpenBeforeConsent?: true;
}

/** What every page's template is given, besides its own data. @public For scripts/check-templates.js. */
export interface ViewContext<Caller extends User | null> extends Pick<Call<Caller>, 'user'> {
  language: Language;
  path: string;
  query: Request['query'];
  now: number;
  limits: Limits;
  brand: Brand;
  may(action: Action, contest?: { id: number }): boolean;
  /** A problem's title in the reader's language. */
  titleOf(title: string, titles: Titles): string;
  forms: PageForms;
  splice(parts: Buffer[]): string;
  shared(name: string, data: Plain & object): string;
}

/** For staff who view a page as somebody else: switches its forms off, and keeps its links in that view. */
const forLookingOnly = (html: string, relink: (link: string) => string): string =>
  html
    .replace(/<form\b/g, '<form inert method="dialog"')
    .replace(
      /(<a [^>]*?href=")([^"]*)"/g,
      (_, start: string, link: string) => `${start}${relink(link.replaceAll('&amp;', '&')).replaceAll('&', '&amp;')}"`,
    );

/** The terms are asked for only on opening a page, so that changing them loses no upload and stops no open page. */
function requireConsent({ app, request, user, viewAs }: AnyCall, page: Page): void {
  const { terms, termsVersion } = siteOf(app);
  const isOpened = request.method === 'GET' && !request.headers['x-refresh'] && !viewAs;
  if (terms && user && isOpened && !page.isOpenBeforeConsent && !hasConsented(app, user, termsVersion))
    throw new Refusal(403, 'consent-required', say('To go on, read these terms and agree to them.'));
}

export function draw<Data extends Page>(call: AnyCall, view: string, page: Data): Buffer {
  if (!call.refused) requireConsent(call, page);
  const { app, request, user, refused } = call;
  // A page that refreshes itself must not use up a notice meant for the next real visit.
  const notice = request.headers['x-refresh'] ? undefined : readCookie(request, NOTICE_COOKIE);
  if (notice) setCookie(call, NOTICE_COOKIE, '', 0);
  const { path, query } = request;
  const language = page.language ?? languageOf(request);
  const { splice: asBytes, encode } = splicer();
  // Viewing as somebody else rewrites every link, so shared parts have to be text too.
  const splice = call.viewAs ? (parts: Buffer[]): string => `${Buffer.concat(parts)}` : asBytes;
  const contextWith = (forms: PageForms): ViewContext<User | null> => ({
    forms,
    user,
    language,
    path,
    query,
    now: app.clock(),
    limits: app.settings.limits,
    brand: brandOf(siteOf(app)),
    may: (action, contest) => may(user, action, contest),
    titleOf: (title, titles) => titleFor(request, { title, titles }),
    splice,
    shared: (name, data) => splice([sharedPart(name, data, language)]),
  });
  const { title, frame, scripts = [], styles = [], busy, awaited = frame?.unread?.count ?? 0 }: Page = page;
  let refill: Refill | null = null;
  if (refused) {
    // A first drawing shows which form was refused, and which folds it lies in.
    const trial = new PageForms(call);
    fill(view, page, contextWith(trial));
    refill = refillFor(trial.drawn, refused);
  }
  const forms = new PageForms(call, refill);
  const context = contextWith(forms);
  const body = fill(view, page, context);
  const refusal = refused ? refusalNote(refused, forms.drawn[refill?.formNumber ?? -1], { language, forms }) : '';
  const { viewAs } = call;
  const hasLanguageForm = !path.startsWith('/admin') || page.language !== undefined;
  const layout = {
    head: {
      title,
      awaited,
      description: page.description,
      origin: app.settings.publicAddress,
      assets: assetAddress(),
      styles: ['site', ...styles],
      scripts: viewAs ? [] : ['common', ...scripts],
    },
    // The browser scripts read these.
    state: {
      view,
      address: refused?.page,
      live: page.live ?? frame?.live,
      drawnAt: call.beganAt,
      busy,
      changesAt: firstAfter(call.beganAt, [page.changesAt, frame?.changesAt]),
      catalogue: scriptsCatalogue(language, scripts),
    },
    viewAs,
    navigation: navigationView(user, path, frame, context.now, language),
    main: { notice, refusal, body },
    languageForm: hasLanguageForm
      ? { choice: languageChoice(language), next: refused?.page ?? request.originalUrl }
      : null,
  };
  const whole = fill('layout', layout, context);
  return encode(viewAs ? forLookingOnly(whole, viewAs.relink) : whole);
}

export function sendPage({ response }: AnyCall, page: Buffer): void {
  // A form that is sent again gets the same bytes.
  response.locals.page = page;
  response.setHeader('Content-Type', 'text/html; charset=utf-8').send(page);
}

export const render = <Data extends Page>(call: AnyCall, view: string, page: Data): void =>
  sendPage(call, draw(call, view, page));

/** Only a path of ours: browsers read "//host" and "/\host" as another site. */
export const ownPath = (given: string): string | undefined => /^\/[\w-][\w./?&=%@+-]*$/.exec(given)?.[0];

/** Ends a form's handling: goes to another page, which says what was done. */
export function redirect(call: AnyCall, path: string, notice?: Text): void {
  if (notice)
    setCookie(call, NOTICE_COOKIE, worded(call.request, notice).slice(0, MAX_NOTICE_LENGTH).toWellFormed(), 60_000);
  call.response.redirect(303, path);
}
