// What the unit tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>

#include "kernels/error.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

using testing::ElementsAre;
using testing::HasSubstr;

/// The message with which `work` is refused.
inline std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

/// Seeded choices for tests, the same with any standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : key_(mix(seed)) {}
  std::uint64_t bits() { return draw(key_, count_++); }
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(most - least + 1));
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[bits() % items.size()];
  }

 private:
  std::uint64_t key_;
  std::uint64_t count_ = 0;
};

/// A new folder that is deleted afterwards.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path operator/(const std::string& name) const { return path / name; }
  [[nodiscard]] std::int64_t entries() const { return std::distance(std::filesystem::directory_iterator(path), {}); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("doline-" + std::to_string(fresh_seed()));
};

}  // namespace doline

#define EXPECT_REFUSED(expression, part) EXPECT_THAT(refusal([&] { (void)(expression); }), HasSubstr(part))
