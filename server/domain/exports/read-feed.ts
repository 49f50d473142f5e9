import { z } from 'zod';
import { invalid } from '../../base/refusal.ts';

const id = z.union([z.string(), z.number()]).transform(String);

const relativeTime = z
  .string()
  .regex(/^-?\d+:\d\d:\d\d(\.\d+)?$/, 'Expected a time such as 1:05:00.000')
  .transform((text) => {
    const [hours = 0, minutes = 0, seconds = 0] = text.replace('-', '').split(':').map(Number);
    return (text.startsWith('-') ? -1 : 1) * ((hours * 60 + minutes) * 60_000 + Math.floor(seconds * 1000 + 1e-6));
  });

/** The properties that ranking needs, of the event types that it needs. The rest are ignored, as the specification asks. */
const SCHEMAS = {
  contest: z.object({
    duration: relativeTime.nullish(),
    scoreboard_type: z.string().nullish(),
    // Whole minutes until the 2026-01 specification.
    penalty_time: z.union([z.number(), relativeTime.transform((ms) => ms / 60_000)]).nullish(),
    main_scoreboard_group_id: id.nullish(),
  }),
  'judgement-types': z.object({ id, solved: z.boolean().nullish(), penalty: z.boolean().nullish() }),
  problems: z.object({ id, ordinal: z.number().nullish() }),
  groups: z.object({ id, hidden: z.boolean().nullish() }),
  teams: z.object({ id, name: z.string().nullish(), hidden: z.boolean().nullish(), group_ids: z.array(id).nullish() }),
  submissions: z.object({ id, problem_id: id, team_id: id.nullish(), contest_time: relativeTime }),
  judgements: z.object({
    id,
    submission_id: id,
    judgement_type_id: id.nullish(),
    current: z.boolean().nullish(),
    score: z.number().nullish(),
    start_contest_time: relativeTime.nullish(),
  }),
};

type Type = keyof typeof SCHEMAS;

/** The latest state of every object, by type and id. */
export type Feed = { [Name in Type]: Map<string, z.output<(typeof SCHEMAS)[Name]>> };

const feedEvent = z.object({
  type: z.string(),
  id: id.nullish(),
  op: z.string().optional(),
  data: z.unknown().optional(),
});

function apply(feed: Feed, line: string): void {
  const event = feedEvent.parse(JSON.parse(line));
  const type = (event.type === 'contests' ? 'contest' : event.type) as Type;
  if (!Object.hasOwn(SCHEMAS, type)) return;
  const objects: Map<string, unknown> = feed[type];
  if (event.op === 'delete' || event.data == null) {
    // In the 2020 shape, which has `op`, the event's own id is not the object's.
    objects.delete(event.op ? z.object({ id }).parse(event.data).id : (event.id ?? ''));
    return;
  }
  if (Array.isArray(event.data)) objects.clear();
  for (const data of [event.data].flat()) {
    const object = SCHEMAS[type].parse(data);
    objects.set('id' in object ? object.id : '', object);
  }
}

export async function readFeed(lines: AsyncIterable<string> | Iterable<string>): Promise<Feed> {
  const feed = Object.fromEntries(Object.keys(SCHEMAS).map((type) => [type, new Map()])) as Feed;
  let number = 0;
  for await (const line of lines) {
    number += 1;
    try {
      if (line.trim()) apply(feed, line);
    } catch (error) {
      const [issue] = error instanceof z.ZodError ? error.issues : [];
      const cause = issue ? [...issue.path, issue.message].join(': ') : 'it is not JSON';
      throw invalid(`Line ${number} of the feed cannot be read (${cause}). A feed has one JSON event on each line.`);
    }
  }
  if (feed.contest.size + feed.teams.size === 0)
    throw invalid('The feed has no contest and no teams. Give a Contest API event feed.');
  return feed;
}
