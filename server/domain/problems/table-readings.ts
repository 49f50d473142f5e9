import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { measureOf } from '../../../common/checker-kinds.ts';
import type { CheckedTable } from '../../../common/jobs.ts';
import type { TableReading } from '../../../common/table/reading.ts';
import type { App } from '../../base/app.ts';
import { criteriaFor, type ProblemRules, type TestCaseContent } from './model.ts';

export function keepTableReading({ db }: App, table: CheckedTable | null): void {
  if (!table) return;
  const { answer, input, measure, reading } = table;
  const sql = 'INSERT OR REPLACE INTO table_readings (answer, input, measure, reading) VALUES (?, ?, ?, ?)';
  db.run(sql, answer, input, measure, JSON.stringify(reading));
}

/** How a worker read this answer as a table. Null if it has not, or if outputs are not measured as tables. */
export function tableReading(
  { db }: App,
  rules: ProblemRules,
  { input, settings }: TestCaseContent,
  answer: BlobRef | null,
): TableReading | null {
  const measure = measureOf(criteriaFor(rules, settings));
  if (!answer || !input || !measure) return null;
  const sql = 'SELECT reading FROM table_readings WHERE answer = ? AND input = ? AND measure = ?';
  const row = db.get<{ reading: string }>(sql, answer.hash, input.hash, measure);
  return row ? JSON.parse(row.reading) : null;
}
