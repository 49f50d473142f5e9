export const DETAILS = {
  'not-a-number': ', where the value is not a number',
  'out-of-tolerance': ', where the number is outside the tolerance',
  'missing-value': ', where a value is missing',
  'extra-value': ', where there is a value too many',
};

/** In lines. */
interface Extent
  extends Record<
    'answerLines' | 'outputLines' | 'changed' | 'extra' | 'missing' | 'missingAtStart' | 'missingAtEnd',
    number
  > {
  complete: boolean;
}

function describePlace({
  line,
  column,
  detail,
}: {
  line: number;
  column: number;
  detail?: keyof typeof DETAILS;
}): string {
  return `The first difference is at line ${line}, column ${column}${detail ? DETAILS[detail] : ''}.`;
}

/** How much differs, in counts alone. */
function describeExtent(alignment: Extent): string {
  const { answerLines, outputLines, changed, extra, missing, missingAtEnd } = alignment;
  const total = changed + extra + missing;
  if (!alignment.complete) {
    return `At least ${lines(total)} ${differ(total)}; counting stopped at a very long line.`;
  }
  if (total === missingAtEnd) return `The output ends after ${outputLines} of ${lines(answerLines)}.`;
  const parts: string[] = [];
  if (changed > 0) parts.push(`${changed} of ${lines(answerLines)} ${differ(changed)}`);
  if (extra > 0) parts.push(extra === 1 ? 'there is 1 extra line' : `there are ${extra} extra lines`);
  if (missing > 0) parts.push(describeMissing(alignment));
  const matching = answerLines - missing;
  if (changed === 0 && matching > 0) {
    parts.push(matching === 1 ? 'the other line matches' : `the other ${matching} lines match`);
  }
  return `${parts.join('; ').replace(/^t/, 'T')}.`;
}

function describeMissing({ missing, missingAtStart, missingAtEnd }: Extent): string {
  if (missing === 2 && missingAtStart === 1 && missingAtEnd === 1) return 'the first and last lines are missing';
  const areMissing = missing === 1 ? 'line is missing' : `${missing} lines are missing`;
  if (missing === missingAtStart) return `the first ${areMissing}`;
  if (missing === missingAtEnd) return `the last ${areMissing}`;
  return missing === 1 ? `1 ${areMissing}` : areMissing;
}

function lines(count: number): string {
  return count === 1 ? '1 line' : `${count} lines`;
}

function differ(count: number): string {
  return count === 1 ? 'differs' : 'differ';
}

/** Where and how much an output differs. Neither quotes the answer. */
export const DIFFERENCE_PHRASES = { 'first-difference': describePlace, extent: describeExtent };
