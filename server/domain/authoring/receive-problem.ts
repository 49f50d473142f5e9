import type { App } from '../../base/app.ts';
import { blankOr, parse, slug } from '../../base/fields.ts';
import { slugUnlessRepeated } from '../../base/slugs.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import { classificationFields, classify } from '../problems/classification.ts';
import { emptyRules } from '../problems/model.ts';
import { findProblem, type Problem, problemNamed, statementOf } from '../problems/problems.ts';
import { puzzleTestCase } from '../problems/puzzles.ts';
import { type DraftMode, rulesInDraft } from '../rejudging/drafts.ts';
import { createProblem } from './create-problem.ts';
import { proposeRules } from './propose.ts';
import { readPuzzle, readRulesForm } from './rules-form.ts';
import {
  emptyStatement,
  FORM_FILE_LIMITS,
  readStatementForm,
  readTitles,
  receiveWithAttachments,
} from './statement-form.ts';

const naming = classificationFields.extend({ slug: blankOr(slug) });

const slugFor = (app: App, title: string): string =>
  slugUnlessRepeated(title, 'problem', (made) => findProblem(app, made));

export function receiveNewProblem(app: App, owner: User, upload: Upload): Promise<Problem> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await receiveWithAttachments(app, upload, staging);
    const { title, statement } = await readStatementForm(app, owner, emptyStatement, sent, staging);
    const { rules = emptyRules, notes = [] } = (await readRulesForm(app, owner, emptyRules, sent, staging)) ?? {};
    const content = { title, statement, rules, example: false, origin: { metadata: {}, notes }, testCases: [] };
    const { slug, level, topics } = parse(naming, sent.fields);
    upload.confirmSender();
    return createProblem(app, slug ?? slugFor(app, title), { ...content, level: level ?? undefined, topics }, owner);
  });
}

export function receiveNewPuzzle(app: App, owner: User, upload: Upload): Promise<Problem> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await receiveWithAttachments(app, upload, staging);
    const rules = { ...emptyRules, puzzle: readPuzzle(sent.fields.answers ?? '') };
    const { title, statement } = await readStatementForm(app, owner, emptyStatement, sent, staging);
    const testCases = [puzzleTestCase(await staging.keep(await staging.add('input', [])))];
    const content = { title, statement, rules, example: false, origin: { metadata: {}, notes: [] }, testCases };
    upload.confirmSender();
    return createProblem(app, parse(naming, sent.fields).slug ?? slugFor(app, title), content, owner);
  });
}

export function receiveStatement(app: App, author: User, slug: string, upload: Upload): Promise<void> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await receiveWithAttachments(app, upload, staging);
    const problem = problemNamed(app, slug);
    const { title, statement } = await readStatementForm(app, author, statementOf(app, problem), sent, staging);
    // These have forms of their own, which may have been saved while this one's files were stored.
    const { hints, editorial, starters } = statementOf(app, problemNamed(app, slug));
    const titles = readTitles(problem, title, statement, sent);
    const classification = parse(classificationFields, sent.fields);
    upload.confirmSender();
    app.db.transaction(() => {
      app.db.run(
        'UPDATE problems SET title = ?, titles = ?, statement = ?, statement_version = statement_version + 1 WHERE id = ?',
        title,
        JSON.stringify(titles),
        JSON.stringify({ ...statement, hints, editorial, starters }),
        problem.id,
      );
      classify(app, problem, classification);
    });
  });
}

/** Puts the new rules into the problem's draft. `notes` name the files that may have been misread. */
export function receiveRules(
  app: App,
  sender: User,
  slug: string,
  mode: DraftMode,
  upload: Upload,
): Promise<{ changed: boolean; notes: string[] }> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, FORM_FILE_LIMITS);
    const { id } = problemNamed(app, slug);
    const change = await readRulesForm(app, sender, rulesInDraft(app, id), sent, staging);
    upload.confirmSender();
    if (change) proposeRules(app, id, mode, change.rules);
    return { changed: change !== null, notes: change?.notes ?? [] };
  });
}
