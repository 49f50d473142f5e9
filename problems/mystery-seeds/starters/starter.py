n, m = map(int, input().split())
notes = []
for _ in range(n):
    length, weight, kind = input().split()
    notes.append((int(length), int(weight), kind))

print("id,kind")
for number in range(1, m + 1):
    length, weight = map(int, input().split())
    # Make a better prediction from the notes here.
    prediction = notes[0][2]
    print(f"{number},{prediction}")
