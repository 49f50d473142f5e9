// A static host sends none of our headers, and goes by a file's extension or guesses from its content. So whatever
// setters and contestants wrote is archived under an extension that a browser never runs.

import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { streamOf } from '../../../common/text/file-data.ts';
import { readHead } from '../../../common/text/read-start.ts';
import type { App } from '../../base/app.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import type { StreamedFile } from '../../base/storage/zip-stored.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import { PICTURE_SIGNATURES } from '../../base/uploads/picture.ts';
import type { Statement } from '../../domain/problems/model.ts';
import { fileAddress } from '../../domain/problems/shown-statement.ts';

/** Formats that are of no use as text, by how their files begin. */
const SIGNATURES = Object.entries({
  ...PICTURE_SIGNATURES,
  pdf: /^%PDF-/,
  zip: /^PK/,
});
/** How much of an SVG's beginning is searched for its size. */
const HEAD_BYTES = 64 * 1024;
const LENGTH = /^[\d.e+]{1,30}(px|pt|pc|mm|cm|in|em|ex|%)?$/;

export const textPath = (hash: string): string => `files/${hash}.txt`;

/** Reads the content once for its hash. `open` must give the same bytes each time. */
export async function streamedFile(open: StreamedFile['open']): Promise<StreamedFile> {
  const digest = createHash('sha256');
  let size = 0;
  for await (const chunk of await open()) {
    digest.update(chunk);
    size += chunk.length;
  }
  return { hash: digest.digest('hex'), size, open };
}

/** The attributes that give another SVG this one's size and shape. */
function sizeAttributes(head: string): string {
  const root = /<(?:\w{1,30}:)?svg\s([^<>]*)>/.exec(head.replace(/<!--.*?(-->|$)/gs, ''))?.[1] ?? '';
  const attribute = (name: string): string =>
    new RegExp(`(?:^|\\s)${name}\\s*=\\s*["']([^"']{0,200})`).exec(root)?.[1]?.trim() ?? '';
  const [, , width = 0, height = 0] = attribute('viewBox')
    .split(/[\s,]+/)
    .map(Number);
  const lengths = ['width', 'height'].filter((name) => LENGTH.test(attribute(name)));
  const shape = width > 0 && height > 0 ? ` viewBox="0 0 ${width} ${height}"` : '';
  return lengths.map((name) => ` ${name}="${attribute(name)}"`).join('') + shape;
}

/** An SVG of ours that holds the setter's as an image, in which a browser runs no script and fetches nothing. */
async function* framedSvg(content: Readable, size: string): AsyncIterable<Buffer> {
  yield Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg"${size}>`);
  yield Buffer.from('<image width="100%" height="100%" href="data:image/svg+xml;base64,');
  for await (const text of content.setEncoding('base64')) yield Buffer.from(text);
  yield Buffer.from('"/></svg>\n');
}

interface ArchivedFile {
  /** The file as it is. */
  path: string;
  /** What an `img` can show. */
  figure: string;
}

export async function addFile(app: App, entries: ZipEntries, name: string, blob: BlobRef): Promise<ArchivedFile> {
  const data = await dataOf(app, blob.hash);
  const head = (await readHead(data, HEAD_BYTES)).toString('latin1');
  const [extension] = SIGNATURES.find(([, signature]) => signature.test(head)) ?? [];
  const path = extension ? `files/${blob.hash}.${extension}` : textPath(blob.hash);
  entries.set(path, blob);
  if (extension || !/\.svg$/i.test(name)) return { path, figure: path };
  const size = sizeAttributes(head);
  const framed = await streamedFile(async () => Readable.from(framedSvg(streamOf(data), size)));
  const figure = `files/${framed.hash}.svg`;
  entries.set(figure, framed);
  return { path, figure };
}

/** Adds a statement's files and its editorial's. Returns a function that points HTML which was rendered with `base` at them. */
export async function addStatementFiles(
  app: App,
  entries: ZipEntries,
  { files, attachments, editorial }: Statement,
  base: string,
): Promise<(html: string) => string> {
  const byAddress = new Map<string, ArchivedFile>();
  for (const [name, blob] of Object.entries({ ...attachments, ...files }))
    byAddress.set(fileAddress(base, name), await addFile(app, entries, name, blob));
  for (const [name, blob] of Object.entries(editorial?.files ?? {}))
    byAddress.set(fileAddress(`${base}/editorial`, name), await addFile(app, entries, name, blob));
  return (html) =>
    html.replace(/ (src|href|data)="([^"<>#]*)[^"<>]*"( download)?/g, (whole, attribute, address: string, isSaved) => {
      const file = byAddress.get(address.replaceAll('&#39;', "'"));
      if (!file) return whole;
      if (attribute !== 'href') return ` ${attribute}="${file.figure}"`;
      if (!isSaved && !file.figure.endsWith('.txt')) return ` href="${file.figure}"`;
      const name = decodeURIComponent(address.slice(address.lastIndexOf('/') + 1));
      return ` href="${file.path}" download="${name.replace(/["<>]/g, '_')}"`;
    });
}
