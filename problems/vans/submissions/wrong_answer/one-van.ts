// Forgets that a van has only so much room.
import { text } from 'node:stream/consumers';
import { readDeliveries } from '../../lib/deliveries.ts';

const { customers } = readDeliveries(await text(process.stdin));
console.log(customers.map((_, index) => index + 1).join(' '));
