// A communicator whose ranks are threads.
#pragma once

#include <barrier>
#include <thread>

#include "kernels/exec/communicator.hpp"

namespace doline {

inline void on_ranks(int size, const std::function<void(const Communicator&)>& work) {
  std::vector<Message> posted(static_cast<std::size_t>(size));
  std::barrier<> together(size);
  std::vector<std::thread> threads;
  for (int rank = 0; rank < size; ++rank) {
    const auto exchange = [&, rank](Message own) {
      posted[static_cast<std::size_t>(rank)] = std::move(own);
      together.arrive_and_wait();
      std::vector<Message> all = posted;
      together.arrive_and_wait();
      return all;
    };
    threads.emplace_back(
        [&, communicator = Communicator{rank, size, size, exchange}] { with_threads(1, [&] { work(communicator); }); });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace doline
