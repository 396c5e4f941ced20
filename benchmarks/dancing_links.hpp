#pragma once

// The baseline for exact cover: plain dancing links, after Knuth's Algorithm X in TAOCP 7.2.2.1.
// It reads the text format by itself, and knows no colours.

#include <cstdint>
#include <istream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace bench {

class DancingLinks {
 public:
  explicit DancingLinks(std::istream& in) {
    for (std::string line; std::getline(in, line);) {
      if (line.empty() || line.front() == '|') continue;
      std::istringstream words(line);
      numbers_.empty() ? readItems(words) : readOption(words);
    }
  }

  std::uint64_t count() {
    if (items_[0].right == 0) return 1;
    int best = items_[0].right;
    for (int item = best; item != 0 && nodes_[best].top > 0; item = items_[item].right) {
      if (nodes_[item].top < nodes_[best].top) best = item;
    }
    if (nodes_[best].top == 0) return 0;

    std::uint64_t total = 0;
    cover(best);
    for (int node = nodes_[best].down; node != best; node = nodes_[node].down) {
      forOthers(node, [&](int other) { cover(nodes_[other].top); });
      total += count();
      forOthersBackwards(node, [&](int other) { uncover(nodes_[other].top); });
    }
    uncover(best);
    return total;
  }

 private:
  struct Item {
    int left;
    int right;
  };
  struct Node {
    int top;  // the item; in an item's header its length; 0 in the spacers between options
    int up;
    int down;
  };

  void readItems(std::istream& words) {
    bool primary = true;
    for (std::string word; words >> word;) {
      primary &= word != "|";
      if (word == "|") continue;
      const int item = static_cast<int>(items_.size());
      numbers_[word] = item;
      items_.push_back(primary ? Item{items_[0].left, 0} : Item{item, item});
      if (primary) items_[items_[item].left].right = items_[0].left = item;
      nodes_.push_back({0, item, item});
    }
    nodes_.push_back({0, 0, 0});
  }

  void readOption(std::istream& words) {
    const int first = static_cast<int>(nodes_.size());
    for (std::string word; words >> word;) {
      const int item = numbers_.at(word);
      const int node = static_cast<int>(nodes_.size());
      nodes_.push_back({item, nodes_[item].up, item});
      nodes_[nodes_[item].up].down = node;
      nodes_[item].up = node;
      ++nodes_[item].top;
    }
    nodes_[first - 1].down = static_cast<int>(nodes_.size()) - 1;
    nodes_.push_back({0, first, 0});
  }

  template <std::invocable<int> Visit>
  void forOthers(int node, Visit visit) {
    for (int other = node + 1; other != node;) {
      if (nodes_[other].top == 0) {
        other = nodes_[other].up;
      } else {
        visit(other++);
      }
    }
  }

  template <std::invocable<int> Visit>
  void forOthersBackwards(int node, Visit visit) {
    for (int other = node - 1; other != node;) {
      if (nodes_[other].top == 0) {
        other = nodes_[other].down;
      } else {
        visit(other--);
      }
    }
  }

  void cover(int item) {
    for (int node = nodes_[item].down; node != item; node = nodes_[node].down) {
      forOthers(node, [&](int other) {
        const Node links = nodes_[other];
        nodes_[links.up].down = links.down;
        nodes_[links.down].up = links.up;
        --nodes_[links.top].top;
      });
    }
    items_[items_[item].left].right = items_[item].right;
    items_[items_[item].right].left = items_[item].left;
  }

  void uncover(int item) {
    items_[items_[item].left].right = items_[items_[item].right].left = item;
    for (int node = nodes_[item].up; node != item; node = nodes_[node].up) {
      forOthersBackwards(node, [&](int other) {
        const Node links = nodes_[other];
        nodes_[links.up].down = nodes_[links.down].up = other;
        ++nodes_[links.top].top;
      });
    }
  }

  std::unordered_map<std::string, int> numbers_;
  std::vector<Item> items_{{0, 0}};
  std::vector<Node> nodes_{{0, 0, 0}};
};

}  // namespace bench
