const [n, k, r] = readline().split(' ').map(Number);
const flowers = [];
for (let i = 0; i < n; i++) {
  const [x, y] = readline().split(' ').map(Number);
  flowers.push({ x, y });
}

for (let i = 0; i < k; i++) {
  // Choose a better place for each sprinkler here.
  const place = { x: 500, y: 500 };
  console.log(place.x, place.y);
}
