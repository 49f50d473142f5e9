// Free of Node's modules, as the browser's scripts use it too.
import { type Formatters, IntlMessageFormat } from 'intl-messageformat';
import { getOrInsert } from '../maps.ts';

/** A message's `<name>…</name>`. `value` is what was given under that name, such as a link's address. */
interface Tag {
  name: string;
  value: unknown;
  parts: Part[];
}

export type Part = string | Tag;

/** From each English message to the same in another language, in ICU's MessageFormat. */
export type Catalogue = Record<string, string>;

const RIGHT_TO_LEFT = /^(ar|fa|he|ur)\b/;
/** Languages that put no space between sentences. */
const UNSPACED = /^(zh|ja)\b/;
const ALL_DIGITS = { maximumFractionDigits: 20 };

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

export class Language {
  readonly direction: 'ltr' | 'rtl';
  readonly space: string;
  private readonly locale: string;
  private readonly compiled = new Map<string, { format: IntlMessageFormat; tags: string[] }>();
  private readonly timeFormats = new Map<string, Intl.DateTimeFormat>();
  private readonly fixedFormats: Intl.NumberFormat[] = [];
  readonly numbers = once(() => new Intl.NumberFormat(this.locale, ALL_DIGITS));
  readonly compactNumbers = once(
    () => new Intl.NumberFormat(this.code, { notation: 'compact', maximumSignificantDigits: 3 }),
  );
  readonly percents = once(
    () => new Intl.NumberFormat(this.locale, { style: 'percent', maximumSignificantDigits: 12 }),
  );
  readonly names = once(() => new Intl.Collator(this.locale));
  private readonly plurals = once(() => new Intl.PluralRules(this.locale, ALL_DIGITS));

  constructor(
    readonly code: string,
    private readonly catalogue: () => Catalogue,
  ) {
    this.catalogue = once(catalogue);
    this.locale = code === 'en' ? 'en-GB' : code;
    this.direction = RIGHT_TO_LEFT.test(code) ? 'rtl' : 'ltr';
    this.space = UNSPACED.test(code) ? '' : ' ';
  }

  /** What the catalogue lacks stays English. */
  wording(message: string): string {
    return this.catalogue()[message] ?? message;
  }

  /** A value that is a list is parts that are worded already. */
  format(message: string, values: Record<string, string | number | Part[]>): Part[] {
    const { format, tags } = this.compiled.get(message) ?? this.compile(message);
    const given: Record<string, unknown> = { ...values };
    for (const name of tags)
      given[name] = (parts: (Part | Part[])[]): Tag => ({ name, value: values[name], parts: parts.flat() });
    return [format.format(given as never)].flat(2) as Part[];
  }

  private compile(message: string): { format: IntlMessageFormat; tags: string[] } {
    const wording = this.wording(message);
    const formatters: Formatters = {
      getNumberFormat: this.numbers,
      getPluralRules: this.plurals,
      getDateTimeFormat: () => this.times(),
    };
    const tags = [...wording.matchAll(/<(\w+)>/g)].map(([, name]) => name as string);
    const compiled = { format: new IntlMessageFormat(wording, this.locale, undefined, { formatters }), tags };
    this.compiled.set(message, compiled);
    return compiled;
  }

  /** Writes numbers with at least this many decimals. */
  fixedNumbers(decimals: number): Intl.NumberFormat {
    this.fixedFormats[decimals] ??= new Intl.NumberFormat(this.locale, {
      ...ALL_DIGITS,
      minimumFractionDigits: decimals,
    });
    return this.fixedFormats[decimals];
  }

  /** Always with the zone, which is the machine's where none is given. */
  times(timeZone?: string): Intl.DateTimeFormat {
    return getOrInsert(this.timeFormats, timeZone ?? '', () => {
      const day = { day: 'numeric', month: 'short', year: 'numeric' } as const;
      const clock = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
      return new Intl.DateTimeFormat(this.locale, { ...day, ...clock, timeZone });
    });
  }

  list(items: string[], type: Intl.ListFormatType): string {
    return new Intl.ListFormat(this.locale, { type }).format(items);
  }
}

export const ENGLISH = new Language('en', () => ({}));
