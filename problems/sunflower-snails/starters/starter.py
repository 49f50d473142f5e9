snails = int(input())
for _ in range(snails):
    height, climb, slide = map(int, input().split())

    # Work out the answer here, and print it.
    day = 1

    print(day)
