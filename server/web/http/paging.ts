import type { Request } from 'express';

export const PAGE_SIZE = 50;

export interface Paged<Item> {
  items: Item[];
  /** The page's number, from 1. */
  page: number;
  more: boolean;
}

export function queryText(request: Request, name: string): string {
  const value = request.query[name];
  return typeof value === 'string' ? value.trim().slice(0, 200) : '';
}

export function pageNumber(request: Request): number {
  const text = queryText(request, 'page');
  return /^[1-9]\d{0,6}$/.test(text) ? Number(text) : 1;
}

/** Reads one extra row, to learn whether there is a next page without counting all rows. */
const rangeOf = (page: number): [limit: number, offset: number] => [PAGE_SIZE + 1, (page - 1) * PAGE_SIZE];

const pageFrom = <Item>(page: number, items: Item[]): Paged<Item> => ({
  items: items.slice(0, PAGE_SIZE),
  page,
  more: items.length > PAGE_SIZE,
});

export function paged<Item>(request: Request, fetch: (limit: number, offset: number) => Item[]): Paged<Item> {
  const page = pageNumber(request);
  return pageFrom(page, fetch(...rangeOf(page)));
}

export async function pagedAsync<Item>(
  request: Request,
  fetch: (limit: number, offset: number) => Promise<Item[]>,
): Promise<Paged<Item>> {
  const page = pageNumber(request);
  return pageFrom(page, await fetch(...rangeOf(page)));
}

export function mapPage<From, To>(list: Paged<From>, change: (item: From) => To): Paged<To> {
  return { ...list, items: list.items.map(change) };
}

/** Returns the requested page of a list that is in memory. */
export function pageOf<Item>(request: Request, all: readonly Item[], size = PAGE_SIZE): Paged<Item> {
  const page = pageNumber(request);
  return { items: all.slice((page - 1) * size, page * size), page, more: all.length > page * size };
}
