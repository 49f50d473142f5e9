n = int(input())
snails = []
for _ in range(n):
    name, distance = input().split()
    snails.append((name, int(distance)))

# Sort the snails here.

for name, distance in snails:
    print(name)
