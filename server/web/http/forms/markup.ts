// Users' text is escaped, so only a template can have written a tag. That makes these patterns enough to read our pages.

import ejs from 'ejs';

export const POSTED_FORM = /<form\b([^>]* method="post"[^>]*)>(.*?)<\/form>/gs;
export const CONTROL = /<input\b[^>]*>|<textarea\b[^>]*>[^<]*<\/textarea>|<select\b.*?<\/select>/gs;
const OPTION = /<option value="([^"]*)"( selected)?>/g;

export const escaped = (text: string): string => ejs.escapeXML(text);

/** As it is written, and so escaped. */
export function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`^[^>]*? ${name}="([^"]*)"`).exec(tag)?.[1];
}

/** `attributes` is markup. */
export const withAttributes = (tag: string, attributes: string): string => tag.replace('>', () => ` ${attributes}>`);

function kindOf(control: string): 'checkbox' | 'text' | 'textarea' | 'select' | null {
  if (control.startsWith('<textarea')) return 'textarea';
  if (control.startsWith('<select')) return 'select';
  const type = attribute(control, 'type') ?? 'text';
  return type === 'checkbox' ? type : ['hidden', 'password', 'file'].includes(type) ? null : 'text';
}

/** What a browser would send for a control that is left alone, escaped. Null for one that is never filled in for it. */
export function shownValue(control: string): string | null {
  const kind = kindOf(control);
  if (kind === 'textarea') return />\n?([^<]*)</.exec(control)?.[1] ?? '';
  if (kind === 'checkbox') return / checked[ >]/.test(control) ? (attribute(control, 'value') ?? 'on') : '';
  if (kind !== 'select') return kind && (attribute(control, 'value') ?? '');
  const options = [...control.matchAll(OPTION)];
  return (options.find(([, , selected]) => selected) ?? options[0])?.[1] ?? '';
}

/** `values` are escaped. There are several where boxes share a name. */
export function showing(control: string, values: string[]): string {
  const [kind, [value = '']] = [kindOf(control), values];
  if (kind === 'textarea') return control.replace(/>[^<]*</, () => `>\n${value}<`);
  if (kind === 'select')
    return control.replace(OPTION, (_, choice) => `<option value="${choice}"${choice === value ? ' selected' : ''}>`);
  if (kind === 'text') return withAttributes(control.replace(/ value="[^"]*"/, ''), `value="${value}"`);
  if (kind === null) return control;
  const bare = control.replace(/ checked(?=[ >])/, '');
  return values.includes(attribute(control, 'value') ?? 'on') ? withAttributes(bare, 'checked') : bare;
}
