n, m = map(int, input().split())
paths_from = {village: [] for village in range(1, n + 1)}
for _ in range(m):
    a, b, minutes = map(int, input().split())
    paths_from[a].append((b, minutes))
    paths_from[b].append((a, minutes))

# Print the shortest times to the villages 2 to n here.
