import type { z } from 'zod';
import { parse } from '../../base/fields.ts';
import type { Access, CallFrom, Place, Route } from './route.ts';

/** What the OpenAPI document says of a route. The schemas of requests are the very ones that they are checked with. */
interface Operation<Query, Body, Reply> {
  /** Generated clients name their methods after it, so it never changes. */
  name: string;
  summary: string;
  /** The status of success: by default 200, or 204 where there is no reply. */
  status?: number;
  /** Statuses with no body that the handler may set instead, each with its meaning. */
  otherStatuses?: Record<number, string>;
  query?: Query;
  /** Query parameters that are read leniently, as text. */
  filters?: string[];
  body?: Body;
  /** Makes the body multipart. Each of these fields takes one file or many. */
  files?: Record<string, 'one' | 'many'>;
  /** The body is a file, as it is. */
  takesBytes?: true;
  reply?: Reply;
}

export type ApiRoute = Route & Operation<z.ZodObject, z.ZodObject, z.ZodType> & { status: number; replyType?: string };

type PlaceFor<Who extends Access> = Place & { access: Who };

/** Each part is checked on first use, so that a wrong address is refused before a wrong field. */
interface Given<Query, Body> {
  query(): z.output<Query>;
  body(): z.output<Body>;
}

type Eventual<Value> = Value | Promise<Value>;
type Replied<Reply> = Reply extends z.ZodType ? Eventual<z.output<Reply>> : Eventual<void>;

/** A route of the API whose handler returns its reply, which the compiler holds to the schema. */
export function endpoint<
  Who extends Access,
  Query extends z.ZodObject,
  Body extends z.ZodObject,
  Reply extends z.ZodType | undefined = undefined,
>(
  route: PlaceFor<Who> &
    Operation<Query, Body, Reply> & {
      handle(call: CallFrom<Who>, given: Given<Query, Body>): NoInfer<Replied<Reply>>;
    },
): ApiRoute {
  const status = route.status ?? (route.reply ? 200 : 204);
  const handle = async (call: CallFrom<Who>): Promise<void> => {
    const { request, response } = call;
    response.status(status);
    const reply = await route.handle(call, {
      query: () => parse(route.query as Query, request.query),
      body: () => parse(route.body as Body, request.body),
    });
    if (route.reply) response.json(reply);
    else response.end();
  };
  return { ...route, status, replyType: route.reply && 'application/json', handle } as ApiRoute;
}

/** A route of the API whose handler sends a file, or JSON that is too long to encode in one go. */
export function download<Who extends Access>(
  route: PlaceFor<Who> &
    Operation<z.ZodObject, z.ZodObject, z.ZodType> & { replyType: string; handle(call: CallFrom<Who>): Promise<void> },
): ApiRoute {
  const { status = 200 } = route;
  const handle = (call: CallFrom<Who>): Promise<void> => {
    call.response.status(status);
    return route.handle(call);
  };
  return { ...route, status, handle } as ApiRoute;
}
