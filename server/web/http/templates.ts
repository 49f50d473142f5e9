import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ejs, { type TemplateFunction } from 'ejs';
import * as format from '../../../common/format.ts';
import { packageRoot } from '../../../common/package-root.ts';

type Values = Record<string, unknown>;

/** The last stops EJS from copying the values, which only `with` makes necessary. */
const OPTIONS = { compileDebug: false, _with: false, unsafePrototypeLocals: true };

/**
 * EJS finds values through `with`, which is slow and keeps V8 from optimising. Here they are plain variables: a template
 * is compiled for each set of names that it is given, of which there are few.
 */
class Template {
  private readonly source: string;
  /** Every word in its code, and so every name that it might use. */
  private readonly words: string[];
  private readonly compiled = new Map<string, TemplateFunction>();

  constructor(private readonly filename: string) {
    this.source = readFileSync(filename, 'utf8');
    this.words = [...new Set(this.source.match(/<%.*?%>/gs)?.flatMap((code) => code.match(/\w+/g) ?? []))];
  }

  /** Where several scopes have a name, the last one wins. */
  fill(scopes: object[]): string {
    const values: Values = {};
    for (const word of this.words) {
      const scope = scopes.findLast((candidate) => Object.hasOwn(candidate, word));
      if (scope) values[word] = (scope as Values)[word];
    }
    const names = Object.keys(values);
    const key = names.join();
    let compiled = this.compiled.get(key);
    if (!compiled) {
      // The block lets a template declare a name that it was also given.
      const options = { ...OPTIONS, filename: this.filename, destructuredLocals: names };
      compiled = ejs.compile(`<% { %>${this.source}<% } %>`, options);
      this.compiled.set(key, compiled);
    }
    return compiled(values);
  }
}

const templates = new Map<string, Template>();

/** Fills views/NAME.ejs. Templates call `partial` rather than EJS's `include`, which looks at the disk every time. */
export function fill(name: string, ...scopes: object[]): string {
  let template = templates.get(name);
  if (!template) {
    template = new Template(join(packageRoot, 'views', `${name}.ejs`));
    templates.set(name, template);
  }
  const partial = (part: string, more: object = {}): string => fill(`partials/${part}`, ...scopes, more);
  const field = (control: object): string => partial('field', { control });
  return template.fill([...scopes, { format, partial, field }]);
}
