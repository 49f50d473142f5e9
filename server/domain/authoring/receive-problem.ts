import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, chooseSlug, parse, slug } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import { emptyRules } from '../problems/model.ts';
import {
  type Problem,
  problemNamed,
  publishProblemChange,
  refuseTakenSlug,
  statementOf,
} from '../problems/problems.ts';
import { rulesInDraft } from '../rejudging/drafts.ts';
import { createProblem } from './create-problem.ts';
import type { Source } from './propose.ts';
import { proposeRules } from './propose.ts';
import { readRulesForm } from './rules-form.ts';
import { emptyStatement, FORM_FILE_LIMITS, readStatementForm, receiveWithAttachments } from './statement-form.ts';

export const naming = z.object({ slug: blankOr(slug) });

export function receiveNewProblem(app: App, owner: User, upload: Upload): Promise<Problem> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await receiveWithAttachments(app, upload, staging);
    const { title, statement } = await readStatementForm(emptyStatement, sent, staging);
    const { rules = emptyRules, notes = [] } = (await readRulesForm(emptyRules, sent, staging)) ?? {};
    const content = { title, statement, rules, example: false, origin: { metadata: {}, notes }, testCases: [] };
    return createProblem(app, chooseSlug(parse(naming, sent.fields).slug, title), content, owner);
  });
}

/** Takes a zip in the field `package`, or a folder's files in `folder`. */
export function receivePackage(app: App, owner: User, upload: Upload): Promise<Problem> {
  const { blobs, settings } = app;
  const { packageBytes, packageFiles } = settings.limits;
  return Staging.during(blobs, async (staging) => {
    const { files, fields } = await upload.receive(staging, {
      fileBytes: packageBytes,
      totalBytes: packageBytes,
      files: packageFiles,
    });
    const zip = files.find(({ field }) => field === 'package');
    const first = zip ?? files[0];
    if (!first) throw invalid("Choose the package's zip or its folder.").at('package');
    if (zip && archiveKind(zip) !== 'zip')
      throw invalid(`${zip.name} is not a zip. Zip the problem's folder.`).at('package');
    const name = chooseSlug(parse(naming, fields).slug, first.name.replace(/\/.*|( \(\d+\))?\.(zip|kpp)$/i, ''));
    refuseTakenSlug(app, name);

    const { readPackageFiles, readPackageZip } = await import('../packages/read-package.ts');
    const content = await (zip
      ? readPackageZip(zip.path, blobs, settings.limits)
      : readPackageFiles(files, blobs, settings.limits));
    return createProblem(app, name, content, owner);
  });
}

export function receiveStatement(app: App, slug: string, upload: Upload): Promise<void> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await receiveWithAttachments(app, upload, staging);
    const problem = problemNamed(app, slug);
    const { title, statement } = await readStatementForm(statementOf(app, problem), sent, staging);
    app.db.run(
      'UPDATE problems SET title = ?, statement = ?, statement_version = statement_version + 1 WHERE id = ?',
      title,
      JSON.stringify(statement),
      problem.id,
    );
    publishProblemChange(app, problem.id);
  });
}

/** Puts the new rules into the problem's draft. `notes` name the files that may have been misread. */
export function receiveRules(
  app: App,
  slug: string,
  source: Source,
  upload: Upload,
): Promise<{ changed: boolean; notes: string[] }> {
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, FORM_FILE_LIMITS);
    const { id } = problemNamed(app, slug);
    const change = await readRulesForm(rulesInDraft(app, id), sent, staging);
    if (change) proposeRules(app, id, source, change.rules);
    return { changed: change !== null, notes: change?.notes ?? [] };
  });
}
