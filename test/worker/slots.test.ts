import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Slots, Turns } from '../../worker/slots.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

/** A job's first letter is its party, and its first two are its workload. */
async function laneOf(size, names) {
  const slots = new Slots(size);
  const jobs = {};
  const running = new Set();
  const settle = () => new Promise(setImmediate).then(() => [...running].sort().join(' '));
  const lane = {
    jobs,
    ask(more) {
      for (const name of more.split(' ')) {
        const stop = new AbortController();
        jobs[name] ??= {
          stop,
          turns: new Turns(slots, { party: name[0], workload: name.slice(0, 2) }, stop.signal),
        };
        running.delete(name);
        jobs[name].turns.take().then(
          () => running.add(name),
          () => {},
        );
      }
      return settle();
    },
    end(name) {
      running.delete(name);
      jobs[name].turns.end();
      return settle();
    },
  };
  return Object.assign(lane, { first: await lane.ask(names) });
}

test('a lone workload gets all of the slots, and another party starts at once', async () => {
  const lane = await laneOf(2, 'ax1 ax2 ax3');
  expect(lane.first).toBe('ax1 ax2');
  expect(await lane.ask('bx1')).toBe('ax1 ax2 bx1');
});

test('a party with many workloads leaves a spare slot', async () => {
  const lane = await laneOf(2, 'au1 av1 aw1 ax1 ay1');
  expect(lane.first).toBe('au1 av1 aw1');
  expect(await lane.ask('bx1')).toBe('au1 av1 aw1 bx1');
});

test('a job keeps its slot for one turn, and then makes way', async () => {
  const lane = await laneOf(1, 'ax1 bx1 cx1 dx1');
  expect(await lane.ask('ax1')).toBe('ax1 bx1 cx1');
  vi.advanceTimersByTime(3000);
  expect(await lane.ask('ax1')).toBe('bx1 cx1 dx1');
  expect(await lane.end('bx1')).toBe('ax1 cx1 dx1');
});

test('a workload that has proved slow leaves the spare slots free, and still gets its turn', async () => {
  const lane = await laneOf(1, 'ax1 bx1 cx1 dx1');
  vi.advanceTimersByTime(55_000);
  expect(await lane.ask('bx1 cx1')).toBe('ax1 dx1');
  expect(await lane.ask('ax1')).toBe('bx1 dx1');
});

test('a job that is called off while it waits never takes a slot', async () => {
  const lane = await laneOf(1, 'ax1 ax2 ax3');
  lane.jobs.ax2.stop.abort();
  expect(await lane.end('ax1')).toBe('ax3');
  await expect(lane.jobs.ax2.turns.take()).rejects.toThrow();
});
