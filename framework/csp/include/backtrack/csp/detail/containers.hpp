#pragma once

// Flat containers, which let a search be copied quickly and then run without allocating.

#include <algorithm>
#include <backtrack/csp/core/atom.hpp>
#include <backtrack/portability.hpp>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::csp::detail {

using namespace core;

/// Like a vector, but a copy keeps the reserve, and that costs nothing until it is used.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Stack {
 public:
  Stack() = default;
  Stack(Stack&&) noexcept = default;
  Stack(const Stack& other) {
    reserve(other.capacity_);
    size_ = other.size_;
    std::uninitialized_copy(other.begin(), other.end(), begin());
  }
  Stack& operator=(Stack&&) noexcept = default;

  BACKTRACK_NEVER_INLINE void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    // A large block grows in place, where a copy would need the memory twice.
    void* const larger = std::realloc(items_.get(), capacity * sizeof(T));
    if (larger == nullptr) throw std::bad_alloc();
    static_cast<void>(items_.release());
    items_.reset(static_cast<T*>(larger));
    capacity_ = capacity;
  }

  BACKTRACK_ALWAYS_INLINE void push(const T& item) {
    if (size_ == capacity_) [[unlikely]] {
      reserve(2 * capacity_ + 16);
    }
    std::construct_at(items_.get() + size_++, item);
  }

  /// New items are not initialised.
  void resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, 2 * capacity_));
    size_ = size;
  }

  T pop() { return begin()[--size_]; }
  void clear() { size_ = 0; }

  T* begin() const { return items_.get(); }
  T* end() const { return begin() + size_; }
  T& operator[](std::size_t index) const { return begin()[index]; }
  T& back() const { return end()[-1]; }
  std::span<T> from(std::size_t index) const { return {begin() + index, end()}; }
  Index size() const { return static_cast<Index>(size_); }
  bool empty() const { return size_ == 0; }

 private:
  struct Release {
    void operator()(T* items) const { std::free(items); }
  };

  std::unique_ptr<T, Release> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Many growing lists in one block. A full list moves to the end, with twice the room.
template <class T>
class Lists {
 public:
  void resize(std::size_t lists) { heads_.resize(lists); }
  void reserve(std::size_t items) { items_.reserve(items); }
  Index size() const { return static_cast<Index>(heads_.size()); }

  /// It lasts until the next `push` to any list.
  std::span<T> operator[](Index list) const {
    return {items_.begin() + heads_[list].start, heads_[list].size};
  }

  void makeRoom(Index list, Index capacity) {
    Head& head = heads_[list];
    const Index start = items_.size();
    items_.resize(start + capacity);
    std::copy_n(items_.begin() + head.start, head.size, items_.begin() + start);
    head = {start, head.size, capacity};
  }

  /// It says whether the lists may have moved.
  bool push(Index list, T item) {
    Head& head = heads_[list];
    const bool isFull = head.size == head.capacity;
    if (isFull) [[unlikely]] {
      makeRoom(list, 2 * head.capacity + 4);
    }
    items_[head.start + head.size++] = item;
    return isFull;
  }

  void insert(Index list, std::size_t place, T item) {
    push(list, item);
    const std::span<T> items = (*this)[list];
    std::shift_right(items.begin() + place, items.end(), 1);
    items[place] = item;
  }

  void erase(Index list, std::size_t place) {
    const std::span<T> items = (*this)[list];
    std::shift_left(items.begin() + place, items.end(), 1);
    --heads_[list].size;
  }

  void truncate(Index list, std::size_t size) { heads_[list].size = static_cast<Index>(size); }

 private:
  struct Head {
    Index start = 0;
    Index size = 0;
    Index capacity = 0;
  };

  std::vector<Head> heads_;
  Stack<T> items_;
};

}  // namespace backtrack::csp::detail
