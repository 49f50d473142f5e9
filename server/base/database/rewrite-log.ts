// The layout of the write-ahead log is in section 4 of https://www.sqlite.org/fileformat2.html.

import { closeSync, fdatasyncSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { openSqlite } from './sqlite.ts';

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const LITTLE_ENDIAN_MAGIC = 0x377f0682;

/** The system has dropped a part of the log that SQLite takes for written. */
export class LogDamaged extends Error {}

/** SQLite's running checksum, by which each frame vouches for all that comes before it. */
class Checksum {
  private first = 0;
  private second = 0;

  constructor(private readonly isLittleEndian: boolean) {}

  add(bytes: Buffer): this {
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at += 8) {
      this.first = (this.first + words.getUint32(at, this.isLittleEndian) + this.second) >>> 0;
      this.second = (this.second + words.getUint32(at + 4, this.isLittleEndian) + this.first) >>> 0;
    }
    return this;
  }

  /** Both kinds of header end with the checksum. */
  verify(header: Buffer): void {
    const [first, second] = [8, 4].map((fromEnd) => header.readUInt32BE(header.length - fromEnd));
    if (first !== this.first || second !== this.second) throw new LogDamaged("The database's log has lost a commit.");
  }
}

/** Returns how many bytes it wrote. */
function rewriteFrames(file: number, frames: number, pageBytes: number): number {
  let position = 0;
  const read = (bytes: number): Buffer => {
    const buffer = Buffer.alloc(bytes);
    position += readSync(file, buffer, 0, bytes, position);
    return buffer;
  };
  const header = read(HEADER_BYTES);
  const checksum = new Checksum(header.readUInt32BE(0) === LITTLE_ENDIAN_MAGIC);
  checksum.add(header.subarray(0, HEADER_BYTES - 8)).verify(header);
  writeFileSync(file, header);
  for (let done = 0; done < frames; done++) {
    const frame = read(FRAME_HEADER_BYTES + pageBytes);
    checksum.add(frame.subarray(0, 8)).add(frame.subarray(FRAME_HEADER_BYTES));
    checksum.verify(frame.subarray(0, FRAME_HEADER_BYTES));
    writeFileSync(file, frame);
  }
  return position;
}

/**
 * Writes every commit in the log again, and syncs it. After a failed sync Linux takes the unwritten pages for written,
 * so a second sync succeeds and writes nothing. A checkpoint is no remedy: a reader holds it up, and a power cut during
 * it would replay half a log over a newer database.
 */
export function rewriteLog(connection: Sqlite.Database): void {
  const file = openSync(`${connection.name}-wal`, 'r+');
  let lock: Sqlite.Database | undefined;
  try {
    lock = openSqlite(connection.name);
    lock.exec('BEGIN IMMEDIATE');
    const [{ log: frames }] = connection.pragma('wal_checkpoint(NOOP)') as [{ log: number }];
    if (frames < 0) throw new Error("The database's log is busy.");
    const pageBytes = connection.pragma('page_size', { simple: true }) as number;
    // A commit that was rolled back for its failed sync lies past the end, where a restart would find it.
    ftruncateSync(file, frames === 0 ? 0 : rewriteFrames(file, frames, pageBytes));
    fdatasyncSync(file);
  } finally {
    lock?.close();
    closeSync(file);
  }
}
