#include "kernels/error.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

std::string spelled(std::string_view marked, Spelling spelling) {
  std::string text;
  while (true) {
    const std::size_t open = marked.find(setting_mark);
    const std::size_t close = open == std::string_view::npos ? open : marked.find(setting_mark, open + 1);
    if (close == std::string_view::npos) return text.append(marked);
    const std::string_view setting = marked.substr(open + 1, close - open - 1);
    const std::size_t equals = setting.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : setting.substr(equals + 1);
    text += marked.substr(0, open);
    text += spelling != nullptr ? spelling(setting.substr(0, equals), value) : std::string(setting);
    marked.remove_prefix(close + 1);
  }
}

Error::Error(const std::string& marked)
    : std::runtime_error(spelled(marked)), marked_(std::make_shared<const std::string>(marked)) {}

}  // namespace doline
