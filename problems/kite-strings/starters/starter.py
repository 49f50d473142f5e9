n, q = map(int, input().split())
reels = [int(word) for word in input().split()]

for _ in range(q):
    children = int(input())
    # Print the greatest length of the strings here.
