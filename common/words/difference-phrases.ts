import { inLanguage, joined, say, type Text, Translatable } from './say.ts';

interface Place extends Record<string, number> {
  line: number;
  column: number;
}

export const DETAILS = {
  'not-a-number': (place: Place) =>
    say('The first difference is at line {line}, column {column}, where the value is not a number.', place),
  'out-of-tolerance': (place: Place) =>
    say('The first difference is at line {line}, column {column}, where the number is outside the tolerance.', place),
  'missing-value': (place: Place) =>
    say('The first difference is at line {line}, column {column}, where a value is missing.', place),
  'extra-value': (place: Place) =>
    say('The first difference is at line {line}, column {column}, where there is a value too many.', place),
};

/** How much two texts differ, counted in lines. */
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
}): Text {
  return detail
    ? DETAILS[detail]({ line, column })
    : say('The first difference is at line {line}, column {column}.', { line, column });
}

const capitalised = (words: Text): Translatable =>
  new Translatable((language) => [inLanguage(language, words).replace(/^\p{Ll}/u, (first) => first.toUpperCase())]);

/** How much differs, in counts alone. */
function describeExtent(alignment: Extent): Text {
  const { answerLines, outputLines, changed, extra, missing, missingAtEnd } = alignment;
  const total = changed + extra + missing;
  if (!alignment.complete)
    return say(
      'At least {total, plural, one {# line differs} other {# lines differ}}; counting stopped at a very long line.',
      { total },
    );
  if (total === missingAtEnd)
    return say('The output ends after {outputLines, number} of {answerLines, plural, one {# line} other {# lines}}.', {
      outputLines,
      answerLines,
    });
  const matching = answerLines - missing;
  const clauses = [
    changed > 0 &&
      say(
        '{changed, number} of {answerLines, plural, one {# line} other {# lines}} {changed, plural, one {differs} other {differ}}',
        { changed, answerLines },
      ),
    extra > 0 && say('{extra, plural, one {there is # extra line} other {there are # extra lines}}', { extra }),
    missing > 0 && describeMissing(alignment),
    changed === 0 &&
      matching > 0 &&
      say('{matching, plural, one {the other line matches} other {the other # lines match}}', { matching }),
  ];
  return capitalised(say('{clauses}.', { clauses: joined(clauses, '; ') }));
}

function describeMissing({ missing, missingAtStart, missingAtEnd }: Extent): Text {
  if (missing === 2 && missingAtStart === 1 && missingAtEnd === 1) return say('the first and last lines are missing');
  if (missing === missingAtStart)
    return say('{missing, plural, one {the first line is missing} other {the first # lines are missing}}', { missing });
  if (missing === missingAtEnd)
    return say('{missing, plural, one {the last line is missing} other {the last # lines are missing}}', { missing });
  return say('{missing, plural, one {# line is missing} other {# lines are missing}}', { missing });
}

/** Where and how much an output differs. Neither quotes the answer. */
export const DIFFERENCE_PHRASES = { 'first-difference': describePlace, extent: describeExtent };
