import { requireSmall } from './text-files.ts';

const MENTION = /\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}/g;

/** Fills in the package's constants, written `{{name}}` or, in LaTeX, `\constant{name}`. */
export function withConstants(constants: Map<string, string>, path: string, text: string): string {
  let size = text.length;
  return text.replace(MENTION, (mention: string, braced: string | undefined, inLatex: string | undefined) => {
    const value = constants.get(braced ?? inLatex ?? '') ?? mention;
    size += value.length - mention.length;
    requireSmall(`${path}, with its constants,`, size);
    return value;
  });
}
