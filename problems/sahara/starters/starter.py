number = 0
while True:
    cells = [int(word) for word in input().split()]
    if cells == [0]:
        break
    number += 1
    player_one = cells[:6]
    player_two = cells[6:]

    # Work out here whether player one can trap a pyramid.
    answer = "FREE"

    print(f"{number}. {answer}")
