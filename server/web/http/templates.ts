import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ejs, { type TemplateFunction } from 'ejs';
import { LRUCache } from 'lru-cache';
import * as english from '../../../common/format.ts';
import { getOrInsert, perObject } from '../../../common/maps.ts';
import { packageRoot } from '../../../common/package-root.ts';
import { ENGLISH, type Language, type Part } from '../../../common/words/language.ts';
import * as quantities from '../../../common/words/quantities.ts';
import { joined, listed, say, Translatable } from '../../../common/words/say.ts';
import { caseless } from '../../base/plain-text.ts';
import { type Control, type ControlState, freshState, type LabelledControl } from './forms/controls.ts';

const format = { ...english, ...quantities, joined, listed, caseless };

/** What every template is given, besides its data. @public For scripts/check-templates.js. */
export interface Helpers {
  format: typeof format;
  say: typeof say;
  /** A partial sees only its own data and the page's `ViewContext`. */
  partial(name: string, data?: object): string;
  field(control: LabelledControl): string;
  /** A control with no label of its own. */
  control(control: Control): string;
}

/** Templates take what they need from `locals`, since EJS's `with` is slow and hides names from the type checker. */
const OPTIONS = { strict: true, compileDebug: false, unsafePrototypeLocals: true };

const escaped = (text: string): string => (/[&<>"']/.test(text) ? ejs.escapeXML(text) : text);

/** A translation can produce no markup but these tags. */
function asHtml(part: Part): string {
  if (typeof part === 'string') return escaped(part);
  const { name } = part;
  const value = escaped(`${part.value}`);
  const inner = part.parts.map(asHtml).join('');
  if (name === 'timer') return `<span role="timer" data-until="${value}">${inner}</span>`;
  if (name === 'time') return `<time datetime="${value.replace(' ', '" data-zone="')}">${inner}</time>`;
  if (name === 'strong' || name === 'code' || name === 'bdi') return `<${name}>${inner}</${name}>`;
  return name === 'a' || name === 'link' ? `<a href="${value}">${inner}</a>` : inner;
}

/** Worded messages are cached, as wording one costs ten times as much as looking it up. */
const MAX_CACHED_CHARACTERS = 500_000;

/** Prints values and templates in one language. */
interface Printer {
  print(value: unknown): string;
  templates: Map<string, TemplateFunction>;
}

const printerOf = perObject((language: Language): Printer => {
  const worded = new LRUCache<string, string>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (html, key) => 1 + html.length + key.length,
  });
  const print = (value: unknown): string => {
    if (!(value instanceof Translatable)) return escaped(`${value ?? ''}`);
    const word = (): string => value.partsIn(language).map(asHtml).join('');
    return value.key === null ? word() : getOrInsert(worded, value.key, word);
  };
  return { print, templates: new Map() };
});

function templateOf(name: string, language: Language): TemplateFunction {
  const { print, templates } = printerOf(language);
  return getOrInsert(templates, name, () =>
    ejs.compile(readFileSync(join(packageRoot, 'views', `${name}.ejs`), 'utf8'), { escape: print, ...OPTIONS }),
  );
}

/** The least that a template's context has. */
interface Around {
  language: Language;
  forms?: { stateOf(control: Control): ControlState };
}

/** Fills views/NAME.ejs. Templates call `partial` rather than EJS's `include`, which looks at the disk every time. */
export function fill(name: string, data: object, context: Around = { language: ENGLISH }): string {
  const { language, forms } = context;
  const stateOf = (control: Control): ControlState => forms?.stateOf(control) ?? freshState(control);
  return templateOf(
    name,
    language,
  )({
    format,
    say,
    partial: (part, given = {}) => fill(`partials/${part}`, given, context),
    field: (control) => fill('partials/field', { given: control, state: stateOf(control) }, { language }),
    control: (control) => fill('partials/control', { given: control, state: stateOf(control) }, { language }),
    ...context,
    ...data,
  } satisfies Helpers);
}
