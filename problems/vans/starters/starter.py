count, capacity = map(int, input().split())
depot_x, depot_y = map(int, input().split())
# Each customer is [x, y, parcels]. The first has the number 1.
customers = [list(map(int, input().split())) for _ in range(count)]

# This plan gives each customer a van of their own. Make it shorter.
routes = [[number] for number in range(1, count + 1)]

for route in routes:
    print(*route)
