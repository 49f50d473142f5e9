# A checker for Linejudge. As it stands, it accepts the answer's words in any order.
# It is run as: checker input answer feedback/ < output
import sys
from pathlib import Path

given = Path(sys.argv[1]).read_text().split()
answer = Path(sys.argv[2]).read_text().split()
feedback = Path(sys.argv[3])
output = sys.stdin.read().split()


def reject(why):
    """The contestant reads this, so do not quote the answer."""
    (feedback / "teammessage.txt").write_text(why)
    sys.exit(43)


def accept(score=None):
    """Give a score for partial points, or the value in an optimisation problem."""
    if score is not None:
        (feedback / "score.txt").write_text(str(score))
    sys.exit(42)


# Put your own checks here. The output may be any junk: reject it, and never crash on it.
if len(output) != len(answer):
    reject("The output has too few or too many words.")
if sorted(output) != sorted(answer):
    reject("The output has a wrong word.")
accept()
