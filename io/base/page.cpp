#include "io/base/page.hpp"

#include <fmt/format.h>

#include <map>

#include "io/base/encodings.hpp"

namespace doline {

Page::Page(std::string kind, std::string followed_by)
    : kind_(std::move(kind)),
      followed_by_(std::move(followed_by)),
      writer_([this](std::string_view piece) { json_ += piece; }) {
  writer_.object();
}

std::int64_t Page::pack(std::string_view bytes) {
  bytes_ += bytes;
  return std::ssize(bytes_) - std::ssize(bytes);
}

std::int64_t Page::pack(const BitGrid& grid) {
  const std::int64_t start = std::ssize(bytes_);
  const auto length = static_cast<std::size_t>(divide_up(grid.width(), 8));
  for (std::int64_t y = 0; y < grid.height(); ++y) bytes_.append(reinterpret_cast<const char*>(grid.bytes(y)), length);
  return start;
}

std::string Page::text() const {
  const std::map<std::string, std::string_view> parts{
#include "page_parts.inc"
  };
  const auto part = [&](const char* extension) {
    return fmt::format("{}{}", parts.at(kind_ + extension),
                       followed_by_.empty() ? "" : parts.at(followed_by_ + extension));
  };
  // With no < in it, nothing in the data can end its element.
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>doline {}</title>
<style>
{}</style>
<noscript>This page needs JavaScript.</noscript>
<main>
{}</main>
<script id="data" type="application/json">{}}}</script>
<script id="packed" type="text/plain">{}</script>
<script>
{}
{}</script>
</html>
)",
                     kind_, parts.at("page.css"), part(".html"), replaced(json_, "<", "\\u003c"),
                     to_base64(deflated(bytes_)), parts.at("page.js"), part(".js"));
}

}  // namespace doline
