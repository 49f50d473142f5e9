import type { Database } from './database.ts';

/** Each a trigger's event, such as `AFTER DELETE ON problems`, with the SQL for what the listener is to be given. */
export type Writes = (readonly [event: string, subject?: string])[];

export const everyWriteTo = (...tables: string[]): Writes =>
  tables.flatMap((table) => ['INSERT', 'UPDATE', 'DELETE'].map((change) => [`AFTER ${change} ON ${table}`] as const));

/** For a cache that triggers empty, so that no writer can forget to. They see no other process's writes. */
export class WriteWatch {
  private isWatching = false;

  constructor(
    private readonly db: Database,
    private readonly name: string,
    private readonly writes: Writes,
    private readonly listener: (subject: number | null) => void,
  ) {}

  /** Whether what has just been read may be kept. A transaction may yet roll that back, and new triggers with it. */
  mayKeep(): boolean {
    const { connection } = this.db;
    if (connection.inTransaction) return false;
    if (this.isWatching) return true;
    connection.function(this.name, (subject) => void this.listener(subject as number | null));
    for (const [index, [event, subject = 'NULL']] of this.writes.entries())
      connection.exec(`CREATE TEMP TRIGGER ${this.name}_${index} ${event} BEGIN SELECT ${this.name}(${subject}); END`);
    this.isWatching = true;
    return true;
  }
}
