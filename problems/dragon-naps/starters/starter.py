naps = int(input())
for _ in range(naps):
    start, hours = map(int, input().split())

    # Work out the answer here, and print it.
    end = 0

    print(end)
