n, k, r = map(int, input().split())
flowers = [tuple(map(int, input().split())) for _ in range(n)]

for _ in range(k):
    # Choose a better place for each sprinkler here.
    x, y = 500, 500
    print(x, y)
