import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { until } from '../support/command.ts';

function blobPath({ data }, text) {
  const hash = createHash('sha256').update(text).digest('hex');
  return join(data, 'blobs', hash.slice(0, 2), hash);
}

/** Hurts an output's file between its acknowledgement and its judging, which stopping Redis keeps apart. */
async function hurtOutput(rig, traffic, hurt) {
  await rig.redis.stop();
  // Long enough to be kept as a file.
  const text = `doomed ${++traffic.serial}`.padEnd(5000);
  const { body } = await traffic.send(traffic.contestants[0], 'twice', 'a', text, ['judge-error']);
  hurt(blobPath(rig, text));
  await rig.startRedis();
  await traffic.recovers();
  assert.match((await rig.admin.get('/admin')).text, new RegExp(`Judge errors.*/submissions/${body.id}"`, 's'));
}

/** Each does its harm, and returns once every part is back. */
export const FAULTS = {
  async 'kill the server'(rig) {
    await rig.killServer();
    await rig.startServer();
  },

  'kill the worker': (rig) => rig.killWorker(),

  async 'kill Redis'(rig, traffic) {
    await rig.redis.stop();
    await traffic.flows();
    await rig.startRedis();
  },

  async 'kill everything, and start without Redis'(rig, traffic) {
    await Promise.all([rig.killWorker().then(() => rig.killServer()), rig.redis.stop()]);
    await rig.startServer();
    await traffic.flows();
    await rig.startRedis();
  },

  async 'wipe Redis'(rig) {
    const client = new Redis(rig.redis.url);
    await client.flushall();
    client.disconnect();
  },

  async 'freeze Redis'(rig, traffic) {
    await Promise.all([rig.freezeRedis(500 + traffic.random() * 6000), traffic.flows()]);
  },

  async 'cut an upload short'(rig, { contestants }) {
    const socket = connect(Number(rig.env.PORT), '127.0.0.1');
    await once(socket, 'connect');
    const head = `POST /api/v1/contests/cup/problems/twice/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${contestants[0].token}`;
    const part = '--b\r\nContent-Disposition: form-data; name="a"; filename="x"\r\n\r\n10\n\n\n\n\n\n\n\n';
    socket.write(`${head}\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 9999\r\n\r\n${part}`);
    await sleep(50);
    socket.destroy();
  },

  'lose an output': (rig, traffic) => hurtOutput(rig, traffic, (path) => rmSync(path)),

  // It is changed into the right answer, which must not earn its sender a solve.
  'corrupt an output': (rig, traffic) => hurtOutput(rig, traffic, (path) => writeFileSync(path, '10\n')),

  // The worker solves the input again, so no verdict suffers.
  async 'lose and corrupt answers'(rig, traffic) {
    traffic.paused = true;
    await until('the stream to pause', () => traffic.inFlight === 0);
    await traffic.recovers();
    rmSync(blobPath(rig, '10\n'));
    writeFileSync(blobPath(rig, '14\n'), '-1\n');
    traffic.paused = false;
    await traffic.flows(30);
  },

  async 'send a job that kills its worker every time'(_rig, traffic) {
    await traffic.send(traffic.contestants[0], 'deadly', 'a', `kill ${++traffic.serial}`, ['judge-error']);
  },

  async 'fill the disk'(rig, traffic) {
    const filler = join(rig.data, 'filler');
    const refused = traffic.refusals.get('disk-full') ?? 0;
    assert.throws(() => {
      for (let written = 0; written < 1024; written++) appendFileSync(filler, Buffer.alloc(2 ** 20));
    }, /ENOSPC/);
    await until('a clear refusal', () => traffic.refusals.get('disk-full') > refused + 5);
    rmSync(filler);
  },
};

/** A PATH without bubblewrap, so that a checker can reach its worker. */
export function pathWithoutIsolation(folder, tools = []) {
  mkdirSync(folder, { recursive: true });
  for (const tool of tools) symlinkSync(tool, join(folder, tool.split('/').at(-1)));
  return folder;
}

export function seededRandom(seed) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
