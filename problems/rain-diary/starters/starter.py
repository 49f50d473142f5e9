n, q = map(int, input().split())
rain = [int(word) for word in input().split()]

for _ in range(q):
    first, last = map(int, input().split())
    # Print the rain from the first day to the last day here.
