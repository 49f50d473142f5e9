// The yardstick: Express doing nothing but answer with the bytes that it was last given.
import { buffer } from 'node:stream/consumers';
import express from 'express';

let page = Buffer.alloc(0);
const app = express().disable('x-powered-by').disable('etag');
app.get('/{*path}', (_request, response) => response.type('html').send(page));
app.post('/{*path}', (request, response) => request.resume().once('end', () => response.status(202).json({ id: 1 })));
app.put('/', async (request, response) => {
  page = await buffer(request);
  response.end();
});
const server = app.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
