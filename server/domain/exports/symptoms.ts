// What one rejected output shows of its mistake, in terms that do not depend on its input.

import type { Difference } from '../../../common/jobs.ts';
import { inWords, type StoredText } from '../../../common/words/phrases.ts';

const MAX_SHOWN_LENGTH = 120;
const NUMBER = /^[-+]?\d+(\.\d+)?$/;

/** Outputs with a symptom of the same key may be listed together. */
export interface Symptom {
  key: string;
  /** Empty where the wrong line says it all. */
  words: string;
}

interface WrongLine {
  number: number;
  /** Null where that file has ended. */
  output: string | null;
  answer: string | null;
}

export interface Symptoms {
  /** What the judge or a checker said was wrong. */
  cause: Symptom | null;
  /** What the first wrong line suggests, the most telling first. */
  signs: Symptom[];
  line: WrongLine | null;
}

export const shortened = (text: string): string => text.slice(0, MAX_SHOWN_LENGTH).toWellFormed();

const named = (words: string): Symptom => ({ key: words, words });

const wordsIn = (line: string): string[] => line.match(/\S+/g) ?? [];

/** The two lines without the words that they share at their start and at their end. */
function differingWords(output: string, answer: string): [printed: string, right: string] {
  const printed = wordsIn(output);
  const right = wordsIn(answer);
  for (const end of [0, -1])
    while (printed.length > 0 && printed.at(end) === right.at(end))
      for (const side of [printed, right]) side.splice(end, 1);
  return [printed.join(' '), right.join(' ')];
}

function numberSlip(printed: string, right: string): string | null {
  if (![printed, right].every((text) => NUMBER.test(text) && Math.abs(Number(text)) < Number.MAX_SAFE_INTEGER))
    return null;
  const given = Number(printed);
  const wanted = Number(right);
  if (given === wanted) return 'The right number, written another way';
  if (given === -wanted) return 'A number has the wrong sign';
  if (Math.abs(given - wanted) === 1) return `A number is too ${given > wanted ? 'high' : 'low'} by 1`;
  const isFraction = !Number.isInteger(given) || !Number.isInteger(wanted);
  return isFraction && Math.abs(given - wanted) < 1 ? 'A number is close, but rounded another way' : null;
}

function signsOf({ output, answer }: WrongLine): Symptom[] {
  if (output === null) return [named('Lines are missing')];
  const sameLine = { key: `line ${output.trim()}`, words: '' };
  if (answer === null) return [sameLine, named('There are extra lines')];
  const [printed, right] = differingWords(output, answer);
  const hasExtraWords =
    answer.trim() !== '' && ` ${wordsIn(output).join(' ')} `.includes(` ${wordsIn(answer).join(' ')} `);
  const slip = hasExtraWords
    ? 'The right line, with extra text'
    : printed === ''
      ? 'Part of a line is missing'
      : numberSlip(printed, right);
  const sameWord = printed ? [{ key: `words ${printed}`, words: `Prints “${shortened(printed)}”` }] : [];
  return [...(slip ? [named(slip)] : []), sameLine, ...sameWord];
}

function wrongLineOf({ line, outputLine, rows }: Difference): WrongLine {
  const { output, answer } = rows.find(({ same }) => !same) ?? {};
  return { number: line, output: output === null ? null : outputLine, answer: answer?.text ?? null };
}

export function symptomsOf(message: StoredText[], adminMessage: string, difference: Difference | null): Symptoms {
  const said = shortened(inWords(message.filter(({ code }) => code !== 'only-form')) || adminMessage);
  const line = difference && wrongLineOf(difference);
  return {
    // A checker's message often quotes numbers of the input.
    cause: said ? { key: `said ${said.replace(/-?\d+(\.\d+)?/g, '#')}`, words: said } : null,
    signs: line ? signsOf(line) : [],
    line,
  };
}
