// A problem's level and topics, by which staff find it. They decide no verdict, and so are no part of a revision.
import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, requiredLine, wholeNumber } from '../../base/fields.ts';
import { folded } from '../../base/plain-text.ts';

/** What each level is about, from level 1 on. */
export const LEVELS = ['First steps', 'Loops and text', 'Lists, dictionaries and sorting', 'Algorithms'];

const MAX_TOPICS = 10;
const MAX_TOPIC_LENGTH = 40;
const MAX_TOPICS_OFFERED = 200;

export interface Classification {
  level: number | null;
  topics: string[];
}

export const level = wholeNumber(1, LEVELS.length);

const COMMA = /[,،、，]/;
const topic = requiredLine(MAX_TOPIC_LENGTH).transform((given) => given.normalize().toLowerCase().replace(/\s+/g, ' '));

/** A list, or one line with commas. Topics are stored in lower case, so that "Loops" and "loops" are one. */
export const topics = z
  .union([z.array(z.string()), z.string()], 'Write a list of topics, such as [loops, text].')
  .transform((given) =>
    [given]
      .flat()
      .flatMap((line) => line.split(COMMA))
      .filter((one) => one.trim()),
  )
  .pipe(z.array(topic).max(MAX_TOPICS, `Use at most ${MAX_TOPICS} topics.`))
  .transform((all) => [...new Set(all)]);

/** A field that is left out stays as it is. A form sends an empty level for none. */
export const classificationFields = z.object({
  level: z.preprocess((given) => (given === '' ? null : given), level.nullable()).optional(),
  topics: topics.optional(),
});

export const CLASSIFICATION_COLUMNS = 'problems.level, problems.topics AS "topics [json]"';

export const classificationOf = ({ db }: App, { id }: { id: number }): Classification =>
  db.get<Classification>(`SELECT ${CLASSIFICATION_COLUMNS} FROM problems WHERE id = ?`, id) as Classification;

export function classify(app: App, problem: { id: number }, change: z.output<typeof classificationFields>): void {
  const before = classificationOf(app, problem);
  const { level = before.level, topics = before.topics } = change;
  app.db.run('UPDATE problems SET level = ?, topics = ? WHERE id = ?', level, JSON.stringify(topics), problem.id);
}

const searchText = z.string().trim().max(200, 'Use at most 200 characters.');

export const problemFilter = z.object({
  search: blankOr(searchText).describe('Part of the title, the short name or a topic.'),
  level: blankOr(level),
  topic: blankOr(searchText),
});

export type ProblemFilter = Partial<z.output<typeof problemFilter>>;

/** The SQL condition of a filter, whose named parameters `filterParameters` gives. */
export const MATCHES_FILTER = `(@level IS NULL OR problems.level = @level)
  AND (@topic IS NULL OR EXISTS (SELECT 1 FROM json_each(problems.topics) WHERE value = @topic))
  AND (@search = '' OR instr(folded(problems.title || ' ' || problems.slug || ' ' || problems.topics), @search))`;

export const filterParameters = ({ search, level, topic }: ProblemFilter): Record<string, string | number | null> => ({
  search: folded(search ?? ''),
  level: level ?? null,
  topic: topic?.normalize().toLowerCase() ?? null,
});

/** The commonest topics of the problems that meet `condition`, which is SQL of ours, in alphabetical order. */
export function topicsWhere({ db }: App, condition: string, parameters: Record<string, number>): string[] {
  const sql = `SELECT value FROM problems, json_each(problems.topics) WHERE ${condition}
    GROUP BY value ORDER BY count(*) DESC LIMIT ${MAX_TOPICS_OFFERED}`;
  return db.column<string>(sql, parameters).sort();
}
