import type { Request, Response } from 'express';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import { isWorkerToken } from '../../domain/accounts/worker-token.ts';
import { presentedToken } from './caller.ts';
import type { Deed } from './deeds.ts';
import type { RefusedForm } from './forms/refill.ts';
import type { PageTable } from './page-table.ts';

/** One request, with who made it. */
export interface Call<Caller extends User | null = User> {
  app: App;
  request: Request;
  response: Response;
  user: Caller;
  /** A named part of the path. */
  param(name: string): string;
  pages: PageTable;
  /** Set when a page is drawn again because one of its forms was refused. */
  refused: RefusedForm | null;
}

export type AnyCall = Call<User | null>;

export type Access = 'anyone' | 'worker' | 'user' | 'admin';

export type CallFrom<Who extends Access> = Who extends 'user' | 'admin' ? Call : AnyCall;

export interface Place {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  /** For staff's changes: what the audit log says, and what a form must not overwrite unseen. */
  deed?: Deed;
  /** For a form that sees to being sent twice by itself. */
  repeatable?: true;
}

/** There is no other way to add a route, so none can lack a role check. */
export type Route = Place &
  (
    | { access: 'anyone' | 'worker'; handle(call: AnyCall): void | Promise<void> }
    | { access: 'user' | 'admin'; handle(call: Call): void | Promise<void> }
  );

export const needsUser = ({ access }: Route): boolean => access === 'user' || access === 'admin';

export function requireRole({ access }: Route, { app, request, user }: AnyCall): void {
  if (access === 'anyone') return;
  if (access === 'worker') {
    if (isWorkerToken(app, presentedToken(request))) return;
    throw new Refusal(401, 'not-a-worker', 'This route takes the worker token.');
  }
  if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first. The API takes "Authorization: Bearer TOKEN".');
  if (access === 'admin' && !may(user, 'administer')) throw new Refusal(403, 'forbidden', 'Only an admin may do this.');
}
