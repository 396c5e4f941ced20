#include <backtrack/cli.hpp>
#include <backtrack/problems/queens/restricted.hpp>

int main(int argc, char** argv) {
  return backtrack::cli::Command("solver", "Counts.").run(argc, argv, [] {
    return backtrack::queens::Restricted(8, {.unique = true});
  });
}
