#include "evolve/classic/structured_editor.hpp"

#include <algorithm>
#include <array>

#include "evolve/classic/scan_edits.hpp"

namespace doline {
namespace {

constexpr std::array<std::pair<Mutation, int>, 6> mutation_percents{{{Mutation::guard, 30},
                                                                     {Mutation::block, 28},
                                                                     {Mutation::scan, 20},
                                                                     {Mutation::image, 15},
                                                                     {Mutation::point, 5},
                                                                     {Mutation::loop, 2}}};

constexpr double scan_share = 0.8;        ///< Of the blocks that are chosen.
constexpr double family_share = 0.75;     ///< Of changes to a scan, those that its images get too.
constexpr double all_images_share = 0.6;  ///< Of new scans.
constexpr double longer_run_share = 0.8;  ///< The chance that a run of other blocks takes in one more.
constexpr double tidying_share = 0.1;     ///< Of mutations, those that also drop all code outside the scans.

/// With their guards sorted, so that equal scans compare equal.
std::vector<CodeBlock> sorted_blocks(const Program& program) {
  std::vector<CodeBlock> blocks = blocks_of(program);
  for (CodeBlock& block : blocks) {
    if (block.scan) std::ranges::sort(*block.scan);
  }
  return blocks;
}

/// Whether one is a mirrored or turned image of the other. Such scans are a family.
bool are_related(const CodeBlock& one, const CodeBlock& other) {
  if (!one.scan || !other.scan || length_of(*one.scan) != length_of(*other.scan)) return false;
  for (int symmetry = 0; symmetry < scan_symmetries; ++symmetry) {
    if (image_of(*one.scan, symmetry) == *other.scan) return true;
  }
  return false;
}

bool always_places(const CodeBlock& block) { return block.scan && block.scan->empty(); }

/// Drops the scans that an earlier one shadows, and all that follows a scan which always finds a cell.
void drop_idle_blocks(std::vector<CodeBlock>& blocks) {
  std::vector<CodeBlock> kept;
  kept.reserve(blocks.size());
  for (CodeBlock& block : blocks) {
    const auto shadows_it = [&](const CodeBlock& earlier) {
      return earlier.scan && shadows(*earlier.scan, *block.scan);
    };
    if (block.scan && std::ranges::any_of(kept, shadows_it)) continue;
    kept.push_back(std::move(block));
    if (always_places(kept.back())) break;
  }
  blocks = std::move(kept);
}

/// A jump to the instruction at `at` then goes to the first one added.
void insert_into(CodeBlock& block, int at, const std::vector<Instruction>& added) {
  for (Instruction& instruction : block.code) {
    if (is_jump(instruction.op) && instruction.k > at)
      set_operand(instruction, 'l', instruction.k + static_cast<int>(added.size()));
  }
  block.code.insert(block.code.begin() + at, added.begin(), added.end());
}

void erase_from(CodeBlock& block, int at) {
  block.code.erase(block.code.begin() + at);
  for (Instruction& instruction : block.code) {
    if (is_jump(instruction.op) && instruction.k > at) set_operand(instruction, 'l', instruction.k - 1);
  }
}

/// An instruction outside the scans.
struct Spot {
  CodeBlock* block;
  int at;

