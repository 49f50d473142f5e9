scarves = int(input())
for _ in range(scarves):
    pattern = input()

    # Work out the answer here, and print it.
    short = ""

    print(short)
