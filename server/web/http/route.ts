import type { Request, Response } from 'express';
import type { App } from '../../base/app.ts';
import type { User } from '../../domain/accounts/users.ts';

/** One request, with who made it. */
export interface Call<Caller extends User | null = User> {
  app: App;
  request: Request;
  response: Response;
  user: Caller;
  /** A named part of the path. */
  param(name: string): string;
  /** What was typed and what is wrong with it, when a refused form is shown again. */
  refused: {
    values: Record<string, unknown>;
    errors: Record<string, string>;
    message: string;
    files: { field: string; name: string }[];
  } | null;
}

export type AnyCall = Call<User | null>;

type Handler<Caller extends User | null> = (call: Call<Caller>) => void | Promise<void>;

interface Handlers<Caller extends User | null> {
  handle: Handler<Caller>;
  /** The page to show again, with the errors beside their fields, when `handle` refuses a form. */
  form?: Handler<Caller>;
}

export type Access = 'anyone' | 'worker' | 'user' | 'admin';

export type CallFrom<Who extends Access> = Who extends 'user' | 'admin' ? Call : AnyCall;

/** There is no other way to add a route, so none can lack a role check. */
export type Route = { method: 'get' | 'post' | 'put' | 'patch' | 'delete'; path: string; changesNothing?: true } & (
  | ({ access: 'anyone' | 'worker' } & Handlers<User | null>)
  | ({ access: 'user' | 'admin' } & Handlers<User>)
);
