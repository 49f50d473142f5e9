const n = Number(readline());
const snails = [];
for (let i = 0; i < n; i++) {
  const [name, distance] = readline().split(' ');
  snails.push({ name, distance: Number(distance) });
}

// Sort the snails here.

for (const snail of snails) console.log(snail.name);
