import { z } from 'zod';
import { version } from '../../common/package-root.ts';
import { API_ROOT } from './http/caller.ts';
import type { ApiRoute } from './http/endpoint.ts';
import type { Route } from './http/route.ts';

interface ObjectSchema {
  properties?: Record<string, object>;
  required?: string[];
}

const CALLERS: Record<Route['access'], string> = {
  anyone: 'Anybody may call it.',
  user: 'It needs a token.',
  admin: 'For admins.',
  'any-staff': 'For admins, setters and the staff of any contest.',
  setter: 'For admins and setters.',
  'problem-owner': 'For admins, and the setter who owns the problem.',
  assistant: "For admins, and the contest's organisers and assistants.",
  organiser: "For admins, and the contest's organisers.",
  'organiser-of-submission': "For admins, and the organisers of the submission's contest.",
  worker: 'It needs the worker token.',
};

const errorReply = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const BYTES = { type: 'string', format: 'binary', contentMediaType: 'application/octet-stream' };

/** As input, so that a reply is not closed to the fields that a later version adds. */
function jsonSchemaOf(schema: z.ZodType | undefined): ObjectSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema ?? z.object({}), { io: 'input', unrepresentable: 'any' });
  return converted as ObjectSchema;
}

function parametersOf({ path, query, filters = [] }: ApiRoute): object[] {
  const text = { type: 'string' };
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(jsonSchemaOf(query).properties ?? {}).map(([name, schema]) => ({ name, in: 'query', schema })),
    ...filters.map((name) => ({ name, in: 'query', schema: text })),
  ];
}

function requestBodyOf({ body, files, takesBytes }: ApiRoute): object | undefined {
  if (takesBytes) return { content: { 'application/octet-stream': { schema: BYTES } } };
  const schema = jsonSchemaOf(body);
  if (!files) return body && { content: { 'application/json': { schema } } };
  const uploads = Object.entries(files).map(([name, count]) => [
    name,
    count === 'many' ? { type: 'array', items: BYTES } : BYTES,
  ]);
  return {
    content: {
      'multipart/form-data': {
        schema: { ...schema, properties: { ...schema.properties, ...Object.fromEntries(uploads) } },
      },
    },
  };
}

function replyOf({ reply, replyType }: ApiRoute): object {
  const otherwise = replyType?.startsWith('text/') ? { type: 'string' } : BYTES;
  const content = replyType && { [replyType]: { schema: reply ? jsonSchemaOf(reply) : otherwise } };
  return { description: 'Done', content };
}

export function openApiDocument(routes: ApiRoute[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const { method, path, access, otherStatuses = {} } = route;
    const template = path.replace(/:(\w+)/g, '{$1}');
    paths[template] = {
      ...paths[template],
      [method]: {
        operationId: route.name,
        summary: route.summary,
        description: CALLERS[access],
        security: access === 'anyone' ? [{}, { token: [] }] : [{ token: [] }],
        parameters: parametersOf(route),
        requestBody: requestBodyOf(route),
        responses: {
          [route.status]: replyOf(route),
          ...Object.fromEntries(Object.entries(otherStatuses).map(([code, description]) => [code, { description }])),
          default: { $ref: '#/components/responses/refusal' },
        },
      },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Linejudge', version },
    servers: [{ url: API_ROOT }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        refusal: {
          description: 'The cause and the remedy',
          content: { 'application/json': { schema: jsonSchemaOf(errorReply) } },
        },
      },
    },
  };
}
