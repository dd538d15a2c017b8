// A JSON object of facts, with the rows as its list "cells". The rows alone are read too, as are one flat list of
// cells, and pandas' "split" and "records".
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <vector>

#include "io/base/json.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/number_writer.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// The columns of pandas' "records", in which each row is an object. A JSON object has no order, so its keys place its
/// cells: as in the first row, or by their numbers if they differ in nothing else, as "2" and "10" do.
class RecordColumns {
 public:
  void add_key(const std::string& key) { keys_.push_back(key); }

  /// Puts the cells of the row that has just ended into their columns.
  void arrange(std::vector<bool>::iterator row) {
    if (columns_.empty()) number_columns();
    std::vector<std::optional<bool>> arranged(keys_.size());
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const auto column = columns_.find(keys_[i]);
      if (column == columns_.end()) refuse("the first row has no column {}", in_quotes(keys_[i]));
      if (arranged[column->second]) refuse("it has the column {} twice", in_quotes(keys_[i]));
      arranged[column->second] = row[static_cast<std::ptrdiff_t>(i)];
    }
    for (const std::optional<bool> wall : arranged) *row++ = *wall;
    keys_.clear();
  }

 private:
  static std::string_view stem_of(std::string_view key) {
    return key.substr(0, key.find_last_not_of("0123456789") + 1);
  }

  void number_columns() {
    std::vector<std::string> ordered = keys_;
    const auto has_first_stem = [&](const std::string& key) { return stem_of(key) == stem_of(keys_[0]); };
    const auto by_number = [](const std::string& a, const std::string& b) {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    };
    if (std::ranges::all_of(keys_, has_first_stem)) std::ranges::sort(ordered, by_number);
    for (std::size_t column = 0; column < ordered.size(); ++column) columns_.emplace(ordered[column], column);
  }

  std::vector<std::string> keys_;  ///< Of the row being read.
  std::map<std::string, std::size_t> columns_;
};

/// Keeps a bit for each cell, where JSON values would take 16 bytes. Each key is also a fact, which has a value
/// if that is plain or a flat list.
class GridEvents final : public nlohmann::json::json_sax_t {
 public:
  explicit GridEvents(std::string_view text) : text_(text) {}

