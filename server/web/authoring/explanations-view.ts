// The forms of a problem's hints and editorial, in one language at a time.

import { bytes, number } from '../../../common/format.ts';
import { LANGUAGES } from '../../base/catalogues.ts';
import { FORM_FILE_LIMITS } from '../../domain/authoring/statement-form.ts';
import { explanationsOf, MAX_HINT_LENGTH, MAX_HINTS } from '../../domain/problems/explanations.ts';
import type { Explanation, Translation } from '../../domain/problems/model.ts';
import { type Problem, statementOf } from '../../domain/problems/problems.ts';
import { explanationHtml, type PlacedExplanation } from '../http/explanation-html.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { englishName } from '../http/languages.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { draftProgress, type ProblemPage, problemPage } from '../rejudging/heading-view.ts';

/** The form has room for one more hint than the problem has, and for at least this many. */
const MIN_FIELDS = 3;
const FIGURES = `SVG, PNG, JPEG, GIF or WebP, up to ${bytes(FORM_FILE_LIMITS.fileBytes)} each. They stay as closed as the text that names them.`;

interface TextForm {
  field: LabelledControl;
  /** The saved text as a reader of this language gets it. */
  saved: Buffer | null;
  removal: LabelledControl | null;
}

export interface ExplanationsView extends ProblemPage {
  written: { code: string; options: string[][] };
  hints: { note: string; texts: TextForm[]; files: LabelledControl[] };
  editorial: { text: TextForm; files: LabelledControl[]; markup: string | null };
}

const tick = (name: string, label: string, id = name): LabelledControl => ({ name, id, label, type: 'checkbox' });

function fileControls(form: string, label: string, explanations: Explanation[]): LabelledControl[] {
  const names = new Set(explanations.flatMap(({ files }) => Object.keys(files)));
  return [
    { name: `${form}-figures`, label, type: 'file', attributes: 'multiple', hint: FIGURES },
    ...[...names].map((name, index) => tick(`remove-file-${name}`, `Remove ${name}`, `remove-${form}-file-${index}`)),
  ];
}

export async function explanationsView(call: Call, problem: Problem): Promise<ExplanationsView> {
  const { app, request } = call;
  const page = problemPage(problem, draftProgress(app, problem), '/hints');
  const { hints, editorial } = explanationsOf(app, problem);
  const { language: main = 'en', translations = [] } = statementOf(app, problem);
  const editorials = editorial ? [editorial] : [];
  const used = [...hints, ...editorials].flatMap(({ versions }) => versions.map(({ language }) => language));
  const codes = [...new Set([main, ...used, ...translations.map(({ language }) => language), ...LANGUAGES.keys()])];
  const asked = codes.find((one) => one === queryText(request, 'language'));
  const code = asked ?? (used.includes(main) ? main : (used[0] ?? main));
  const versionOf = (explanation: Explanation | undefined): Translation | undefined =>
    explanation?.versions.find(({ language }) => language === code);
  const textForm = async (
    explanation: Explanation | undefined,
    path: PlacedExplanation['path'],
    field: LabelledControl,
  ): Promise<TextForm> => {
    const version = versionOf(explanation);
    const placed = explanation && { problem, explanation, base: page.home, path };
    return {
      field: { ...field, type: 'textarea', value: version?.format === 'pdf' ? '' : version?.text },
      saved: placed ? await explanationHtml(call, placed, version) : null,
      removal: placed
        ? tick(`remove-${field.name}`, `Remove ${String(field.label).toLowerCase()}, in every language`)
        : null,
    };
  };
  const texts: TextForm[] = [];
  for (let count = 1; count <= Math.min(MAX_HINTS, Math.max(MIN_FIELDS, hints.length + 1)); count++) {
    const attributes = `rows="4" maxlength="${MAX_HINT_LENGTH}" dir="auto"`;
    const field = { name: `hint-${count}`, label: `Hint ${count}`, attributes };
    texts.push(await textForm(hints[count - 1], `hints/${count}`, field));
  }
  const format = versionOf(editorial)?.format;
  const markup = format === 'latex' || format === 'html' ? format : null;
  return {
    ...page,
    title: `Hints and editorial · ${problem.title}`,
    written: {
      code,
      options: codes.map((one) => [one, `${englishName(one)}${used.includes(one) ? '' : ' (nothing yet)'}`]),
    },
    hints: {
      note: `Write them in Markdown: up to ${MAX_HINTS}, of ${number(MAX_HINT_LENGTH)} characters each. Saving gives room for another.`,
      texts,
      files: fileControls('hints', 'Figures for the hints', hints),
    },
    editorial: {
      text: await textForm(editorial, 'editorial', {
        name: 'editorial',
        label: 'The editorial',
        attributes: 'rows="16" maxlength="200000" dir="auto"',
        hint: `${markup ? '' : 'Markdown, with $maths$. Code after ```python is coloured. '}Up to 200,000 characters.`,
      }),
      files: fileControls('editorial', 'Figures, or the editorial as a PDF', editorials),
      markup,
    },
  };
}
