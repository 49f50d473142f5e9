import { z } from 'zod';
import { version } from '../../../common/package-root.ts';
import { API_ROOT } from '../http/caller.ts';
import type { Route } from '../http/route.ts';
import { OPERATIONS, type Operation } from './operations.ts';

interface ObjectSchema {
  properties?: Record<string, object>;
  required?: string[];
}

const CALLERS: Record<Route['access'], string> = {
  anyone: 'Anybody may call it.',
  user: 'It needs a token.',
  admin: "It needs an admin's token.",
  worker: 'It needs the worker token.',
};

const errorReply = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function jsonSchemaOf(schema: z.ZodObject | undefined): ObjectSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema ?? z.object({}), { io: 'input', unrepresentable: 'any' });
  return converted as ObjectSchema;
}

function parametersOf(path: string, { query, filters = [] }: Operation): object[] {
  const text = { type: 'string' };
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(jsonSchemaOf(query).properties ?? {}).map(([name, schema]) => ({ name, in: 'query', schema })),
    ...filters.map((name) => ({ name, in: 'query', schema: text })),
  ];
}

function requestBodyOf({ body, files }: Operation): object | undefined {
  const schema = jsonSchemaOf(body);
  if (!files) return body && { content: { 'application/json': { schema } } };
  const uploads = files.map((name) => [name, { type: 'string', contentMediaType: 'application/octet-stream' }]);
  return {
    content: {
      'multipart/form-data': {
        schema: { ...schema, properties: { ...schema.properties, ...Object.fromEntries(uploads) } },
      },
    },
  };
}

export function openApiDocument(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const { method, path, access } of routes) {
    const operation = OPERATIONS[`${method} ${path}`];
    if (!operation) throw new Error(`The route ${method} ${path} is not described.`);
    const template = path.replace(/:(\w+)/g, '{$1}');
    paths[template] = {
      ...paths[template],
      [method]: {
        summary: operation.summary,
        description: CALLERS[access],
        security: access === 'anyone' ? [{}, { token: [] }] : [{ token: [] }],
        parameters: parametersOf(path, operation),
        requestBody: requestBodyOf(operation),
        responses: {
          [operation.status ?? 200]: { description: 'Done' },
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
