import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ejs, { type TemplateFunction } from 'ejs';
import * as format from '../../../common/format.ts';
import { packageRoot } from '../../../common/package-root.ts';

/** One of a form's fields, as a template asks for it. */
interface Control {
  name: string;
  label: string;
  type?: string;
  id?: string;
  value?: unknown;
  hint?: string;
  /** Each choice's value and label. */
  options?: string[][];
  /** The template's own markup. Everything else may hold users' text. */
  attributes?: string;
}

/** What every template is given, besides its data. @public For scripts/check-templates.js. */
export interface Helpers {
  format: typeof format;
  /** It sees its own data, and the surroundings of the page. */
  partial(name: string, data?: object): string;
  field(control: Control): string;
}

/** Templates take what they need from `locals`, since EJS's `with` is slow and hides names from the type checker. */
const OPTIONS = { strict: true, compileDebug: false, unsafePrototypeLocals: true };

const templates = new Map<string, TemplateFunction>();

/** Fills views/NAME.ejs. Templates call `partial` rather than EJS's `include`, which looks at the disk every time. */
export function fill(name: string, data: object, surroundings?: object): string {
  let template = templates.get(name);
  if (!template) {
    template = ejs.compile(readFileSync(join(packageRoot, 'views', `${name}.ejs`), 'utf8'), OPTIONS);
    templates.set(name, template);
  }
  return template({
    format,
    partial: (part, given = {}) => fill(`partials/${part}`, given, surroundings),
    field: (control) => fill('partials/field', control),
    ...surroundings,
    ...data,
  } satisfies Helpers);
}
