n = int(input())
turns = [int(word) for word in input().split()]

total = 0
# Work out the smallest total of the waiting times here.

print(total)
