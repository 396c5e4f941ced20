#include <backtrack/observers.hpp>
#include <backtrack/problems/queens.hpp>
#include <iostream>

int main() { std::cout << backtrack::count(backtrack::Queens{8}); }
