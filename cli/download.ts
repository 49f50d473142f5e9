import { type DeskOptions, enterAttempt, openDesk, saveInput } from './contestant/desk.ts';

export async function download(options: DeskOptions): Promise<number> {
  const desk = await openDesk(options);
  for (const kind of ['sample', 'secret']) {
    if (kind === 'secret') await enterAttempt(desk, options);
    for (const { name } of desk.tests.filter((test) => test.kind === kind)) console.log(await saveInput(desk, name));
  }
  return 0;
}
