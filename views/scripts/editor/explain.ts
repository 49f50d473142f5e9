// Says what went wrong in a run, with a sentence of help for the commonest mistakes of beginners.

import { type EditorLanguage, RUN_LIMITS } from '../../../common/editor.ts';
import { bytes } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { Outcome } from './sandbox.ts';

export interface Explanation {
  headline: Text;
  line: number | null;
  help: Text | null;
  /** The language's own words, in English. */
  trace: string;
}

const STOPPED_WITH_ERROR = say('The program stopped with an error.');
const TOO_DEEP = say(
  'A function called itself too many times. Check that it has a case in which it stops, or use a loop instead.',
);
export const OUT_OF_MEMORY = say('The program ran out of memory. Look for a list or a text that never stops growing.');
const PAST_THE_END = say('The program tried to read more lines than the input has.');
const UNKNOWN_NAME = say('This name is not known here. Check its spelling, and give it a value before you use it.');
const CURLY_QUOTES = say('This line has a character that code cannot have, such as a curly quote. Type it again.');
const BAD_SYNTAX = say(
  'This line cannot be read. Look for a missing bracket, quote or other sign, here or just above.',
);

/** The first pattern that matches an error's name and message gives its help. Browsers word their errors differently. */
const HELP: Record<EditorLanguage, [RegExp, Text][]> = {
  python: [
    [
      /^(IndentationError|TabError)/,
      say(
        'Lines after a colon must be indented, and lines of the same block must start with the same number of spaces.',
      ),
    ],
    [/^SyntaxError: invalid (non-printable )?character/, CURLY_QUOTES],
    [/^SyntaxError/, BAD_SYNTAX],
    [/^(NameError|UnboundLocalError)/, UNKNOWN_NAME],
    [/^EOFError/, PAST_THE_END],
    [
      /^ValueError: (invalid literal for int|could not convert string)/,
      say('This text is not one number. If a line holds several, separate them first with input().split().'),
    ],
    [
      /^ValueError: (not enough|too many) values/,
      say(
        'The number of names before the = differs from the number of values. Look at the line of the input that is being read.',
      ),
    ],
    [
      /^TypeError: .*('str' and '(int|float)'|'(int|float)' and 'str'|concatenate str|non-int of type 'str'|'str' object cannot be interpreted|during string formatting)/,
      say(
        'Text and a number are mixed here. input() gives text: int(…) makes it a number, and str(…) does the opposite.',
      ),
    ],
    [/^IndexError/, say('There is no item at this position. Positions start at 0, so the last is the length minus 1.')],
    [/^KeyError/, say('The dictionary does not have this key. Check with "in" first, or use .get().')],
    [/^ZeroDivisionError/, say('The program divided by zero.')],
    [/^ModuleNotFoundError/, say('Only the standard library of Python is here, so numpy and other packages are not.')],
    [/^FileNotFoundError/, say('There are no files here. Read the input with input().')],
    [/^RuntimeError: can't start new thread/, say('There are no threads here. Call the function directly.')],
    [/^RecursionError/, TOO_DEEP],
    [/^MemoryError/, OUT_OF_MEMORY],
  ],
  javascript: [
    [
      /^SyntaxError: .*(import|export)|^(ModuleNotFound|FileNotFound)Error|^ReferenceError: .*\b(print|alert|input)\b/i,
      say('This is not available here. Read the input with readline(), and print with console.log().'),
    ],
    [/^SyntaxError: .*(illegal character|invalid character)/i, CURLY_QUOTES],
    [/^SyntaxError/, BAD_SYNTAX],
    [/^ReferenceError/, UNKNOWN_NAME],
    [/^TypeError: .*\bnull\b/, say('A value here is null. readline() gives null when the input has no more lines.')],
    [/^TypeError: .*(constant|const |readonly)/, say('A name made with const cannot be changed. Use let instead.')],
    [
      /^TypeError: .*\bundefined\b/,
      say('A value here is undefined. Check the spelling, and that an array has an item at this position.'),
    ],
    [/call stack|too much recursion/, TOO_DEEP],
    [/out of memory|allocation (failed|size overflow)|Invalid string length/i, OUT_OF_MEMORY],
  ],
};

const headlined = (headline: Text, trace = ''): Explanation => ({ headline, line: null, help: null, trace });

export function explain(outcome: Exclude<Outcome, { kind: 'done' }>, language: EditorLanguage): Explanation {
  switch (outcome.kind) {
    case 'error': {
      const { name, message, line, trace } = outcome.error;
      const help = HELP[language].find(([pattern]) => pattern.test(`${name}: ${message}`.slice(0, 500)))?.[1] ?? null;
      return { headline: STOPPED_WITH_ERROR, line, help, trace };
    }
    case 'exit':
      return headlined(STOPPED_WITH_ERROR, `exit(${outcome.code})`);
    case 'broken':
      return headlined(STOPPED_WITH_ERROR, outcome.message);
    case 'too-deep':
      return headlined(TOO_DEEP);
    case 'out-of-memory':
      return headlined(OUT_OF_MEMORY);
    case 'time-out':
      return headlined(
        say('The program was stopped after {seconds} s. Look for a loop that never ends, or for a quicker way.', {
          seconds: RUN_LIMITS.seconds,
        }),
      );
    case 'too-much-output':
      return headlined(
        say('The program was stopped, as it printed more than {limit}. Look for a loop that never ends.', {
          limit: bytes(RUN_LIMITS.outputBytes),
        }),
      );
  }
}
