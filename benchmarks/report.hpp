#pragma once

// The results as Markdown and as a chart.

#include <algorithm>
#include <backtrack/printing.hpp>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "rows.hpp"

namespace bench {

/// What the repetitions of a row gave.
struct Figures {
  std::vector<double> ours;
  std::vector<double> peer;
  std::vector<double> ratios;
  std::string ourMegabytes;
  std::string peerMegabytes;
};

using Results = std::vector<std::pair<const Row*, Figures>>;

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

inline std::string fixed(double value, int decimals) {
  return (std::ostringstream() << std::fixed << std::setprecision(decimals) << value).str();
}

inline std::string ratioText(double ratio) { return fixed(ratio, ratio < 10 ? 2 : 0); }

inline std::string ratioTable(const Results& results) {
  using backtrack::printing::concat;
  std::string table =
      "| Work | Seconds | Beside | Seconds | Times as fast | Spread | Goal |\n"
      "| --- | ---: | --- | ---: | ---: | ---: | --- |\n";
  for (const auto& [row, figures] : results) {
    const double ratio = median(figures.ratios);
    const auto [least, most] = std::ranges::minmax(figures.ratios);
    const auto goal =
        row->goal == 0 ? "" : ratioText(row->goal) + (ratio < row->goal ? ", **missed**" : "");
    table += concat("| ", row->work, " | ", fixed(median(figures.ours), 3), " | ", row->peerName,
                    " | ", fixed(median(figures.peer), 3), " | ", ratioText(ratio), " | ",
                    ratioText(least), " to ", ratioText(most), " | ", goal, " |\n");
  }
  return table;
}

inline std::string memoryTable(const Results& results) {
  std::string table;
  for (const auto& [row, figures] : results) {
    if (!row->weighed) continue;
    table += backtrack::printing::concat("| ", row->work, " | ", figures.ourMegabytes, " | ",
                                         row->peerName, " | ", figures.peerMegabytes, " |\n");
  }
  return table.empty()
             ? ""
             : "\n| Work | Peak MB | Beside | Peak MB |\n| --- | ---: | --- | ---: |\n" + table;
}

/// A bar for each row on a logarithmic scale, with a tick at its goal.
inline std::string ratioChart(const Results& results) {
  using backtrack::printing::concat;
  constexpr int pitch = 20;
  const auto x = [](double ratio) {
    return std::lround(560 + 120 * std::log10(std::clamp(ratio, 0.3, 2000.0)));
  };
  const auto height = pitch * (std::ssize(results) + 3);
  std::string svg = concat("<svg xmlns='http://www.w3.org/2000/svg' width='1010' height='", height,
                           "' font-family='sans-serif' font-size='12'>\n<rect width='100%' "
                           "height='100%' fill='#fff'/>\n");
  for (const int line : {1, 10, 100, 1000}) {
    svg += concat("<path stroke='#bbb' d='M", x(line), " 26V", height - pitch,
                  "'/><text text-anchor='middle' x='", x(line), "' y='20'>", line,
                  line == 1 ? ": as fast" : " times", "</text>\n");
  }
  for (int y = 2 * pitch; const auto& [row, figures] : results) {
    const double ratio = median(figures.ratios);
    svg += concat("<text text-anchor='end' x='485' y='", y + 4, "'>", "<![CDATA[", row->work,
                  ", beside ", row->peerName, "]]>", "</text>", "<path stroke-width='12' stroke='",
                  ratio < row->goal ? "#d9822b" : "#2b6cb0", "' d='M", x(1), " ", y, "H", x(ratio),
                  "'/><text x='", x(std::max({ratio, row->goal, 1.0})) + 6, "' y='", y + 4, "'>",
                  ratioText(ratio), ratio < row->goal ? ", short of the goal" : "", "</text>");
    if (row->goal > 0)
      svg +=
          concat("<path stroke='#000' stroke-width='2' d='M", x(row->goal), " ", y - 8, "v16'/>");
    svg += '\n';
    y += pitch;
  }
  return svg + "</svg>\n";
}

}  // namespace bench
