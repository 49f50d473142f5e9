import { parse as parseQuery } from 'node:querystring';
import type { Request } from 'express';
import { LRUCache } from 'lru-cache';
import { type MatchFunction, match } from 'path-to-regexp';
import { getOrInsert } from '../../../common/maps.ts';
import type { AnyCall, Route } from './route.ts';

const MAX_PATHS_KEPT = 5000;

export interface RouteMatch {
  route: Route;
  params: Record<string, string>;
}

/** Finds the pages' routes by address, as Express would. */
export class PageTable {
  private readonly matchers: { route: Route; matches: MatchFunction<RouteMatch['params']> }[];
  private readonly known = new LRUCache<string, RouteMatch | false>({ max: MAX_PATHS_KEPT });

  constructor(routes: Route[]) {
    this.matchers = routes.map((route) => ({ route, matches: match(route.path) }));
  }

  find(method: Route['method'], path: string): RouteMatch | null {
    const found = getOrInsert(this.known, `${method} ${path}`, () => {
      const matcher = this.matchers.find(({ route, matches }) => route.method === method && matches(path));
      const matched = matcher?.matches(path);
      return matcher && matched ? { route: matcher.route, params: matched.params } : false;
    });
    return found || null;
  }

  /** The page at this path, or else the nearest above it. That is where a form lies, unless it says otherwise. */
  nearestPage(path: string): string {
    const isPage = path === '/' || this.find('get', path);
    return isPage ? path : this.nearestPage(path.slice(0, path.lastIndexOf('/')) || '/');
  }
}

/** The same call, as if it had asked for another address. */
export function rerouted(call: AnyCall, { params }: RouteMatch, address: string): AnyCall {
  const [path, search = ''] = address.split('?');
  const changed = { path: { value: path }, query: { value: parseQuery(search) } };
  return { ...call, request: Object.create(call.request, changed) as Request, param: (name) => params[name] ?? '' };
}
