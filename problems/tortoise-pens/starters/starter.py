sets = int(input())
for _ in range(sets):
    a, b, c = map(int, input().split())

    # Work out the length of the fence here, if these planks make a pen.
    fence = 0

    print(fence)
