import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, it } from 'vitest';
import { routes } from '../../server/web/routes.ts';
import { judgeForFile } from '../support/judge.ts';

const { stranger, admin, iso } = await judgeForFile();
const { body: document } = await stranger.api('GET', '/openapi.json');
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);
const jsonSchemaOf = (operation) => operation.requestBody?.content['application/json']?.schema;

describe('the OpenAPI document', () => {
  it('lists every route of the API, and no other', () => {
    const registered = routes.api.map(({ method, path }) => `${method} ${path}`).sort();
    expect(operations.map(({ method, path }) => `${method} ${path.replace(/\{(\w+)\}/g, ':$1')}`).sort()).toEqual(
      registered,
    );
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(registered.length);
  });

  it('requires of each JSON body just the fields that its route misses', async () => {
    const values = { contest: 'practice', problem: 'sahara', username: 'admin', id: 1 };
    for (const operation of operations.filter((one) => jsonSchemaOf(one)?.required)) {
      const path = operation.path.replace(/\{(\w+)\}/g, (_, name) => values[name]);
      const { status, body } = await admin.api(operation.method.toUpperCase(), path, {});
      const missed = [...body.error.message.matchAll(/(?:^|\s)(\w+): /g)].map(([, field]) => field);
      expect([path, status, missed]).toEqual([path, 400, jsonSchemaOf(operation).required]);
    }
  });

  it('agrees with the server on what a contest is', async () => {
    const isValid = new Ajv2020({ strict: false }).compile(jsonSchemaOf(document.paths['/contests'].post));
    const good = { slug: 'cup', name: 'Cup', rule: 'icpc', start: iso(0), end: iso(60), problems: ['sahara'] };
    for (const fields of [
      good,
      { ...good, slug: 'No!' },
      { ...good, slug: 'b', rule: 'golf' },
      { ...good, slug: 'c', problems: [{ slug: 'sahara', label: 'X' }] },
    ]) {
      expect((await admin.api('POST', '/contests', fields)).status).toBe(isValid(fields) ? 201 : 400);
    }
  });
});
