#include "kernels/gpu/programs.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "kernels/grid/digest.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

std::string_view device_source(std::string_view name) {
  static const std::map<std::string_view, std::string_view> all{
#include "device_sources.inc"
  };
  return all.at(name);
}

std::string digest_of_text(std::string_view text) {
  Digest digest;
  for (const char byte : text) digest.add(byte);
  return digest.text();
}

/// It is empty if the user has no home.
std::filesystem::path cache_folder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME") / "doline";
  return variable("HOME").is_absolute() ? variable("HOME") / ".cache/doline" : "";
}

/// A file holds the binary's digest and then the binary, because a driver may crash on a damaged one.
std::string read_cached(const std::filesystem::path& path) {
  constexpr std::size_t digest_length = 16;
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string whole = text.str();
  const std::string binary = whole.substr(std::min(whole.size(), digest_length));
  return whole.starts_with(digest_of_text(binary)) ? binary : "";
}

void write_cached(const std::filesystem::path& path, const std::string& binary) {
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  const std::filesystem::path own = fmt::format("{}.{:x}", path.string(), fresh_seed());
  std::ofstream(own, std::ios::binary) << digest_of_text(binary) << binary;
  std::filesystem::rename(own, path, ignored);
  std::filesystem::remove(own, ignored);
}

}  // namespace

std::string source_of(const DeviceProgram& program) {
  return fmt::format("#define GROUP_SIZE {}\n{}{}{}", group_size, device_source("common"), program.definitions,
                     device_source(program.name));
}

Driver::Handle build_program(Driver& driver, const DeviceInfo& device, const DeviceProgram& program) {
  const std::string source = source_of(program);
  const std::filesystem::path folder = cache_folder();
  if (folder.empty()) return driver.compile(source);
  const std::filesystem::path path =
      folder / fmt::format("{}-{}.bin", program.name, digest_of_text(device.name + device.driver + source));
  const std::string cached = read_cached(path);
  if (const Driver::Handle loaded = cached.empty() ? 0 : driver.load(cached); loaded != 0) return loaded;
  const Driver::Handle compiled = driver.compile(source);
  if (const std::string binary = driver.binary_of(compiled); !binary.empty()) write_cached(path, binary);
  return compiled;
}

}  // namespace doline