  bool null() override { return add({}); }
  bool boolean(bool truth) override { return add(truth); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override {
    return in_row() && number <= 1 ? add_cell(number == 1) : add(number);
  }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool key(std::string& name) override {
    if (in_row()) records_.add_key(name);
    if (depth_ != 1) return true;
    has_cells_ = has_cells_ || name == "cells";
    in_cells_ = name == "cells" || (name == "data" && !has_cells_ && has_columns_);
    has_columns_ = has_columns_ || name == "columns";
    facts_.emplace_back(name, Value());
    if (in_cells_) {
      walls_.clear();
      size_ = {};
      flat_ = false;
    }
    return true;
  }

  bool start_object(std::size_t /*count*/) override {
    if (bare_ && depth_ == 2) return start_array(0);
    if (in_cells_) refuse_cells();
    if (depth_ == 1 && facts_.size() == 1 && facts_[0].first == "0") numbered_ = true;
    if (depth_ > 0 && object_depth_ == 0) object_depth_ = depth_;
    ++depth_;
    return true;
  }
  bool end_object() override {
    if (bare_) {
      end_row();
      blame(fmt::format("row {}", size_.height), [&] { records_.arrange(walls_.end() - size_.width); });
      --depth_;
      return true;
    }
    if (--depth_ == object_depth_) object_depth_ = 0;
    return true;
  }

  bool start_array(std::size_t /*count*/) override {
    if (in_row() || (in_cells_ && flat_)) refuse_cells();
    if (depth_ == 0) {
      bare_ = in_cells_ = true;
      depth_ = 1;
    }
    ++depth_;
    return true;
  }
  bool end_array() override {
    if (in_row()) end_row();
    --depth_;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    if (position > text_.size())
      refuse("is cut short: it has no complete object with a list \"cells\", of rows of 0 and 1");
    const std::string_view before = text_.substr(0, position - 1);
    refuse("line {}, column {}: this is not JSON; look for an extra comma, a missing comma or a comment",
           1 + std::ranges::count(before, '\n'), position - (before.rfind('\n') + 1));
  }

  StoredGrid finish() {
    if (walls_.empty() && numbered_)
      refuse("its numbered keys may be columns or rows; in pandas, write it with to_json(orient=\"values\")");
    if (walls_.empty()) refuse_cells();
    if (flat_) size_ = size_of_flat_list();
    require_side("width", size_.width, "column");
    require_side("height", size_.height, "row");
    BitGrid grid(size_);
    auto wall = walls_.cbegin();
    for (std::int64_t y = 0; y < size_.height; ++y) {
      stop_if_interrupted();
      for (std::int64_t x = 0; x < size_.width; ++x) grid.set({x, y}, *wall++);
    }
    if (is_inverted(facts_)) grid.invert();
    return {std::move(grid), std::move(facts_)};
  }

 private:
  [[nodiscard]] bool in_row() const { return in_cells_ && depth_ == 3; }
  [[noreturn]] static void refuse_cells() { refuse("has no complete list \"cells\", of rows of 0 and 1"); }

  [[nodiscard]] Extent size_of_flat_list() const {
    if (lookup(facts_, "width") == Value())
      refuse("has no complete list \"cells\", of rows of 0 and 1; add a \"width\" to say where its rows end");
    const std::int64_t width = lookup_integer(facts_, "width", 1, max_side);
    const std::int64_t count = std::ssize(walls_);
    if (count % width != 0) refuse("its width is {}, which does not divide its {}", width, counted(count, "cell"));
    return {width, count / width};
  }

  void require_side(const char* name, std::int64_t count, const char* noun) const {
    const std::string stated = to_text(lookup(facts_, name));
    if (stated.empty() || stated == std::to_string(count)) return;
    refuse("its {} is {}, but it has {}; make them agree, or leave it out", name, in_quotes(stated),
           counted(count, noun));
  }

  bool add(const Value& value) {
    if (in_cells_ && depth_ == 2 && !bare_ && size_.height == 0) flat_ = true;
    if (in_row() || (in_cells_ && flat_)) {
      const std::optional<bool> wall = wall_of(to_text(value));
      if (wall) return add_cell(*wall);
      refuse("cells: {} {}: {} is not a cell; write 1 for wall and 0 for floor", flat_ ? "item" : "row",
             1 + (flat_ ? std::ssize(walls_) : size_.height), in_quotes(value == Value() ? "null" : to_text(value)));
    }
    if (in_cells_ || depth_ == 0) refuse_cells();
    if (depth_ == 1) facts_.back().second = value;
    if (depth_ == 2 && object_depth_ == 0) add_to_list(facts_.back().second, value);
    return true;
  }

  /// A list's first item decides whether it is of texts or of whole numbers.
  static void add_to_list(Value& list, const Value& item) {
    if (list == Value() && std::holds_alternative<std::string>(item)) list = std::vector<std::string>();
    if (list == Value()) list = std::vector<std::int64_t>();
    if (auto* texts = std::get_if<std::vector<std::string>>(&list)) return texts->push_back(to_text(item));
    auto& numbers = std::get<std::vector<std::int64_t>>(list);
    if (const auto* whole = std::get_if<std::int64_t>(&item)) numbers.push_back(*whole);
    if (const auto* natural = std::get_if<std::uint64_t>(&item)) numbers.push_back(static_cast<std::int64_t>(*natural));
  }

  bool add_cell(bool wall) {
    walls_.push_back(wall);
    return true;
  }

  void end_row() {
    const std::int64_t width = std::ssize(walls_) - size_.cells();
    if (width == 0) refuse("has no complete list \"cells\": row {} is empty", size_.height + 1);
    stop_if_interrupted();
    if (size_.height > 0 && width != size_.width) {
      refuse("cells: row {} has {}, but the rows above have {}; make them equal", size_.height + 1,
             counted(width, "cell"), size_.width);
    }
    size_ = {width, size_.height + 1};
  }

  std::string_view text_;
  std::int64_t depth_ = 0;         ///< 1 in the object, 2 in a key's list, and 3 in a row.
  std::int64_t object_depth_ = 0;  ///< At which an inner object began, while in one.
  bool in_cells_ = false;
  bool has_cells_ = false;
  bool has_columns_ = false;
  bool bare_ = false;      ///< The whole text is the list of rows. Its depths are as if it had a key.
  bool numbered_ = false;  ///< It begins as pandas' default form does.
  bool flat_ = false;      ///< The cells are one list, without rows.
  RecordColumns records_;
  Record facts_;
  std::vector<bool> walls_;
  Extent size_;  ///< Of the whole rows so far.
};

}  // namespace

StoredGrid parse_json(std::string_view text) {
  GridEvents events(text);
  nlohmann::json::sax_parse(text, &events);
  return events.finish();
}

std::unique_ptr<GridWriter> open_json_writer(const Path& path, const GridHeader& header) {
  Record facts = header.facts;
  assign(facts, "width", header.size.width);
  assign(facts, "height", header.size.height);
  std::string head = to_json(facts, header.features);
  head.pop_back();
  return std::make_unique<NumberWriter>(path, Punctuation{'0', "[", "]", ",\n"}, head + ", \"cells\": [\n", "\n]}\n");
}

}  // namespace doline
