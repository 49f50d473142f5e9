const numbers = () => readline().trim().split(/ +/).map(Number);
const [count, capacity] = numbers();
const [depotX, depotY] = numbers();
// Each customer is [x, y, parcels]. The first has the number 1.
const customers = Array.from({ length: count }, numbers);

// This plan gives each customer a van of their own. Make it shorter.
const routes = customers.map((_, index) => [index + 1]);

for (const route of routes) console.log(route.join(' '));
