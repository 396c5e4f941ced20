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
  std::string ourNodes;
  std::string peerNodes;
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
      "| Work | Seconds | Beside | Seconds | Times as fast | Spread |\n"
      "| --- | ---: | --- | ---: | ---: | ---: |\n";
  for (const auto& [row, figures] : results) {
    const double ratio = median(figures.ratios);
    const auto [least, most] = std::ranges::minmax(figures.ratios);
    table += concat("| ", row->work, " | ", fixed(median(figures.ours), 3), " | ", row->peerName,
                    " | ", fixed(median(figures.peer), 3), " | ", ratioText(ratio), " | ",
                    ratioText(least), " to ", ratioText(most), " |\n");
  }
  return table;
}

/// A table of the rows that have this figure for both sides.
inline std::string pairTable(const Results& results, const char* heading,
                             std::string Figures::*ours, std::string Figures::*peer) {
  using backtrack::printing::concat;
  std::string table;
  for (const auto& [row, figures] : results) {
    if ((figures.*ours).empty()) continue;
    table += concat("| ", row->work, " | ", figures.*ours, " | ", row->peerName, " | ",
                    figures.*peer, " |\n");
  }
  return table.empty() ? ""
                       : concat("\n| Work | ", heading, " | Beside | ", heading,
                                " |\n| --- | ---: | --- | ---: |\n", table);
}

inline std::string memoryTable(const Results& results) {
  return pairTable(results, "Peak MB", &Figures::ourMegabytes, &Figures::peerMegabytes);
}

inline std::string nodeTable(const Results& results) {
  return pairTable(results, "Nodes", &Figures::ourNodes, &Figures::peerNodes);
}

inline std::string meanTable(const Results& results) {
  using backtrack::printing::concat;
  std::map<std::string, std::vector<double>> groups;
  for (const auto& [row, figures] : results) {
    if (row->group.empty()) continue;
    groups[concat(row->group, " | ", row->peerName)].push_back(
        (median(figures.peer) + row->padding) / (median(figures.ours) + row->padding));
  }
  std::string table;
  for (const auto& [name, ratios] : groups) {
    double mean = 1;
    for (const double ratio : ratios)
      mean *= std::pow(ratio, 1.0 / static_cast<double>(ratios.size()));
    table += concat("| ", name, " | ", ratios.size(), " | ", ratioText(mean), " | ",
                    ratioText(std::ranges::min(ratios)), " |\n");
  }
  return table.empty() ? ""
                       : "\n| Work | Beside | Rows | Geometric mean | Worst row |\n| --- | --- | "
                         "---: | ---: | ---: |\n" +
                             table;
}

/// Of the rows for one piece of work, the one with the fastest peer.
inline Results besideTheFastest(const Results& results) {
  Results kept;
  for (const auto& result : results) {
    const auto same = std::ranges::find(kept, result.first->work,
                                        [](const auto& other) { return other.first->work; });
    if (same == kept.end()) {
      kept.push_back(result);
    } else if (median(result.second.ratios) < median(same->second.ratios)) {
      *same = result;
    }
  }
  return kept;
}

/// A bar for each row on a logarithmic scale.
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
                  ratio < 1 ? "#d9822b" : "#2b6cb0", "' d='M", x(1), " ", y, "H", x(ratio),
                  "'/><text x='", x(std::max(ratio, 1.0)) + 6, "' y='", y + 4, "'>",
                  ratioText(ratio), "</text>\n");
    y += pitch;
  }
  return svg + "</svg>\n";
}

}  // namespace bench
