import re


def corners_of(location):
    side, row, way, column = re.fullmatch(r"([NS])(\d+)([EW]?)(\d*)", location).groups()
    y = int(row) - 1 if side == "N" else -int(row)
    x = int(column or 0) * (-1 if way == "W" else 1)
    if (x + y) % 2 == 0:
        return [(x, y + 1), (x + 1, y), (x - 1, y)]
    return [(x, y), (x - 1, y + 1), (x + 1, y + 1)]


def is_valid(plays):
    digits, edges, pieces = {}, set(), set()
    for location, piece in plays:
        corners = corners_of(location)
        sides = {frozenset(corners) - {corner} for corner in corners}
        turned = min(piece[i:] + piece[:i] for i in range(3))
        if turned in pieces or not (sides & edges if pieces else location == "N1"):
            return False
        if any(digits.setdefault(corner, digit) != digit for corner, digit in zip(corners, piece)):
            return False
        edges |= sides
        pieces.add(turned)
    return True


print("Program 6 by team 0")
for game in open(0).read().strip().split("\n\n"):
    print("valid" if is_valid([line.split() for line in game.splitlines()]) else "invalid")
print("End of program 6 by team 0")
