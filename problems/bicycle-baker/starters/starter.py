houses = int(input())
heights = [int(input()) for _ in range(houses)]

# Work out the answer here, and print it.
total = 0

print(total)
