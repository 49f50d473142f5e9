// Finds the picture that a checker or a visualiser has left.

import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from '../../common/programs/program.ts';
import { readHead } from '../../common/text/read-start.ts';

export const MAX_PICTURE_BYTES = 4 * 2 ** 20;

const NAMES = ['teamimage', 'judgeimage'].flatMap((stem) =>
  ['svg', 'png', 'jpg', 'jpeg'].map((type) => `${stem}.${type}`),
);

export interface Drawn {
  name: string;
  bytes: Buffer;
}

/** A program may have left links or pipes, which are passed over. */
export function plainFilesIn(folder: string): string[] {
  const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const entries = isFolder ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

async function contentOf(folder: string, name: string | undefined): Promise<Buffer | null> {
  const bytes = name && (await readHead(join(folder, name), MAX_PICTURE_BYTES + 1));
  return bytes && bytes.length > 0 && bytes.length <= MAX_PICTURE_BYTES ? bytes : null;
}

export async function pictureIn(feedback: string): Promise<Drawn | null> {
  const present = plainFilesIn(feedback);
  const name = NAMES.find((one) => present.includes(one));
  const bytes = await contentOf(feedback, name);
  return name && bytes ? { name, bytes } : null;
}

/** Inside a page an SVG needs no namespace, but as a file of its own it does. */
function svgIn(page: string): string | null {
  const [start, end] = [page.search(/<svg[\s>]/), page.lastIndexOf('</svg>')];
  if (start === -1 || end < start) return null;
  const svg = page.slice(start, end + '</svg>'.length);
  const hasNamespace = /\sxmlns\s*=/.test(svg.slice(0, svg.indexOf('>')));
  return hasNamespace ? svg : svg.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
}

/** What a checker that prints a score has drawn: an SVG in its working folder, bare or in vis.html. */
export async function svgLeftBy({ path, files }: Program, folder: string): Promise<Drawn | null> {
  const drawn = plainFilesIn(folder)
    .filter((name) => !Object.hasOwn(files, `${path}/${name}`))
    .sort();
  const name = drawn.find((one) => one.endsWith('.svg')) ?? drawn.find((one) => one === 'vis.html');
  const svg = svgIn(`${(await contentOf(folder, name)) ?? ''}`);
  return svg ? { name: 'teamimage.svg', bytes: Buffer.from(svg) } : null;
}
