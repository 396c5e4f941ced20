#include <backtrack/cli.hpp>
#include <backtrack/problems/queens.hpp>

int main(int argc, char** argv) {
  int status = 0;
  for (const int n : {8, 9}) {
    status |= backtrack::cli::Command("two", "Counts twice.").run(argc, argv, [n] {
      return backtrack::Queens{n};
    });
  }
  return status;
}
