const SAVE_AS_TEXT = 'save it as plain text';
const SEND_THE_TEXT = 'send the output itself, as plain text';

/** Each is worded to follow "x.out is ". */
export const NOT_TEXT = {
  rtf: `rich text (RTF); ${SAVE_AS_TEXT}`,
  pdf: `a PDF document; ${SAVE_AS_TEXT}`,
  word: `a Word document; ${SAVE_AS_TEXT}`,
  office: `an office document (such as Word); ${SAVE_AS_TEXT}`,
  'old-office': `a Word or Excel document; ${SAVE_AS_TEXT}`,
  image: `an image; ${SEND_THE_TEXT}`,
  program: 'a compiled program, not its output; run it and send what it prints',
  archive: `an archive; unpack it and ${SEND_THE_TEXT}`,
  binary: `binary data, not text; ${SEND_THE_TEXT}`,
};

export const LOOK_ALIKE_NAMES = {
  'no-break-space': 'a no-break space',
  space: 'a typographic space',
  'line-separator': 'a Unicode line separator',
  invisible: 'an invisible character',
  'byte-order-mark': 'a byte-order mark inside the text',
  dash: 'a typographic minus or dash',
  quote: 'a curly quotation mark',
};

function lookAlike({ kind, character }: { kind: keyof typeof LOOK_ALIKE_NAMES; character: string }): string {
  const number = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const remedy = kind === 'invisible' || kind === 'byte-order-mark' ? 'remove it' : 'use the plain ASCII character';
  return `The file has ${LOOK_ALIKE_NAMES[kind]}, U+${number}; ${remedy}.`;
}

/** Why an output got its verdict. None tells anything of the answer. */
export const VERDICT_PHRASES = {
  'judge-error': () => 'The judge failed on this output. It costs you nothing, and the admins have been told.',
  'old-input': () => 'This input has changed: download it again. Your output is for the old one.',
  'own-input': () => "This is the test case's input. Send what your program printed for it.",
  'other-input': ({ test }: { test: string }) => `This is the input of ${test}. Send what your program printed.`,

  'not-text': ({ kind }: { kind: keyof typeof NOT_TEXT }) => `The file is ${NOT_TEXT[kind]}.`,
  'not-utf-8': () => 'The file is not UTF-8, so its letters cannot be read. Save it as UTF-8.',
  'read-as-windows-1252': () =>
    'The file is not UTF-8, and was read as Windows-1252. If that garbled its letters, save it as UTF-8.',
  empty: () => 'The file is empty; check that your program wrote to it and closed it.',
  blank: () => 'The file is empty but for blank space; check that your program wrote to it.',
  'nul-characters': () => 'The file has NUL characters; check for a buffer printed past its end, or mixed encodings.',
  'colour-codes': () => 'The file has terminal colour codes; print plain text.',

  'only-form': () => 'The values are right, but not their form.',
  'letter-case': () => 'The letter case differs; use capitals and small letters as the statement does.',
  spacing: () => 'The spacing differs; put spaces exactly where the statement does.',
  'blank-lines': () => 'The blank lines differ; print them only where the statement does.',
  'line-breaks': () => 'The line breaks differ; start a new line exactly where the statement does.',
  'trailing-space': () => 'The spacing at the end of a line or of the file differs, and this problem counts it.',
  'decimal-comma': () => 'A number has a decimal comma; print a decimal point, for instance by using the C locale.',
  'look-alike': lookAlike,
  'other-form': () => 'Letter case, spacing or punctuation differs; copy it exactly from the statement.',
  'exact-bytes': ({ savedWith }: { savedWith: string[] }) => {
    const found = savedWith.length > 0 ? `, and the file has ${savedWith.join(' and ')}` : '';
    return `This problem compares bytes exactly${found}; use the encoding and line ends of the sample.`;
  },
};
