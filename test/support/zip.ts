import { fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';

export async function zipOf(files, options = {}) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path, options);
  zip.end();
  return Buffer.concat(await zip.outputStream.toArray());
}

export async function unzipped(bytes) {
  const zip = await fromBufferPromise(bytes);
  const files = {};
  for await (const entry of zip.eachEntry()) {
    files[entry.fileName] = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
  }
  return files;
}
