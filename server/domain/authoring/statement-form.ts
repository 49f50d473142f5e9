import { posix } from 'node:path';
import { z } from 'zod';
import { formatBytes } from '../../../common/format-bytes.ts';
import type { App } from '../../base/app.ts';
import { parse, requiredLine, textLine } from '../../base/fields.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { invalid, tooLarge } from '../../base/refusal.ts';
import type { SizeLimits, Staging } from '../../base/uploads/staging.ts';
import type { SentForm, Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import type { Statement } from '../problems/model.ts';
import type { Problem } from '../problems/problems.ts';
import { renderText } from '../problems/shown-statement.ts';
import { MAX_TITLE_LENGTH, type Titles, titlesWith } from '../problems/titles.ts';

/** For programs and figures. */
export const FORM_FILE_LIMITS: SizeLimits = { fileBytes: 32 * 2 ** 20, totalBytes: 128 * 2 ** 20, files: 50 };

/** Receives a form that may hold attachments too, which can be as large as a training set. */
export async function receiveWithAttachments(app: App, upload: Upload, staging: Staging): Promise<SentForm> {
  const { attachmentBytes } = app.settings.limits;
  const { fileBytes, totalBytes, files } = FORM_FILE_LIMITS;
  const sent = await upload.receive(staging, {
    fileBytes: Math.max(fileBytes, attachmentBytes),
    totalBytes: totalBytes + attachmentBytes,
    files,
  });
  for (const { field, name, size } of sent.files) {
    const limit = field === 'attachments' ? attachmentBytes : fileBytes;
    if (size > limit) throw tooLarge(`${name} is larger than the limit of ${formatBytes(limit)}.`).at(field);
  }
  return sent;
}

const MAX_STATEMENT_LENGTH = 200_000;
export const FIGURE = /\.(svg|png|jpe?g|gif|webp)$/i;

export const statementText = z.string().max(MAX_STATEMENT_LENGTH, `Use at most ${MAX_STATEMENT_LENGTH} characters.`);

const statementFields = z.object({
  title: requiredLine(MAX_TITLE_LENGTH),
  statement: statementText.default(''),
  format: z.enum(['markdown', 'latex', 'html']).default('markdown'),
});

export const emptyStatement: Statement = { format: 'markdown', text: '', files: {}, attachments: {} };

/** A quote in a field's name is sent escaped. */
export const isTicked = ({ fields }: SentForm, name: string): boolean => Boolean(fields[name.replaceAll('"', '%22')]);

/** A PDF among the files becomes the statement, unless there is text. */
export async function readStatementForm(
  app: App,
  author: User,
  before: Statement,
  sent: SentForm,
  staging: Staging,
): Promise<{ title: string; statement: Statement }> {
  const { title, statement: text, format } = parse(statementFields, sent.fields);
  // Before any file is kept, this refuses a text that is past the limits of a page.
  await renderText(app, staffAsker(author, sent.client), { ...emptyStatement, format, text }, '');
  const kept = (files: Statement['files']): Statement['files'] =>
    Object.fromEntries(Object.entries(files).filter(([name]) => !isTicked(sent, `remove-file-${name}`)));
  const files = kept(before.files);
  const attachments = kept(before.attachments);
  let pdf = before.format === 'pdf' && Object.hasOwn(files, before.text) ? before.text : null;

  for (const file of sent.files.filter(({ field }) => field === 'figures' || field === 'attachments')) {
    const name = posix
      .basename(file.name)
      .replace(/^[^A-Za-z0-9]|[^\w.-]/g, '-')
      .replace(/^-/, 'file-')
      .slice(-100);
    // The text names a figure as its file was called, so such a name cannot be changed quietly.
    if (file.field === 'figures' && name !== file.name && FIGURE.test(name)) {
      throw invalid(`Rename ${file.name} with only letters, digits, dots and hyphens, such as ${name}.`).at('figures');
    }
    const isPdf = /\.pdf$/i.test(name);
    if (file.field === 'figures' && !isPdf && !FIGURE.test(name)) {
      throw invalid(`${file.name} is not a figure. Use SVG, PNG, JPEG, GIF or WebP, or add it as an attachment.`).at(
        'figures',
      );
    }
    (file.field === 'figures' ? files : attachments)[name] = await staging.keep(file);
    if (file.field === 'figures' && isPdf) pdf = name;
  }
  const body = pdf && !text.trim() ? ({ format: 'pdf', text: pdf } as const) : { format, text };
  return { title, statement: { ...before, ...body, files, attachments } };
}

/** The languages, besides the statement's first, in which the problem has a title or a statement. */
export const otherLanguagesOf = ({ titles }: Problem, { language = 'en', translations = [] }: Statement): string[] =>
  [...new Set([...Object.keys(titles), ...translations.map((one) => one.language)])].filter(
    (code) => code !== language,
  );

/** A translated title whose field is not sent stays as it is. */
export function readTitles(problem: Problem, title: string, statement: Statement, { fields }: SentForm): Titles {
  const codes = otherLanguagesOf(problem, statement);
  const field = textLine(MAX_TITLE_LENGTH).optional();
  const typed = parse(z.object(Object.fromEntries(codes.map((code) => [`title-${code}`, field]))), fields);
  const others = codes.map((code) => [code, typed[`title-${code}`] ?? problem.titles[code] ?? '']);
  return titlesWith(title, statement.language ?? 'en', Object.fromEntries(others));
}
