// Finds a checker's result among whatever else it wrote to its error output, such as notes and quoted output.
import type { Ending } from '../programs/ending.ts';

const TESTLIB_RESULT =
  /partially correct \((?<percent>\d+)\)|points (?<points>\S+)|wrong answer|wrong output format|unexpected eof|FAIL/g;
const TESTLIB_CODES: Record<string, number> = {
  'wrong answer': 1,
  'wrong output format': 2,
  FAIL: 3,
  'unexpected eof': 8,
};
const POINTS_CODE = 7;
/** What `-DTESTSYS` adds to a partial result's exit code. */
const TESTSYS_BASE = 50;

/**
 * A partial result's exit code is its percentage, which collides with the ordinary codes, so testlib's words decide.
 * The first match counts, as the message may quote the output. The words start a line, unless a note lacked its end.
 */
export function testlibResult({ code, stderr }: Ending): { percent?: string; points?: string } {
  const fitsCode = ({ 0: words, groups: { percent, points } = {} }: RegExpMatchArray): boolean =>
    percent
      ? [0, TESTSYS_BASE].some((base) => (base + Number(percent)) % 256 === code)
      : code === (points ? POINTS_CODE : TESTLIB_CODES[words]);
  const found = [...stderr.matchAll(TESTLIB_RESULT)];
  if (found[0]?.index === 0 && found[0].groups?.percent) return found[0].groups;
  const fitting = found.filter(fitsCode);
  return (fitting.find(({ index }) => index === 0 || stderr[index - 1] === '\n') ?? fitting[0])?.groups ?? {};
}

const CMS_MESSAGES = new Map([
  ['translate:success', 'Output is correct'],
  ['translate:partial', 'Output is partially correct'],
  ['translate:wrong', "Output isn't correct"],
]);

const CMS_PHRASES = new Set([
  ...[...CMS_MESSAGES].flat(),
  'Correct',
  'Partially Correct',
  'Wrong Answer',
  'Security Violation',
  'Protocol Violation',
]);

/** The verdict's line, in the words of CMS or the IOI's testlib. Lines after it may quote the output. */
export function cmsPhrase(stderr: string): string | undefined {
  const lines = stderr.split('\n').map((line) => line.trim());
  return lines.find((line) => CMS_PHRASES.has(line) || line.startsWith('Judge Failure'));
}

/** What the contestant reads of that line. */
export function cmsMessage(line: string): string {
  return line.startsWith('ADMIN_MESSAGE:') ? '' : (CMS_MESSAGES.get(line) ?? line);
}
