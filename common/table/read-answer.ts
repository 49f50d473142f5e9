// An answer under a measure: which columns an output must have, and how they are measured.

import { MAX_COLUMNS } from './answer-head.ts';
import { type AnswerRows, MAX_CELLS, readAnswerRows, rowsFor, type Target, USAGES } from './answer-rows.ts';
import { average, type Column, classLogLoss, type Formula } from './formulas.ts';
import { type BuiltInMeasure, type CellKind, MEASURES, type MeasureName } from './measures.ts';
import { TableFault } from './read-rows.ts';

/** How the columns make one value. Under `classes`, an output has a column for each class, with its chance. */
export type Combination = 'one' | 'mean' | 'whole-rows' | 'classes' | 'own';

export interface Answer extends AnswerRows {
  /** The headers of an output's columns of values, and what their cells hold. */
  wanted: { headers: string[]; kind: CellKind };
  combination: Combination;
  /** Null where a setter's program measures. */
  measure: ((truth: Column[], predicted: Column[]) => number) | null;
}

const meanOver =
  (formula: Formula): Answer['measure'] =>
  (truth, predicted) =>
    average(truth.map((column, index) => formula(column, predicted[index] as Column)));

const wholeRows: Answer['measure'] = (truth, predicted) =>
  average(
    (truth[0] as Column).map((_, row) =>
      Number(truth.every((column, index) => column[row] === predicted[index]?.[row])),
    ),
  );

const headersOf = ({ targets }: AnswerRows): string[] => targets.map(({ header }) => header);

/** Null if a cell does not fit the kind. */
const readIfFitting = (path: string, kind: CellKind): Promise<AnswerRows | null> =>
  readAnswerRows(path, kind).catch((error: unknown) =>
    error instanceof TableFault && error.phrase.code === 'bad-cell' ? null : Promise.reject(error),
  );

function byColumns(rows: AnswerRows, name: BuiltInMeasure): Answer {
  const { prediction: kind, of, needsVariety, name: shown } = MEASURES[name];
  for (const { values } of needsVariety ? rows.targets : [])
    for (const usage of ['public', 'private'] as const) {
      const part = rowsFor(usage, rows.usages, values);
      if (part.length > 0 && part.every((value) => value === part[0]))
        throw new TableFault(name === 'auc' ? { code: 'one-class' } : { code: 'one-value', measure: shown });
    }
  const combination = rows.targets.length === 1 ? 'one' : name === 'accuracy' ? 'whole-rows' : 'mean';
  const measure = combination === 'whole-rows' ? wholeRows : meanOver(of);
  return { ...rows, wanted: { headers: headersOf(rows), kind }, combination, measure };
}

/** `classes` has each row's place in `names`. They are sorted, as their order in the answer would tell of its rows. */
function byClasses(rows: AnswerRows, names: string[], classes: Column): Answer {
  const most = Math.min(MAX_COLUMNS, Math.floor(MAX_CELLS / classes.length));
  if (names.length > most) throw new TableFault({ code: 'many-columns', most });
  if (names.length < 2) throw new TableFault({ code: 'one-value', measure: MEASURES['log-loss'].name });
  const measured = new Set(classes.filter((_, row) => USAGES[rows.usages[row] as number] !== 'ignored'));
  const isAskedFor = (_name: string, place: number): boolean => rows.targets.length > 1 || measured.has(place);
  const headers = names.filter(isAskedFor).sort(new Intl.Collator('en', { numeric: true }).compare);
  const places = names.map((name) => headers.indexOf(name));
  const target = {
    ...(rows.targets[0] as Target),
    values: classes.map((one) => places[one] as number),
    names: headers,
  };
  return {
    ...rows,
    targets: [target],
    combination: 'classes',
    wanted: { headers, kind: 'probability' },
    measure: ([truth], chances) => classLogLoss(truth as Column, chances),
  };
}

/** The classes are the labels of one column, or several columns of which each row has a 1 in just one. */
async function forLogLoss(path: string): Promise<Answer> {
  const binary = await readIfFitting(path, 'binary');
  if (!binary) {
    const rows = await readAnswerRows(path, 'label');
    const [{ classes, values }, another] = rows.targets as [Target, Target?];
    if (classes && classes.type !== 'number' && !another) return byClasses(rows, classes.names, values);
    return byColumns(await readAnswerRows(path, 'binary'), 'log-loss');
  }
  const columns = binary.targets.map(({ values }) => values);
  const classes = (columns[0] as Column).map((_, row) => {
    const first = columns.findIndex((column) => column[row]);
    return first === columns.findLastIndex((column) => column[row]) ? first : -1;
  });
  return columns.length > 1 && !classes.includes(-1)
    ? byClasses(binary, headersOf(binary), classes)
    : byColumns(binary, 'log-loss');
}

async function underMeasure(path: string, name: MeasureName): Promise<Answer> {
  if (name === 'log-loss') return forLogLoss(path);
  if (name === 'own') {
    const read = await readIfFitting(path, 'number');
    const numbers = read?.targets.some(({ hasCodes }) => hasCodes) ? null : read;
    const rows = numbers ?? (await readAnswerRows(path, 'text'));
    const wanted = { headers: headersOf(rows), kind: numbers ? 'number' : 'text' } as const;
    return { ...rows, wanted, combination: 'own', measure: null };
  }
  const rows = await readAnswerRows(path, MEASURES[name].truth);
  // Over several columns, scikit-learn takes each as a class that a row has or lacks.
  if (name === 'f1-macro' && rows.targets.length > 1) return byColumns(await readAnswerRows(path, 'binary'), 'f1');
  return byColumns(rows, name);
}

/** Throws a `TableFault` for an answer that nothing can be measured against. */
export async function readAnswer(path: string, measure: MeasureName): Promise<Answer> {
  const answer = await underMeasure(path, measure);
  if (!answer.usages.includes(USAGES.indexOf('public'))) throw new TableFault({ code: 'no-public-rows' });
  return answer;
}
