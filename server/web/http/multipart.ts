import { on } from 'node:events';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import busboy, { type Busboy, type FileInfo } from 'busboy';
import type { Request, Response } from 'express';
import * as said from '../../../common/words/quantities.ts';
import { say } from '../../../common/words/say.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';
import { Allowance, type SizeLimits, type Staging } from '../../base/uploads/staging.ts';
import type { ReceivedFile, Upload } from '../../base/uploads/upload.ts';

/** Typed text is held in memory, unlike a file. */
const TYPED_BYTES = 4 * 2 ** 20;
const MAX_FIELDS = 100;
const MAX_FILES_WAITING = 16;
const PART_OVERHEAD_BYTES = 1024;

export type OnReceived = (files: ReceivedFile[]) => Promise<void>;

/** Stored on the response: a WeakMap would carry every upload's garbage into V8's old generation. */
const stateOf = ({ res }: Request): { sentFiles?: { field: string; name: string }[]; onReceived?: OnReceived } =>
  (res as Response).locals;

/** What a request has sent so far, since a browser empties the file fields of a form that is shown again. */
export function filesSentWith(request: Request): { field: string; name: string }[] {
  return stateOf(request).sentFiles ?? [];
}

/** `callback` runs once the files have arrived, before the route gets them. */
export function onceReceived(request: Request, callback: OnReceived): void {
  stateOf(request).onReceived = callback;
}

/** Gives the request's upload its `confirmSender`. */
export function confirmSenderBy(request: Request, confirm: () => void): void {
  (request.res as Response).locals.confirmSender = confirm;
}

export function uploadOf(request: Request): Upload {
  const confirmSender: () => void = (request.res as Response).locals.confirmSender;
  return {
    confirmSender,
    declaredBytes: Number(request.headers['content-length'] ?? 0),
    async receive(staging, limits, onLastByte = () => {}) {
      request.once('end', onLastByte);
      try {
        const files = await receiveFiles(request, staging, limits);
        confirmSender();
        await stateOf(request).onReceived?.(files);
        return { files, fields: request.body, client: request.res as Response };
      } finally {
        request.off('end', onLastByte);
      }
    },
  };
}

/** Streams a form's files to disk, and leaves its other fields in `request.body`. */
async function receiveFiles(request: Request, staging: Staging, limits: SizeLimits): Promise<ReceivedFile[]> {
  const largestBody = limits.totalBytes + TYPED_BYTES + limits.files * PART_OVERHEAD_BYTES;
  const overLimit = (): Refusal =>
    tooLarge(say('The upload is larger than the limit of {limit}.', { limit: said.bytes(limits.totalBytes) }));
  if (Number(request.headers['content-length']) > largestBody) throw overLimit();

  const parser = createParser(request);
  let bodyBytes = 0;
  const countBytes = (chunk: Buffer): void => {
    bodyBytes += chunk.length;
    if (bodyBytes > largestBody) parser.destroy(overLimit());
  };
  request.on('data', countBytes).once('close', () => {
    if (!request.complete) parser.destroy(new Error('cut short'));
  });
  request.body = collectFields(parser);
  // Errors reach the loop below. Without listeners of their own they would also end the process.
  parser.on('error', () => {}).on('file', (_field, stream) => stream.on('error', () => {}));
  const parts = on(parser, 'file', { close: ['close'] }) as AsyncIterable<[string, Readable, FileInfo]>;
  // Small files never fill their streams, so without this a flood of them would wait in memory.
  let waiting = 0;
  parser.on('file', () => ++waiting === MAX_FILES_WAITING && parser.cork());
  request.pipe(parser);

  const allowance = new Allowance(limits);
  const files: ReceivedFile[] = [];
  stateOf(request).sentFiles = files;
  try {
    for await (const [field, stream, { filename }] of parts) {
      if (!field) throw invalid('A file was sent in a field with no name.');
      const name = (filename ?? '').replace(/\p{Cc}/gu, '').slice(-300);
      const file = await staging.add(name || field, allowance.meter(name || field, stream));
      if (waiting-- === MAX_FILES_WAITING) parser.uncork();
      // A browser sends a nameless, empty part for a file input that was left alone.
      if (name || file.size > 0) files.push({ field, ...file });
    }
    return files;
  } catch (error) {
    // Reading on lets the sender finish writing, and so get to read the refusal.
    request.off('data', countBytes).unpipe(parser).resume();
    parser.destroy();
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error;
    throw invalid(say('The upload was cut short or malformed, so nothing was saved. Send it again.'));
  }
}

/** Reads the typed fields of a form that was refused before its first byte, so that they can be shown again. */
export async function receiveTypedOnly(request: Request): Promise<void> {
  const isSmall = Number(request.headers['content-length']) <= TYPED_BYTES;
  if (!isSmall || stateOf(request).sentFiles || !request.is('multipart/form-data')) return;
  const files: { field: string; name: string }[] = [];
  stateOf(request).sentFiles = files;
  try {
    const parser = createParser(request).on('file', (field, stream, { filename }) => {
      if (filename) files.push({ field, name: filename });
      stream.on('error', () => {}).resume();
    });
    request.body = collectFields(parser);
    await finished(request.once('close', () => request.complete || parser.destroy()).pipe(parser));
  } catch {
    // The form is already refused, so a further error does not matter.
  }
}

function createParser(request: Request): Busboy {
  try {
    if (!request.is('multipart/form-data')) throw new Error('another type');
    const limits = { fieldSize: TYPED_BYTES + 1, fields: MAX_FIELDS };
    return busboy({ headers: request.headers, limits, defParamCharset: 'utf8', preservePath: true });
  } catch {
    throw new Refusal(415, 'not-multipart', 'Send the files as multipart/form-data, as `curl -F name=@file` does.');
  }
}

function collectFields(parser: Busboy): Record<string, string> {
  const fields: Record<string, string> = Object.create(null);
  let typedBytes = 0;
  const fail = (refusal: Refusal): void => process.nextTick(() => parser.destroy(refusal));
  parser.on('field', (name: string | undefined, value: string | undefined) => {
    if (name === undefined || value === undefined)
      return fail(invalid('A text field has no name, or is not in UTF-8.'));
    typedBytes += Buffer.byteLength(value);
    // Browsers send a text area's line ends as CRLF, whatever was typed.
    if (typedBytes <= TYPED_BYTES) fields[name] = value.replaceAll('\r\n', '\n');
    else
      fail(
        tooLarge(
          say('Typed or pasted text is limited to {limit}. Send it as a file.', { limit: said.bytes(TYPED_BYTES) }),
        ).at(name),
      );
  });
  parser.on('fieldsLimit', () => fail(tooLarge(`A form is limited to ${MAX_FIELDS} fields.`)));
  return fields;
}
