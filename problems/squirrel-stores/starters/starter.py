n = int(input())
notes = []
for _ in range(n):
    name, nuts = input().split()
    notes.append((name, int(nuts)))

# Print each squirrel's name and its total here.
