snails = int(input())
for _ in range(snails):
    height, climb, slide = map(int, input().split())

    # Follow this snail day by day here, until it reaches the top.
    day = 1

    print(day)
