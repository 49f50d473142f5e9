/** Escaped text can never contain this mark. */
const MARK = /<!--splice (\d+)-->/;

/** Encoding a large page costs more than filling it, so a template may `splice` in parts that are cached as bytes. */
export function splicer(): { splice(parts: Buffer[]): string; encode(html: string): Buffer } {
  const spliced: Buffer[][] = [];
  return {
    splice: (parts) => `<!--splice ${spliced.push(parts) - 1}-->`,
    encode(html) {
      const parts: Buffer[] = [];
      for (const [index, piece] of html.split(MARK).entries()) {
        if (index % 2 === 0) parts.push(Buffer.from(piece));
        else parts.push(...(spliced[Number(piece)] as Buffer[]));
      }
      return Buffer.concat(parts);
    },
  };
}
