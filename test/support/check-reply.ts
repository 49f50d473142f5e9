import { Ajv2020 } from 'ajv/dist/2020.js';
import { openApiDocument } from '../../server/web/openapi.ts';
import { routes } from '../../server/web/routes.ts';

const ajv = new Ajv2020({ strict: false, formats: { 'date-time': /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ } });

// The document leaves room for later fields, but today's replies must hold none that it lacks.
const closed = (_key, value) => (value?.type === 'object' ? { additionalProperties: false, ...value } : value);
const { paths, components } = JSON.parse(JSON.stringify(openApiDocument(routes.api)), closed);
const patterns = Object.keys(paths).map((path) => [new RegExp(`^${path.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`), path]);

/** Throws unless the reply is one that the OpenAPI document describes. Every call that a test makes comes through here. */
export function checkReply(method, path, { status, headers, text }) {
  const template = patterns.find(([pattern]) => pattern.test(path))?.[1];
  const responses = paths[template]?.[method.toLowerCase()]?.responses;
  if (!responses) return;
  const described = status >= 400 ? components.responses.refusal : responses[status];
  const type = headers.get('content-type')?.split(';')[0];
  const fail = (why) => {
    throw new Error(`The reply to ${method} ${template} is not as documented: ${why}`);
  };
  if (!described) fail(`status ${status}`);
  const [documented] = Object.keys(described.content ?? {});
  if (![type, type?.replace(/\/.*/, '/*'), '*/*'].includes(documented)) fail(`type ${type}`);
  if (documented === 'application/json' && !ajv.validate(described.content[type].schema, JSON.parse(text))) {
    fail(`${JSON.stringify(ajv.errors)} in ${text.slice(0, 300)}`);
  }
}