  [[nodiscard]] Instruction& instruction() const { return block->code[static_cast<std::size_t>(at)]; }
};

std::vector<Spot> spots_in(std::vector<CodeBlock>& blocks, std::optional<Op> op = std::nullopt) {
  std::vector<Spot> spots;
  for (CodeBlock& block : blocks) {
    for (int at = 0; at < std::ssize(block.code); ++at) {
      const Spot spot{&block, at};
      if (!op || spot.instruction().op == op) spots.push_back(spot);
    }
  }
  return spots;
}

constexpr Instruction clear_zero{Op::set, scan_zero};

/// Skips the `place` unless the guard passes.
void put_guard_before(Spot place, const Guard& guard) {
  std::vector<Instruction> added{clear_zero};
  const int after_place = place.at + 2 + length_of(guard);
  append_guard(added, guard, place.instruction().a, place.instruction().b, after_place);
  insert_into(*place.block, place.at, added);
}

/// Tries the `place` at each value of one coordinate, from the highest down.
void put_loop_around(Spot place, bool over_x, int origin) {
  const std::uint8_t counter = over_x ? place.instruction().a : place.instruction().b;
  const Instruction size =
      over_x ? Instruction{Op::size, counter, scan_seen} : Instruction{Op::size, scan_seen, counter};
  const Instruction count_down{Op::inc, counter, 0, 0, -1};
  const Instruction repeat{Op::jlt, scan_zero, counter, 0, static_cast<std::int16_t>(place.at + 2)};
  const Instruction call = place.instruction();
  std::vector<Instruction> loop{clear_zero, size, call, count_down, repeat};
  if (origin == 0) std::swap(loop[2], loop[3]);
  const Instruction last = loop.back();
  loop.pop_back();
  insert_into(*place.block, place.at, loop);
  place.at += static_cast<int>(loop.size());
  place.instruction() = last;
}

}  // namespace

StructuredEditor::StructuredEditor(const Palette& palette, Program& program, const MutationOptions& options,
                                   Stream& random)
    : Editor(palette, program, options.max_length, random), options_(options) {}

void StructuredEditor::rewrite(const std::function<void(Blocks&)>& change) {
  constexpr int most_tries = 8;
  const Blocks before = sorted_blocks(program_);
  for (int tries = 0; tries < most_tries; ++tries) {
    Blocks blocks = before;
    change(blocks);
    // Scans alone that find no cell would only repeat until the fuel is gone, and that is slow to play out.
    const auto is_scan = [](const CodeBlock& block) { return block.scan.has_value(); };
    if (options_.left_out != Mutation::scan && std::ranges::all_of(blocks, is_scan)) blocks.push_back({Scan()});
    drop_idle_blocks(blocks);
    int total = 0;
    for (const CodeBlock& block : blocks) total += block.length();
    if (total == 0 || total > options_.max_length || blocks == before) continue;
    program_.code = code_of(blocks, program_.rules.origin);
    if (!spots_in(blocks).empty()) program_ = reachable_part(program_);
    return;
  }
}

Mutation StructuredEditor::choose_mutation() {
  for (;;) {
    int lot = random_.below(100);
    const auto drawn =
        std::ranges::find_if(mutation_percents, [&](const auto& row) { return (lot -= row.second) < 0; });
    if (drawn->first != options_.left_out) return drawn->first;
  }
}

Edit StructuredEditor::edit() {
  Mutation chosen = Mutation::none;
  rewrite([&](Blocks& blocks) {
    // Once a scan always finds a cell, other code seldom matters, and selection is too slow to clear it away.
    if (always_places(blocks.back()) && random_.chance(tidying_share))
      std::erase_if(blocks, [](const CodeBlock& block) { return !block.scan; });
    chosen = choose_mutation();
    switch (chosen) {
      case Mutation::guard: return change_guard(blocks);
      case Mutation::loop: return add_loop(blocks);
      case Mutation::scan: return insert_anywhere(blocks, with_some_images(random_scan(sight(), random_)));
      case Mutation::image: return add_image(blocks);
      case Mutation::block: return rearrange(blocks);
      default: return change_instruction(blocks);
    }
  });
  // In the order of `Mutation`.
  constexpr std::array edits{Edit::point, Edit::guard, Edit::loop, Edit::scan, Edit::image, Edit::block, Edit::point};
  return edits.at(static_cast<std::size_t>(chosen));
}

void StructuredEditor::splice(const Program& donor) {
  const Blocks theirs = sorted_blocks(donor);
  rewrite([&](Blocks& blocks) {
    const std::vector<std::size_t> group = choose_group(theirs);
    Blocks added;
    for (const std::size_t i : group) added.push_back(theirs[i]);
    insert_near(blocks, group.front() * blocks.size() / theirs.size(), added);
  });
}

/// Mostly a scan, if there is one, since other blocks are many and small.
std::size_t StructuredEditor::choose_block(const Blocks& blocks) {
  std::vector<std::size_t> scans;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].scan) scans.push_back(i);
  }
  return !scans.empty() && random_.chance(scan_share) ? scans[random_.below(scans.size())]
                                                      : random_.below(blocks.size());
}

/// A scan, mostly with its family; or some other blocks in a row.
std::vector<std::size_t> StructuredEditor::choose_group(const Blocks& blocks) {
  const std::size_t chosen = choose_block(blocks);
  std::vector<std::size_t> group;
  if (!blocks[chosen].scan) {
    for (std::size_t i = chosen;
         i < blocks.size() && !blocks[i].scan && (i == chosen || random_.chance(longer_run_share)); ++i)
      group.push_back(i);
    return group;
  }
  if (options_.left_out == Mutation::image || !random_.chance(family_share)) return {chosen};
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (are_related(blocks[chosen], blocks[i])) group.push_back(i);
  }
  return group;
}

/// Alone, with its mirror image from left to right, or with all its images.
StructuredEditor::Blocks StructuredEditor::with_some_images(const Scan& scan) {
  const int count = options_.left_out == Mutation::image ? 1
                    : random_.chance(all_images_share)   ? scan_symmetries
                                                         : random_.between(1, 2);
  Blocks images;
  for (int symmetry = 0; symmetry < count; ++symmetry) images.push_back({image_of(scan, symmetry)});
  return images;
}

