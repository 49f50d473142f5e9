// The forms of a problem's hints and editorial. Each changes the texts of one language, and leaves the others alone.

import { posix } from 'node:path';
import { z } from 'zod';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { conflict, invalid, tooLarge } from '../../base/refusal.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { ReceivedFile, SentForm, Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import { isFigureOf } from '../packages/statement-layout.ts';
import {
  editorialPdfName,
  explanationsOf,
  MAX_HINT_LENGTH,
  MAX_HINTS,
  refuseLongExplanations,
  tidied,
} from '../problems/explanations.ts';
import type { Explanation, Translation } from '../problems/model.ts';
import { type Problem, problemNamed, statementOf, storeStatement } from '../problems/problems.ts';
import { renderWith } from '../problems/shown-statement.ts';
import { FIGURE, FORM_FILE_LIMITS, isTicked, statementText } from './statement-form.ts';

const MAX_LANGUAGES = 100;

const languageField = z.object({
  language: z.string().regex(/^[a-z]{2,3}([-_]\w{1,20})?$/, 'Use a language’s code, such as es or pt-BR.'),
});

const hintText = z.string().max(MAX_HINT_LENGTH, `Use at most ${MAX_HINT_LENGTH} characters.`).optional();
const editorialFields = z.object({
  editorial: statementText.default(''),
  format: z.enum(['markdown', 'latex', 'html']).default('markdown'),
});

/** A text as its form's field has it. An empty one takes that language away. */
interface Edit {
  field: string;
  before: Explanation | undefined;
  version: Translation;
}

const isPdf = ({ name }: ReceivedFile): boolean => /\.pdf$/i.test(name);

/** English comes first, as it does in a package. */
function versionsAfter({ before, version, field }: Edit): Translation[] {
  const byLanguage = new Map([...(before?.versions ?? []), version].map((one) => [one.language, one]));
  const versions = [...byLanguage.values()].filter(({ text }) => text);
  if (versions.length > MAX_LANGUAGES) throw tooLarge(`A text is limited to ${MAX_LANGUAGES} languages.`).at(field);
  const isEnglish = ({ language }: Translation): number => Number(/^en\b/.test(language));
  return versions.sort((a, b) => isEnglish(b) - isEnglish(a));
}

function figureNameOf({ name, field }: ReceivedFile): string {
  if (!FIGURE.test(name)) throw invalid(`${name} is not a figure. Use SVG, PNG, JPEG, GIF or WebP.`).at(field);
  if (!/^[A-Za-z0-9][\w.-]{0,99}$/.test(name))
    throw invalid(`Rename ${posix.basename(name)} with only letters, digits, dots and hyphens.`).at(field);
  return name;
}

/** Gives each text the files that it names. A file that no text names would be lost, and so is refused. */
function withFiles(edits: Edit[], added: Map<string, ReceivedFile>, sent: SentForm): Explanation[] {
  const stored = edits.flatMap(({ before }) => Object.entries(before?.files ?? {}));
  const files = new Map<string, BlobRef>(stored.filter(([name]) => !isTicked(sent, `remove-file-${name}`)));
  for (const [name, { hash, size }] of added) files.set(name, { hash, size });
  const explanations = edits.map(versionsAfter).map((versions) => {
    const named = [...files].filter(([name]) => versions.some((version) => isFigureOf(version, name)));
    return { versions, files: Object.fromEntries(named) };
  });
  const unnamed = [...files.keys()].find((name) => !explanations.some((one) => Object.hasOwn(one.files, name)));
  if (unnamed === undefined) return explanations.filter(({ versions }) => versions.length > 0);
  const remedy = added.has(unnamed)
    ? `Write ![a description](${unnamed}) where it belongs`
    : 'Name it again, or tick its box to remove it';
  throw invalid(`No text names ${unnamed}. ${remedy}.`).at(added.get(unnamed)?.field ?? `remove-file-${unnamed}`);
}

type Reader = (problem: Problem, sent: SentForm) => { edits: Edit[]; added: Map<string, ReceivedFile> };

function receive(
  app: App,
  author: User,
  slug: string,
  upload: Upload,
  part: 'hints' | 'editorial',
  read: Reader,
): Promise<void> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, FORM_FILE_LIMITS);
    const problem = problemNamed(app, slug);
    const { edits, added } = read(problem, sent);
    const explanations = withFiles(edits, added, sent);
    for (const { field, version } of edits.filter((edit) => edit.version.text)) {
      const { fault } = await renderWith(app, version, new Map(), staffAsker(author, sent.client));
      if (fault) throw tooLarge('This text is too large to be shown as a page. Shorten it.').at(field);
    }
    for (const file of added.values()) await staging.keep(file);
    upload.confirmSender();
    const now = problemNamed(app, slug);
    if (now.id !== problem.id || now.statementVersion !== problem.statementVersion)
      throw conflict('Nothing was saved, as the problem was changed at the same moment. Send it again.');
    const value = part === 'hints' && explanations.length > 0 ? explanations : explanations[0];
    const statement = { ...statementOf(app, problem), [part]: value };
    refuseLongExplanations(statement);
    storeStatement(app, problem, statement);
  });
}

/** Takes the fields `hint-1`, `hint-2` and so on. A hint whose field is not sent stays as it is. */
export function receiveHints(app: App, author: User, slug: string, upload: Upload): Promise<void> {
  return receive(app, author, slug, upload, 'hints', (problem, sent) => {
    const { hints } = explanationsOf(app, problem);
    const { language } = parse(languageField, sent.fields);
    const fields = Array.from({ length: MAX_HINTS }, (_, index) => `hint-${index + 1}`);
    const typed = parse(z.object(Object.fromEntries(fields.map((field) => [field, hintText]))), sent.fields);
    const edits = fields.flatMap((field, index): Edit[] => {
      if (isTicked(sent, `remove-${field}`)) return [];
      const before = hints[index];
      const text = typed[field] ?? before?.versions.find((one) => one.language === language)?.text ?? '';
      return [{ field, before, version: { language, format: 'markdown', text: tidied(text) } }];
    });
    return { edits, added: new Map(sent.files.map((file) => [figureNameOf(file), file])) };
  });
}

/** A PDF among the files becomes the editorial, if there is no text. */
export function receiveEditorial(app: App, author: User, slug: string, upload: Upload): Promise<void> {
  return receive(app, author, slug, upload, 'editorial', (problem, sent) => {
    if (isTicked(sent, 'remove-editorial')) return { edits: [], added: new Map() };
    const before = explanationsOf(app, problem).editorial;
    const { language } = parse(languageField, sent.fields);
    const { editorial, format } = parse(editorialFields, sent.fields);
    const text = tidied(editorial);
    const pdfName = editorialPdfName(language);
    const [pdf, secondPdf] = sent.files.filter(isPdf);
    if (pdf && (text || secondPdf))
      throw invalid('An editorial is a text or one PDF. Empty the text, or leave out the PDF.').at(pdf.field);
    const hadPdf = Object.hasOwn(before?.files ?? {}, pdfName) && !isTicked(sent, `remove-file-${pdfName}`);
    const body = !text && (pdf || hadPdf) ? ({ format: 'pdf', text: pdfName } as const) : { format, text };
    return {
      edits: [{ field: 'editorial', before, version: { language, ...body } }],
      added: new Map(sent.files.map((file) => [file === pdf ? pdfName : figureNameOf(file), file])),
    };
  });
}
