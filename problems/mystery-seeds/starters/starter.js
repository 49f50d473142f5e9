const [n, m] = readline().split(' ').map(Number);
const notes = [];
for (let i = 0; i < n; i++) {
  const [length, weight, kind] = readline().split(' ');
  notes.push({ length: Number(length), weight: Number(weight), kind });
}

console.log('id,kind');
for (let number = 1; number <= m; number++) {
  const [length, weight] = readline().split(' ').map(Number);
  // Make a better prediction from the notes here.
  const prediction = notes[0].kind;
  console.log(`${number},${prediction}`);
}
