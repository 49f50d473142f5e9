// A checker for Linejudge. As it stands, it accepts the answer's words in any order.
// It is run as: checker input answer feedback/ < output
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

using Words = std::vector<std::string>;
std::string feedback;

Words wordsIn(std::istream &stream) {
  return Words(std::istream_iterator<std::string>(stream), {});
}

// The contestant reads this, so do not quote the answer.
[[noreturn]] void reject(const std::string &why) {
  std::ofstream(feedback + "/teammessage.txt") << why;
  std::exit(43);
}

// Give a score for partial points, or the value in an optimisation problem.
[[noreturn]] void accept(std::optional<double> score = {}) {
  if (score) std::ofstream(feedback + "/score.txt") << std::setprecision(17) << *score;
  std::exit(42);
}

int main(int, char *argv[]) {
  std::ifstream inputFile(argv[1]), answerFile(argv[2]);
  feedback = argv[3];
  Words input = wordsIn(inputFile), answer = wordsIn(answerFile), output = wordsIn(std::cin);

  // Put your own checks here. The output may be any junk: reject it, and never crash on it.
  if (output.size() != answer.size()) reject("The output has too few or too many words.");
  std::sort(output.begin(), output.end());
  std::sort(answer.begin(), answer.end());
  if (output != answer) reject("The output has a wrong word.");
  accept();
}
