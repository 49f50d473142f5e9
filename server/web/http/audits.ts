import type { Request } from 'express';
import { Refusal } from '../../base/refusal.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { PendingEntry } from '../../domain/operations/audit.ts';
import { type FieldContext, usernamePart } from '../../domain/operations/audit-fields.ts';
import type { EntryText, Line } from '../../domain/operations/audit-text.ts';
import { changeLines, detailsOf, fieldLines, wordsOf } from './audit-words.ts';
import { filesSentWith } from './multipart.ts';
import type { AnyCall, Call } from './route.ts';

/** What a route changes, in plain words, by the names that its page gives to the parts. An opaque value is only compared. */
export type Snapshot = Record<string, string | { opaque: string }>;

/** A form gives a contest's times in the contest's zone. The log gives all of its times in the judge's own. */
export type SnapshotUse = 'form' | 'log';

export interface AuditAction {
  /** What was done, worded to follow a username. Each `:name` is taken from the path. */
  words: string;
  /** The id of the account with which the entry's quotes are erased. By default, the one whose `username` is in the request. */
  about?(call: Call): number | undefined;
  /** The change is stored after the reply, and has an entry only if it then succeeds. */
  actsLater?: true;
  /** Finds what is to be changed, and returns a way to look at it before and after. */
  subject?(call: AnyCall, use: SnapshotUse): () => Snapshot;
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
export function watchSubject(
  { subject }: AuditAction,
  call: AnyCall,
  use: SnapshotUse = 'form',
): (() => Snapshot) | null {
  if (!subject) return null;
  const nothing = (): Snapshot => ({});
  const look = orNothing(() => subject(call, use), nothing);
  return () => orNothing(look, {});
}

const recordersOf = new WeakMap<Request, AuditRecorder>();

/** Details for the audit log, in place of the request's fields. Pass names and people's text as parts of a line. */
export function addAuditDetails({ request }: AnyCall, ...lines: (string | Line)[]): void {
  recordersOf.get(request)?.addAuditDetails(lines.map((line) => [line].flat()));
}

/** Words one request's audit entry, and runs its route so that the entry is committed with the change. */
export class AuditRecorder {
  private readonly entry: PendingEntry;
  private look: (() => Snapshot) | null = null;
  private before: Snapshot = {};
  private accountId: number | undefined;
  private addedDetails: Line[] | null = null;

  constructor(
    private readonly audit: AuditAction,
    private readonly call: Call,
  ) {
    this.entry = new PendingEntry(call.app, call.user, () => this.text());
    recordersOf.set(call.request, this);
  }

  /** Call it once the request's body is in. */
  lookBefore(): void {
    this.look = watchSubject(this.audit, this.call, 'log');
    this.before = this.look?.() ?? {};
    this.accountId = this.findAccount();
  }

  async run(act: () => void | Promise<void>): Promise<void> {
    await this.entry.during(act);
    // A preview changes nothing, and an action of several steps has changed more since its first.
    if (!this.audit.actsLater) this.entry.complete();
  }

  addAuditDetails(lines: Line[]): void {
    this.addedDetails = lines;
    if (this.entry.isRecorded) this.entry.complete();
  }

  private findAccount(): number | undefined {
    const { app, param, request } = this.call;
    const { about } = this.audit;
    if (about) return orNothing(() => about(this.call), undefined);
    const username: unknown = param('username') || request.body.username;
    return typeof username === 'string' ? findUser(app, username.trim())?.id : undefined;
  }

  private text(): EntryText {
    const { app, request, param } = this.call;
    // An account that the request itself creates could not be found before.
    this.accountId ??= this.findAccount();
    const { accountId } = this;
    const action = `${request.method} ${request.baseUrl}${request.route.path}`;
    const context: FieldContext = { action, idOf: (username) => findUser(app, username)?.id };
    const filled = (pattern: string): Line =>
      pattern.split(/:(\w+)/).map((piece, index) => {
        if (index % 2 === 0) return piece;
        return piece === 'username' ? usernamePart({ action, idOf: () => accountId }, param(piece)) : param(piece);
      });
    const files = Object.fromEntries(filesSentWith(request).map(({ field, name }) => [field, name]));
    const lines =
      this.addedDetails ??
      (this.look ? changeLines(context, this.before, this.look()) : fieldLines(context, { ...request.body, ...files }));
    const words = wordsOf([filled(this.audit.words), ...lines]);
    return { action: filled(action), details: detailsOf(context, request.body), words, accountId };
  }
}
