import type { Request, Response } from 'express';
import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { AuditAction } from './audits.ts';
import type { RefusedForm } from './forms/refused-form.ts';
import type { PageTable } from './page-table.ts';
import type { Priority } from './request-scheduler.ts';

/** A request, and the user who made it. */
export interface Call<Caller extends User | null = User> {
  app: App;
  request: Request;
  response: Response;
  user: Caller;
  /** A named part of the path. */
  param(name: string): string;
  pages: PageTable;
  /** When the request began. What it reads is at least as new. */
  beganAt: number;
  /** Set when a page is drawn again because one of its forms was refused. */
  refused: RefusedForm | null;
  /** Set while staff only look at a page as `user` would see it. `relink` keeps a link within that view. */
  viewAs?: { name: string; back: string; relink(link: string): string };
}

export type AnyCall = Call<User | null>;

/** `access.ts` says who has each role. */
export type StaffAccess =
  'admin' | 'any-staff' | 'setter' | 'problem-owner' | 'assistant' | 'organiser' | 'organiser-of-submission';

export type Access = 'anyone' | 'worker' | 'user' | StaffAccess;

export type CallFrom<Who extends Access> = Who extends 'user' | StaffAccess ? Call : AnyCall;

export interface Place {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  /** For staff's changes: what the audit log says, and what a form must not overwrite unseen. */
  audit?: AuditAction;
  /** The route itself handles a form that is sent twice. */
  repeatable?: true;
  /** Its body holds a program, and so may be larger than a contestant's other requests. */
  takesCode?: true;
  /** Another site's form posts to it, so it must check for itself what it is sent. */
  isCrossSite?: true;
  /** Staff who must still set up a second factor may call it. */
  isOpenBeforeEnrolling?: true;
  /** Overrides the default of `priorityOf`. */
  priority?: Priority;
}

/** There is no other way to add a route, so one that declares no role does not compile. */
export type Route = Place &
  (
    | { access: 'anyone' | 'worker'; handle(call: AnyCall): void | Promise<void> }
    | { access: 'user' | StaffAccess; handle(call: Call): void | Promise<void> }
  );

export const needsUser = ({ access }: Route): boolean => access !== 'anyone' && access !== 'worker';

export const isForStaff = (route: Route): boolean => needsUser(route) && route.access !== 'user';

/** Contestants' and visitors' reads can wait. */
export const priorityOf = ({ priority, method, access }: Route): Priority =>
  priority ?? (method === 'get' && (access === 'anyone' || access === 'user') ? 'usual' : 'first');
