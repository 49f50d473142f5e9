const n = Number(readline());
const notes = [];
for (let i = 0; i < n; i++) {
  const [name, nuts] = readline().split(' ');
  notes.push({ name, nuts: Number(nuts) });
}

// Print each squirrel's name and its total here.
