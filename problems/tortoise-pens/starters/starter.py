sets = int(input())
for _ in range(sets):
    a, b, c = map(int, input().split())

    # Work out the answer here, and print it.
    fence = 0

    print(fence)
