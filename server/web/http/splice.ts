/** Escaped text cannot hold it. */
const MARK = '<!--splice-->';

/** Encoding a large page costs more than filling it, so a template may `splice` in parts that are kept as bytes. */
export function splicer(): { splice(parts: Buffer[]): string; encode(html: string): Buffer } {
  const spliced: Buffer[][] = [];
  return {
    splice(parts) {
      spliced.push(parts);
      return MARK;
    },
    encode(html) {
      if (spliced.length === 0) return Buffer.from(html);
      const parts: Buffer[] = [];
      for (const [index, text] of html.split(MARK).entries()) parts.push(Buffer.from(text), ...(spliced[index] ?? []));
      return Buffer.concat(parts);
    },
  };
}
