const [n, m] = readline().split(' ').map(Number);
const pathsFrom = Array.from({ length: n + 1 }, () => []);
for (let i = 0; i < m; i++) {
  const [a, b, minutes] = readline().split(' ').map(Number);
  pathsFrom[a].push({ village: b, minutes });
  pathsFrom[b].push({ village: a, minutes });
}

// Print the shortest times to the villages 2 to n here.
