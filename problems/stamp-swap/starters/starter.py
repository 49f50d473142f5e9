n = int(input())
album = [int(word) for word in input().split()]
m = int(input())
box = [int(word) for word in input().split()]

taken = []
# Put the kinds that you take into the list here.

print(*taken)