/// Before that block, or before the family that it would split.
void StructuredEditor::insert_near(Blocks& blocks, std::size_t place, const Blocks& added) {
  const auto splits = [&] {
    return are_related(blocks[place - 1], blocks[place]) || (!blocks[place - 1].scan && !blocks[place].scan);
  };
  while (place > 0 && place < blocks.size() && splits()) --place;
  blocks.insert(blocks.begin() + static_cast<std::ptrdiff_t>(place), added.begin(), added.end());
}

void StructuredEditor::insert_anywhere(Blocks& blocks, const Blocks& added) {
  insert_near(blocks, random_.below(blocks.size() + 1), added);
}

void StructuredEditor::change_guard(Blocks& blocks) {
  const std::vector<std::size_t> group = choose_group(blocks);
  const std::optional<Scan> before = blocks[group[random_.below(group.size())]].scan;
  if (!before) {
    const std::vector<Spot> places = spots_in(blocks, Op::place);
    if (!places.empty()) {
      const Spot place = places[random_.below(places.size())];
      put_guard_before(place, random_guard({}, sight(), random_));
    }
    return;
  }
  // Each of the family changes as the image that it is.
  const Scan after = with_guard_changed(*before, sight(), random_);
  const int symmetries = group.size() > 1 ? scan_symmetries : 1;
  for (const auto member : std::vector(group.rbegin(), group.rend())) {
    const auto place = blocks.begin() + static_cast<std::ptrdiff_t>(member);
    Blocks changed;
    for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
      if (image_of(*before, symmetry) == place->scan) changed.push_back({image_of(after, symmetry)});
    }
    blocks.insert(blocks.erase(place), changed.begin(), changed.end());
  }
}

void StructuredEditor::add_loop(Blocks& blocks) {
  const std::vector<Spot> places = spots_in(blocks, Op::place);
  if (places.empty()) return;
  const Spot place = places[random_.below(places.size())];
  put_loop_around(place, random_.chance(0.5), program_.rules.origin);
}

void StructuredEditor::add_image(Blocks& blocks) {
  const std::size_t chosen = choose_block(blocks);
  const std::optional<Scan>& scan = blocks[chosen].scan;
  if (!scan) return;
  const Blocks images = with_some_images(random_image(*scan, sight(), random_));
  insert_near(blocks, chosen, images);
}

/// Drops, moves or copies a group. A copy of a scan gets another guard, or it would never move.
void StructuredEditor::rearrange(Blocks& blocks) {
  const std::vector<std::size_t> group = choose_group(blocks);
  Blocks taken;
  for (const std::size_t i : group) taken.push_back(blocks[i]);
  const int choice = random_.below(3);
  if (choice == 0) {
    const std::optional<Scan>& scan = taken.front().scan;
    if (scan && options_.left_out != Mutation::guard)
      taken = with_some_images(with_guard_changed(*scan, sight(), random_));
    return insert_anywhere(blocks, taken);
  }
  for (const auto member : std::vector(group.rbegin(), group.rend()))
    blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(member));
  if (choice == 1) insert_anywhere(blocks, taken);
}

/// Outside the scans, it inserts, deletes or redraws an instruction, or changes an operand. A jump stays in its block.
/// In a program that is all scans, it changes what one guard compares with.
void StructuredEditor::change_instruction(Blocks& blocks) {
  const std::vector<Spot> spots = spots_in(blocks);
  const auto within = [&](Instruction instruction, const CodeBlock& block) {
    if (is_jump(instruction.op)) set_operand(instruction, 'l', random_.between(CodeBlock::restart, block.length()));
    return instruction;
  };
  if (spots.empty()) {
    Scan& scan = blocks[random_.below(blocks.size())].scan.value();
    scan = with_test_changed(scan, sight(), random_);
    return;
  }
  const Spot spot = spots[random_.below(spots.size())];
  const int choice = random_.below(8);
  if (choice < 2) {
    insert_into(*spot.block, spot.at, {within(new_instruction(0), *spot.block)});
  } else if (choice < 4) {
    erase_from(*spot.block, spot.at);
  } else {
    const Instruction changed = choice == 4 ? new_instruction(0) : with_operand_changed(spot.instruction(), 0);
    const bool same_target = is_jump(spot.instruction().op) && changed.k == spot.instruction().k;
    spot.instruction() = same_target ? changed : within(changed, *spot.block);
  }
}

}  // namespace doline
