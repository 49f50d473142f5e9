import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ejs, { type TemplateFunction } from 'ejs';
import { packageRoot } from '../../worker/package-root.ts';
import * as format from './format.ts';

const compiled = new Map<string, TemplateFunction>();

/** Fills views/NAME.ejs. Templates call `partial` rather than EJS's `include`, which looks at the disk every time. */
export function fill(name: string, data: object): string {
  let template = compiled.get(name);
  if (!template) {
    const filename = join(packageRoot, 'views', `${name}.ejs`);
    template = ejs.compile(readFileSync(filename, 'utf8'), { filename, compileDebug: false });
    compiled.set(name, template);
  }
  const partial = (part: string, more: object = {}): string => fill(`partials/${part}`, { ...data, ...more });
  const field = (control: object): string => partial('field', { control });
  return template({ format, ...data, partial, field });
}
