import { count } from '../../../common/format.ts';
import type { OfferedProblem } from '../../domain/contests/choices.ts';
import type { ContestFields, ProblemChoice } from '../../domain/contests/contest-fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { defaultSettings } from '../../domain/contests/setting-columns.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { FORMATS, type Format } from '../../domain/formats/formats.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { classificationInWords } from '../http/problem-filter.ts';
import type { Call } from '../http/route.ts';
import { tickedProblems } from './contest-form.ts';
import { type FinderView, findProblems } from './problem-finder.ts';
import { SETTING_FIELDS, SETTING_SECTIONS, type SettingField, wallClock } from './setting-fields.ts';

interface ProblemRow {
  slug: string;
  title: string;
  about: string;
  isChosen: boolean;
  label: string;
  isUnfolded: boolean;
  weight: number;
  opens: { value: string; hint: string };
  due: { value: string; hint: string };
  verdicts: string;
  follows: string;
  hasSameInputs: boolean;
}

export interface ContestFormView {
  isNew: boolean;
  /** The format that a new contest is sent with. */
  newFormat: string | null;
  name: string;
  start: string;
  end: { value: string; hint: string };
  zone: { value: string; options: string[][]; attributes: string };
  /** The settings that matter for the contest's format. */
  unfolded: LabelledControl[];
  folded: { heading: string; controls: LabelledControl[] }[];
  chosenProblems: ProblemRow[];
  otherProblems: ProblemRow[];
  /** Whether the other problems are in view from the start. */
  isAdding: boolean;
  finder: FinderView;
}

const hasStages = ({ opensAt, dueAt, verdicts, after }: ProblemChoice): boolean =>
  Boolean(opensAt || dueAt || verdicts || after?.length);

function problemRows(
  offered: OfferedProblem[],
  fields: Partial<ContestFields>,
  format: Format | undefined,
): ProblemRow[] {
  const { problems = [], timeZone } = fields;
  const { daysApart, daysToSolve, shows } = format ?? {};
  const showsStages = shows?.includes('problems') || problems.some(hasStages);
  const opensHint = daysApart
    ? `Left empty, ${count(daysApart, 'day')} after the one before, or with the one that it follows.`
    : '';
  const dueHint = daysToSolve ? `Left empty, ${count(daysToSolve, 'day')} after it opens.` : '';
  return offered.map((problem) => {
    const { slug, title, example } = problem;
    const chosen = problems.find((one) => one.slug === slug);
    const weight = chosen?.weight ?? 1;
    return {
      slug,
      title,
      about: [classificationInWords(problem), example && !format?.suitsExamples && 'An example: its solver is public']
        .filter(Boolean)
        .join(' · '),
      isChosen: chosen !== undefined,
      label: chosen?.label ?? '',
      isUnfolded: showsStages || weight !== 1,
      weight,
      opens: { value: wallClock(chosen?.opensAt, timeZone), hint: chosen ? '' : opensHint },
      due: { value: wallClock(chosen?.dueAt, timeZone), hint: chosen ? '' : dueHint },
      verdicts: chosen?.verdicts ?? '',
      follows: chosen?.after?.join(' ') ?? '',
      hasSameInputs: Boolean(chosen?.sameInputsAs),
    };
  });
}

/** For a contest that exists, or else for a new one of the format with this name. */
export function contestFormView(
  call: Call,
  contest: Contest | null,
  formatName = contest?.format ?? null,
): ContestFormView {
  const { app } = call;
  const { offered, finder } = findProblems(call, contest);
  const format = FORMATS[formatName ?? ''];
  const shows = format?.shows ?? ['rule', 'entry', 'freeze'];
  const { submissionsPerMinute } = app.settings.limits;
  const fields: Partial<ContestFields> = contest
    ? fieldsOf(app, contest)
    : { ...defaultSettings(app), submissionsPerMinute, ...format?.settings };
  const zone = fields.timeZone ?? 'UTC';
  const zones = new Set(['UTC', zone, ...Intl.supportedValuesOf('timeZone')]);
  const needsEnd = fields.verdicts === 'after-end' || fields.counts === 'chosen';
  const controlOf = (field: SettingField): LabelledControl => ({
    ...field,
    value: field.show?.(fields) ?? fields[field.name] ?? '',
  });
  const problems = problemRows(offered, fields, format);
  const chosenProblems = problems.filter(({ isChosen }) => isChosen);
  const otherProblems = problems.filter(({ isChosen }) => !isChosen);
  const ticked = tickedProblems(call.refused?.values ?? {});
  return {
    isNew: !contest,
    newFormat: contest ? null : formatName,
    name: fields.name ?? '',
    start: wallClock(fields.start, zone),
    end: {
      value: wallClock(fields.end, zone),
      hint: needsEnd ? 'You release the results after it.' : 'Leave it empty for practice that never ends.',
    },
    zone: {
      value: zone,
      options: [...zones].map((name) => [name, name]),
      attributes: contest ? '' : 'data-use-own-zone',
    },
    unfolded: SETTING_FIELDS.filter(({ name }) => shows.includes(name)).map(controlOf),
    folded: SETTING_SECTIONS.map((section) => ({
      heading: section.heading,
      controls: section.fields.filter(({ name }) => !shows.includes(name)).map(controlOf),
    })),
    chosenProblems,
    otherProblems,
    isAdding:
      chosenProblems.length === 0 ||
      finder.wasUsed ||
      ticked.some((slug) => otherProblems.some((one) => one.slug === slug)),
    finder,
  };
}
