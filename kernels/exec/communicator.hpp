// Processes that do one job together. The domains see only this; run/ joins them by MPI.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "kernels/context.hpp"

namespace doline {

/// Plain values in a row, for another process of the same program. They are taken out in the order they were put in.
class Message {
 public:
  template <class Plain>
  Message& put(const Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    return *this;
  }

  /// A vector or a string.
  template <class List>
  Message& put_list(const List& list) {
    put(list.size());
    bytes.append(reinterpret_cast<const char*>(list.data()), std::span(list).size_bytes());
    return *this;
  }

  template <class Plain>
  [[nodiscard]] Plain take() {
    Plain value{};
    take_bytes(&value, sizeof(value));
    return value;
  }

  template <class List>
  [[nodiscard]] List take_list() {
    List list;
    list.resize(take<std::size_t>());
    take_bytes(list.data(), std::span(list).size_bytes());
    return list;
  }

  [[nodiscard]] bool used_up() const { return taken_ == bytes.size(); }

  std::string bytes;

 private:
  void take_bytes(void* to, std::size_t count) {
    if (bytes.copy(static_cast<char*>(to), count, taken_) != count)
      throw Error("a message from another rank is cut short");
    taken_ += count;
  }

  std::size_t taken_ = 0;
};

/// Some consecutive things out of a numbered list.
struct Slice {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

/// By default, one process alone.
struct Communicator {
  int rank = 0;
  int size = 1;
  int threads = thread_count();  ///< Of all ranks together.

  /// Every rank calls this at the same point, and gets the messages of all, by rank.
  std::function<std::vector<Message>(Message)> exchange = [](Message own) {
    std::vector<Message> all;
    all.push_back(std::move(own));
    return all;
  };

  int rank_on_node = 0;  ///< Among the ranks that share this machine.

  /// This rank's part of `count` things. The parts follow one another by rank.
  [[nodiscard]] Slice slice(std::int64_t count) const {
    const std::int64_t first = count * rank / size;
    return {first, count * (rank + 1) / size - first};
  }
};

}  // namespace doline
