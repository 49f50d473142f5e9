import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIDE } from '../lib/deliveries.ts';
import { judgedPlan } from '../lib/judged-plan.ts';

/** Steps of this size round the colour wheel keep neighbours apart. */
const GOLDEN_ANGLE = 137.5;

const { routes, depot, customers, feedback } = await judgedPlan();
const lines = routes.map((route, van) => {
  const points = route.map(({ x, y }) => `${x},${SIDE - y}`).join(' ');
  return `<polyline points="${points}" stroke="hsl(${(van * GOLDEN_ANGLE) % 360},70%,42%)"/>`;
});
const dots = customers.map(({ x, y }) => `<circle cx="${x}" cy="${SIDE - y}" r="4"/>`);
writeFileSync(
  join(feedback, 'teamimage.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 ${SIDE + 40} ${SIDE + 40}">
<rect x="-20" y="-20" width="100%" height="100%" fill="white"/>
<g fill="none" stroke-width="3" stroke-linejoin="round">${lines.join('')}</g>
<g fill="#333">${dots.join('')}<rect x="${depot.x - 12}" y="${SIDE - depot.y - 12}" width="24" height="24"/></g>
</svg>
`,
);
