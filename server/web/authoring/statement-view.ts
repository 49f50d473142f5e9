// The form of a problem's statement, on its own page and on the page of a new problem.

import { bytes } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { emptyStatement, FORM_FILE_LIMITS, otherLanguagesOf } from '../../domain/authoring/statement-form.ts';
import { classificationOf } from '../../domain/problems/classification.ts';
import { emptyRules, type Statement } from '../../domain/problems/model.ts';
import { type Problem, statementOf } from '../../domain/problems/problems.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { englishName } from '../http/languages.ts';
import { LEVEL_OPTIONS } from '../http/problem-filter.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { statementHtml } from '../http/statement-html.ts';
import { draftProgress, type ProblemPage, problemPage } from '../rejudging/heading-view.ts';
import { type RulesFields, rulesFields } from './rules-view.ts';

interface StatementFields {
  /** Null for a new problem. */
  problem: Problem | null;
  text: string;
  /** The statement's markup, if it is not Markdown. Only then does the form offer a choice. */
  markup: string | null;
  hints: { text: string; figures: string; attachments: string };
  fileNames: string[];
  titleFields: LabelledControl[];
  classification: LabelledControl[];
}

export interface StatementView extends ProblemPage {
  scripts: string[];
  statement: StatementFields;
  hasTranslations: boolean;
  saved: Buffer;
}

export interface NewProblemView extends Page, RulesFields {
  statement: StatementFields;
}

function classificationControls(app: App, problem: Problem | null): LabelledControl[] {
  const { level, topics } = problem ? classificationOf(app, problem) : { level: null, topics: [] };
  const hint = 'Up to ten, with commas between, such as loops, text. Only staff see the level and the topics.';
  return [
    { name: 'level', label: 'Level (optional)', value: level, options: [['', 'None'], ...LEVEL_OPTIONS] },
    { name: 'topics', label: 'Topics (optional)', value: topics.join(', '), hint },
  ];
}

function statementFields(app: App, problem: Problem | null, statement: Statement, hasSamples = true): StatementFields {
  const { settings } = app;
  const { format, text, files, attachments } = statement;
  const markup = format === 'latex' || format === 'html' ? format : null;
  const syntax = markup ? '' : 'Markdown, with $maths$ and ![a description](figure.png). ';
  return {
    problem,
    text: format === 'pdf' ? '' : text,
    markup,
    hints: {
      text: `${syntax}${hasSamples ? 'The samples are added after it. ' : ''}Up to 200,000 characters.`,
      figures: `SVG, PNG, JPEG, GIF or WebP, up to ${bytes(FORM_FILE_LIMITS.fileBytes)} each and ${FORM_FILE_LIMITS.files} at a time. A PDF is shown if the text is empty.`,
      attachments: `Files of any kind for contestants to download, such as a training set: ${bytes(settings.limits.attachmentBytes)} at a time.`,
    },
    fileNames: Object.keys({ ...files, ...attachments }),
    titleFields: (problem ? otherLanguagesOf(problem, statement) : []).map((code) => ({
      name: `title-${code}`,
      label: `In ${englishName(code)}`,
      value: problem?.titles[code],
      attributes: 'maxlength="100" dir="auto"',
    })),
    classification: classificationControls(app, problem),
  };
}

export async function statementView(call: Call, problem: Problem): Promise<StatementView> {
  const { app } = call;
  const page = problemPage(problem, draftProgress(app, problem), '/statement');
  const statement = statementOf(app, problem);
  return {
    ...page,
    title: `Statement · ${problem.title}`,
    scripts: ['statement'],
    statement: statementFields(app, problem, statement, !problem.isPuzzle),
    hasTranslations: Boolean(statement.translations?.length),
    saved: (await statementHtml(call, problem, page.home)).html,
  };
}

export const newProblemView = (call: Call): NewProblemView => ({
  title: 'New problem',
  scripts: ['statement'],
  statement: statementFields(call.app, null, emptyStatement),
  ...rulesFields(call, emptyRules, ''),
});

export const newPuzzleView = ({ app }: Call): Page & { statement: StatementFields } => ({
  title: 'New puzzle',
  scripts: ['statement'],
  statement: statementFields(app, null, emptyStatement, false),
});
