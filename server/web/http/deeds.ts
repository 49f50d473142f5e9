import type { Request } from 'express';
import { Refusal } from '../../base/refusal.ts';
import { recordAction } from '../../domain/operations/audit.ts';
import { changesInWords, fieldsInWords } from './deed-words.ts';
import { filesSentWith } from './multipart.ts';
import type { AnyCall, Call } from './route.ts';

/** What a route changes, in plain words, by the names that its page gives to the parts. An opaque value is only compared. */
export type Snapshot = Record<string, string | { opaque: string }>;

export interface Deed {
  /** Follows a username. Each `:name` is taken from the path. */
  words: string;
  /** What its path names must not be logged. */
  isAnonymous?: true;
  /** Finds what is to be changed, and returns a way to look at it before and after. */
  subject?(call: AnyCall): () => Snapshot;
}

export const yesOrNo = (isSo: unknown): string => (isSo ? 'yes' : 'no');

const orNothing = <Result>(look: () => Result, nothing: Result): Result => {
  try {
    return look();
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return nothing;
    throw error;
  }
};

/** Something that does not exist has an empty snapshot. */
export function watchSubject({ subject }: Deed, call: AnyCall): (() => Snapshot) | null {
  if (!subject) return null;
  const nothing = (): Snapshot => ({});
  const look = orNothing(() => subject(call), nothing);
  return () => orNothing(look, {});
}

const remarksOf = new WeakMap<Request, string[]>();

/** For the audit log, in place of the request's fields. */
export function remark({ request }: AnyCall, ...lines: string[]): void {
  remarksOf.set(request, lines);
}

const unrecorded = new WeakMap<Request, () => void>();

/** Call it once the request's body is in. */
export function beginDeed(deed: Deed, call: Call): void {
  const { app, user, request, param } = call;
  const look = watchSubject(deed, call);
  const before = look?.();
  unrecorded.set(request, () => {
    const files = Object.fromEntries(filesSentWith(request).map(({ field, name }) => [field, name]));
    const changes = before && look ? changesInWords(before, look()) : null;
    const lines = remarksOf.get(request) ?? changes ?? fieldsInWords({ ...request.body, ...files });
    const words = deed.words.replace(/:(\w+)/g, (_, name: string) => param(name));
    const path = deed.isAnonymous ? (request.route.path as string) : request.path;
    const action = `${request.method} ${request.baseUrl}${path}`;
    recordAction(app, user, { action, fields: request.body, words: [words, ...lines].join('\n') });
  });
}

/** Writes the deed to the audit log, once. A route that goes on to wait for its effects calls this first, as a kill may come between. */
export function recordDeed({ request }: AnyCall): void {
  unrecorded.get(request)?.();
  unrecorded.delete(request);
}
