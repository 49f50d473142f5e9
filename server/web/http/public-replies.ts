// What is the same for every visitor may be kept for a moment by a proxy, and by the judge itself.

import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { SIGN_IN_COOKIE } from './caller.ts';
import { languageOf } from './languages.ts';
import { NOTICE_COOKIE, sendPage } from './render.ts';
import type { AnyCall } from './route.ts';

const OWN_COOKIES = [SIGN_IN_COOKIE, NOTICE_COOKIE];
const MAX_PAGES_OF_A_SOURCE = 20;
/** The page's script keeps these up to date, so they do not make it another page. */
const TIME_OF_DRAWING = /data-(now|drawn-at)="\d+"|(?<= data-until="\d+">)[^<]+/g;

/** Only for a reply that depends on its address and language alone. Returns whether the caller is a mere visitor. */
export function shareWithVisitors({ request, response, user, refused }: AnyCall): boolean {
  const { cookie = '', authorization } = request.headers;
  const isVisitor = !user && !refused && !authorization && !OWN_COOKIES.some((name) => cookie.includes(name));
  if (isVisitor)
    response
      .setHeader('Cache-Control', 'public, max-age=0, s-maxage=1')
      .setHeader('Vary', 'Cookie, Authorization, Accept-Language');
  return isVisitor;
}

const pagesOf = new WeakMap<object, LRUCache<string, { second: number; tag: string; bytes: Buffer }>>();

/** `draw` is called once a second at most, for as long as `source` is the same object. An unchanged page gets a 304. */
export function sendPublicPage(call: AnyCall, source: object, draw: () => Buffer): void {
  const { app, request, response } = call;
  const pages = pagesOf.get(source) ?? new LRUCache({ max: MAX_PAGES_OF_A_SOURCE });
  pagesOf.set(source, pages);
  const key = `${languageOf(request).code} ${request.originalUrl}`;
  const second = Math.floor(app.clock() / 1000);
  let page = pages.get(key);
  if (page?.second !== second) {
    const bytes = draw();
    const digest = createHash('sha1').update(bytes.toString('latin1').replace(TIME_OF_DRAWING, ''), 'latin1');
    page = { second, tag: `W/"${digest.digest('base64url')}"`, bytes };
    pages.set(key, page);
  }
  response.setHeader('ETag', page.tag);
  sendPage(call, page.bytes);
}
