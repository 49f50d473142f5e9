import type { Checker, CheckerProtocol, Criteria } from './jobs.ts';
import type { MeasureName } from './table/measures.ts';

/** What a setter sees each kind of checker do. */
export const CHECKER_KINDS: Record<CheckerProtocol, string> = {
  icpc: 'It exits with 42 or 43, as the templates do (ICPC, Kattis)',
  'prints-score': 'It prints a score, given the input and the output (AtCoder, Hash Code)',
  'prints-score-with-answer': 'It prints a score, given the input, the output and the answer',
  testlib: 'It uses testlib, and quitp gives points (Codeforces, Polygon)',
  'testlib-fraction': 'It uses testlib, and quitp gives a fraction from 0 to 1',
  'testlib-percent': 'It uses testlib, and quitp gives a percentage',
  cms: 'It prints a fraction from 0 to 1 (CMS, IOI)',
  tcframe: 'It prints AC, WA, or OK with points (tcframe)',
  terry: 'It prints JSON (Terry)',
};

export const suggestionInWords = (protocol: CheckerProtocol): string =>
  `In a trial run the checker behaved as another kind: “${CHECKER_KINDS[protocol]}”. If that is right, choose it on the form, or ${protocol} in linejudge.yaml.`;

export const printsScore = ({ protocol }: Pick<Checker, 'protocol'>): boolean => protocol.startsWith('prints-score');

/** The measure by which outputs are judged as tables. A checker takes the place of a built-in one. */
export const measureOf = ({
  comparison: { measure },
  checkers,
}: Pick<Criteria, 'comparison' | 'checkers'>): MeasureName | null =>
  measure && (measure === 'own' || checkers.length === 0) ? measure : null;

/** Python's words for a missing module, and for a program that it cannot parse, which has no traceback. */
export const NEVER_BEGAN =
  /^(ModuleNotFound|Import)Error: |^ *File "[^,\n]*", line \d+\n[\s\S]*^(Syntax|Indentation|Tab)Error/m;
