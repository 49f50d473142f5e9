# A measure for Linejudge. As it stands, it is the median absolute error, where lower is better.
# It gets the matched rows, once for the public ones and once for the private ones. Its file's name heads the scoreboard.
import csv
import statistics
import sys

rows = csv.DictReader(sys.stdin)
print(statistics.median(abs(float(row["answer"]) - float(row["prediction"])) for row in rows))
