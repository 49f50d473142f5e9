// Holds each catalogue to the messages in the source. With --template, it prints those as a catalogue to translate.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalogueFaults } from './catalogue-faults.js';
import { root } from './fingerprint.js';
import { allMessages } from './messages.js';

const messages = allMessages();
if (process.argv.includes('--template')) {
  console.log(JSON.stringify(Object.fromEntries(messages.map((message) => [message, message])), null, 2));
} else {
  for (const name of readdirSync(join(root, 'languages')).filter((file) => file.endsWith('.json'))) {
    const catalogue = JSON.parse(readFileSync(join(root, 'languages', name), 'utf8'));
    for (const fault of catalogueFaults(name.replace('.json', ''), catalogue, messages)) {
      console.error(`languages/${name}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
