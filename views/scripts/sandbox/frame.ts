// The script of the sandboxed frame. A worker that it starts has the frame's policy: no origin, cookies or network.

import type { RuntimeBlobs } from './protocol.ts';

function start({ data, ports, source }: MessageEvent<{ script: string; files: RuntimeBlobs }>): void {
  const [toWorker, toFrame] = ports;
  if (source !== parent || !toWorker || !toFrame) return;
  // The page asks now and then, to learn whether a program has used up the memory of this frame's process.
  toFrame.onmessage = () => toFrame.postMessage(null);
  try {
    const worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' })));
    worker.onerror = ({ message }) => toFrame.postMessage(message ?? '');
    worker.postMessage(data.files, [toWorker]);
  } catch (error) {
    toFrame.postMessage(`${error}`);
  }
}

addEventListener('message', start);
