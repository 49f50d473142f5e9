import { listed, say, type Text } from './say.ts';

/** Why a file is not text. Each reason is worded to follow "x.out is ". */
export const NOT_TEXT = {
  rtf: say('rich text (RTF); save it as plain text'),
  pdf: say('a PDF document; save it as plain text'),
  word: say('a Word document; save it as plain text'),
  office: say('an office document (such as Word); save it as plain text'),
  'old-office': say('a Word or Excel document; save it as plain text'),
  image: say('an image; send the output itself, as plain text'),
  program: say('a compiled program, not its output; run it and send what it prints'),
  archive: say('an archive; unpack it and send the output itself, as plain text'),
  binary: say('binary data, not text; send the output itself, as plain text'),
};

export const LOOK_ALIKE_NAMES = {
  'no-break-space': say('a no-break space'),
  space: say('a typographic space'),
  'line-separator': say('a Unicode line separator'),
  invisible: say('an invisible character'),
  'byte-order-mark': say('a byte-order mark inside the text'),
  dash: say('a typographic minus or dash'),
  quote: say('a curly quotation mark'),
  digit: say('a digit other than 0 to 9'),
  'decimal-separator': say('an Arabic decimal separator'),
  variant: say('a full-width or other special form of a character'),
};

interface LookAlike {
  kind: keyof typeof LOOK_ALIKE_NAMES;
  character: string;
}

const named = ({ kind, character }: LookAlike): { character: Text; code: string } => ({
  character: LOOK_ALIKE_NAMES[kind],
  code: `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`,
});

function lookAlike(found: LookAlike): Text {
  if (found.kind === 'variant') return say('The file has {character}, {code}; use the ordinary form.', named(found));
  return found.kind === 'invisible' || found.kind === 'byte-order-mark'
    ? say('The file has {character}, {code}; remove it.', named(found))
    : say('The file has {character}, {code}; use the plain ASCII character.', named(found));
}

/** The ways in which a file may have been saved, by the English words that are stored for them. */
const WAYS_OF_SAVING = new Map(
  [
    say('a byte-order mark'),
    say('a Ctrl-Z end-of-file mark'),
    say('no final newline'),
    say('Windows line ends'),
    say('old Mac line ends'),
    ...['Windows-1252', 'UTF-16', 'UTF-32'].map((name) => say('{name} encoding', { name })),
  ].map((way) => [`${way}`, way]),
);

function exactBytes({ savedWith }: { savedWith: string[] }): Text {
  const found = listed(savedWith.map((way) => WAYS_OF_SAVING.get(way) ?? way));
  return savedWith.length > 0
    ? say(
        'This problem compares bytes exactly, and the file has {found}; use the encoding and line ends of the sample.',
        { found },
      )
    : say('This problem compares bytes exactly; use the encoding and line ends of the sample.');
}

/** Why an output got its verdict. None tells anything of the answer. */
export const VERDICT_PHRASES = {
  'judge-error': () => say('The judge failed on this output. It costs you nothing, and the admins have been told.'),
  'no-room-for-picture': () =>
    say('No picture was kept, as your pictures in this contest have reached their limit. The verdict is not affected.'),
  'checker-crashed': () => say('The checker could not read this output. Check its form against the statement.'),
  'old-input': () => say('This input has changed: download it again. Your output is for the old one.'),
  'own-input': () => say("This is the test case's input. Send what your program printed for it."),
  'other-input': ({ test }: { test: string }) =>
    say('This is the input of {test}. Send what your program printed.', { test }),

  'not-text': ({ kind }: { kind: keyof typeof NOT_TEXT }) => say('The file is {kind}.', { kind: NOT_TEXT[kind] }),
  'not-utf-8': () => say('The file is not UTF-8, so its letters cannot be read. Save it as UTF-8.'),
  'read-as-windows-1252': () =>
    say('The file is not UTF-8, and was read as Windows-1252. If that garbled its letters, save it as UTF-8.'),
  empty: () => say('The file is empty; check that your program wrote to it and closed it.'),
  blank: () => say('The file is empty but for blank space; check that your program wrote to it.'),
  'nul-characters': () =>
    say('The file has NUL characters; check for a buffer printed past its end, or mixed encodings.'),
  'colour-codes': () => say('The file has terminal colour codes; print plain text.'),

  'only-form': () => say('The values are right, but not their form.'),
  'letter-case': () => say('The letter case differs; use capitals and small letters as the statement does.'),
  spacing: () => say('The spacing differs; put spaces exactly where the statement does.'),
  'blank-lines': () => say('The blank lines differ; print them only where the statement does.'),
  'line-breaks': () => say('The line breaks differ; start a new line exactly where the statement does.'),
  'trailing-space': () => say('The spacing at the end of a line or of the file differs, and this problem counts it.'),
  'decimal-comma': () =>
    say('A number has a decimal comma; print a decimal point, for instance by using the C locale.'),
  'look-alike': lookAlike,
  'look-alike-wanted': (wanted: LookAlike) =>
    say('The file lacks {character}, {code}; copy it from the statement or the input.', named(wanted)),
  'compose-letters': () => say('A letter and its accent are two characters; write them as one (Unicode NFC).'),
  'decompose-letters': () => say('A letter and its accent are one character; write them as two (Unicode NFD).'),
  'other-form': () => say('Letter case, spacing or punctuation differs; copy it exactly from the statement.'),
  'exact-bytes': exactBytes,
};
