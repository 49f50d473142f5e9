// What a form showed when it was drawn, so that a form from an old tab overwrites nothing.

import { hash } from 'node:crypto';
import type { Request } from 'express';
import { z } from 'zod';
import { invalid, Refusal } from '../../../base/refusal.ts';
import { valuesInWords } from '../audit-words.ts';
import type { Snapshot } from '../audits.ts';

export const VERSION_FIELD = '_seen';

const digests = z.record(z.string(), z.string());
const versionSchema = z.object({ subject: digests, controls: digests });

export type FormVersion = z.output<typeof versionSchema>;

export const digestOf = (value: unknown): string => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 8);

const digestsOf = (values: object): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, digestOf(value)]));

/** `shown` has, by name, what a browser would send for each control that is left alone. */
export function formVersionOf(subject: Snapshot, shown: Map<string, string[]>): FormVersion {
  const filled = [...shown].flatMap(([name, values]) => (values.some(Boolean) ? [[name, values.filter(Boolean)]] : []));
  return { subject: digestsOf(subject), controls: digestsOf(Object.fromEntries(filled)) };
}

const versionByRequest = new WeakMap<Request, FormVersion>();

/** Takes the version out of the body, which then holds only the form's own fields. Null for a script's request. */
export function takeFormVersion(request: Request): FormVersion | null {
  const text = request.body?.[VERSION_FIELD];
  if (text !== undefined) {
    delete request.body[VERSION_FIELD];
    try {
      versionByRequest.set(request, versionSchema.parse(JSON.parse(text)));
    } catch {
      throw invalid('The form is damaged. Open its page again.');
    }
  }
  return versionByRequest.get(request) ?? null;
}

export function refuseIfStale(request: Request, now: Snapshot): void {
  const version = takeFormVersion(request);
  const changed = Object.entries(now).filter(([part, value]) => version && version.subject[part] !== digestOf(value));
  if (changed.length === 0) return;
  const lines = [
    'Nothing was saved, as this has changed since the page was opened:',
    ...valuesInWords(Object.fromEntries(changed)),
    'The page now shows the latest values, and keeps what you typed. Send it again if you still mean to.',
  ];
  throw new Refusal(409, 'stale-form', lines.join('\n'));
}

/** Whether the controls of this name were sent just as they were shown. */
export function wasLeftAlone(version: FormVersion | null, name: string, values: string[]): boolean {
  return version !== null && (version.controls[name] ?? digestOf([])) === digestOf(values.filter(Boolean));
}
