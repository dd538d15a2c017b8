#include "evolve/rater/compiler.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "evolve/rater/liveness.hpp"

namespace doline {
namespace {

/// What a register holds: a node's value, read at an offset. The first nodes are the planes and zero, numbered as their
/// places are.
struct Held {
  std::size_t node = zero_place;
  int dx = 0;
  int dy = 0;

  [[nodiscard]] bool is_zero() const { return node == zero_place; }
  [[nodiscard]] bool shifts() const { return dx != 0 || dy != 0; }
  friend bool operator==(const Held&, const Held&) = default;
};

struct Node {
  Op op = Op::set;
  Held left{};
  Held right{};
  int constant = 0;
  std::size_t last_use = 0;
  int place = 0;
};

constexpr std::size_t first_node = zero_place + 1;

class Graph {
 public:
  Graph(const Program& rater, bool gravity) : gravity_(gravity), nodes_(first_node) {
    for (std::size_t i = 0; i < first_node; ++i) nodes_[i].place = static_cast<int>(i);
    for (const Instruction& instruction : live_part(rater).code) {
      const Held result = value_of(instruction);
      registers_.at(instruction.a) = result;
    }
    rating_ = in_place(0).node;
  }

  CompiledRater steps() {
    note_last_uses();
    // A live value is in some register, so one more place than there are registers keeps a result apart from its
    // operands.
    std::array<std::size_t, rater_places - first_turning> busy_until{};
    int next_shared = first_node;
    const auto is_shared = [&](const Held& held) { return !held.shifts() && nodes_[held.node].place < first_turning; };
    CompiledRater compiled;
    compiled.steps.reserve(nodes_.size() - first_node);
    for (std::size_t i = first_node; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      if (node.last_use == 0) continue;
      if (is_shared(node.left) && is_shared(node.right) && next_shared < first_turning) {
        node.place = next_shared++;
      } else {
        auto* free = std::ranges::find_if(busy_until, [&](std::size_t until) { return until < i; });
        *free = node.last_use;
        node.place = first_turning + static_cast<int>(free - busy_until.data());
      }
      // A shared step depends only on shared ones, so it may go before all the others.
      compiled.steps.insert(
          node.place < first_turning ? compiled.steps.begin() + compiled.shared_steps++ : compiled.steps.end(),
          {node.op, static_cast<std::uint8_t>(node.place), static_cast<std::int8_t>(node.constant),
           operand_of(node.left), operand_of(node.right)});
    }
    compiled.rating_place = nodes_[rating_].place;
    for (std::size_t i = 0; i < first_node; ++i) compiled.fixed_places_read |= nodes_[i].last_use > 0 ? 1U << i : 0;
    return compiled;
  }

 private:
  Held add_node(const Node& node) {
    nodes_.push_back(node);
    return {nodes_.size() - 1};
  }

  /// A register's value without an offset. Two offsets cannot be added, since the first loses what it moves off the
  /// board.
  Held in_place(std::size_t number) {
    Held& held = registers_.at(number);
    if (held.shifts()) held = add_node({Op::shift, {held.node}, held});
    return held;
  }

  Held shifted(std::size_t number, int dx, int dy) {
    const Held& held = registers_.at(number);
    return (dx == 0 && dy == 0) || held.is_zero() ? held : Held{in_place(number).node, dx, dy};
  }

  Held combined(Op op, Held left, Held right) {
    // The kernels are quickest when only the right operand has an offset.
    if (op != Op::sub && (left.is_zero() || (left.shifts() && !right.is_zero()))) std::swap(left, right);
    if ((op == Op::add || op == Op::sub) && right.is_zero()) return left;
    if ((op == Op::mul && right.is_zero()) || (op == Op::sub && left == right)) return {};
    if ((op == Op::min || op == Op::max) && left == right) return left;
    return add_node({op, left, right});
  }

  Held value_of(const Instruction& instruction) {
    const auto [op, a, b, c, k, dx, dy] = instruction;
    switch (op) {
      case Op::set: return k == 0 ? Held() : add_node({.constant = k});
      case Op::look_plane: return {b, dx, dy};
      case Op::shift: return shifted(b, dx, dy);
      case Op::addshift: {
        const Held moved = shifted(c, dx, dy);
        return combined(Op::add, registers_.at(b), moved);
      }
      default: return combined(op, registers_.at(b), registers_.at(c));
    }
  }

  void note_last_uses() {
    nodes_[rating_].last_use = nodes_.size();
    for (std::size_t i = nodes_.size(); i-- > first_node;) {
      if (nodes_[i].last_use == 0 || nodes_[i].op == Op::set) continue;
      for (const std::size_t used : {nodes_[i].left.node, nodes_[i].right.node})
        nodes_[used].last_use = std::max(nodes_[used].last_use, i);
    }
  }

  [[nodiscard]] RaterOperand operand_of(Held held) const {
    RaterOperand result{static_cast<std::uint8_t>(nodes_[held.node].place), {}};
    for (std::uint8_t& offset : result.offset) {
      offset = static_cast<std::uint8_t>(offset_number(held.dx, held.dy));
      held.dx = gravity_ ? -held.dx : -std::exchange(held.dy, held.dx);
    }
    return result;
  }

  bool gravity_;
  std::vector<Node> nodes_;
  std::array<Held, register_count> registers_{};
  std::size_t rating_ = zero_place;
};

}  // namespace

CompiledRater compile_rater(const Program& rater, bool gravity) { return Graph(rater, gravity).steps(); }

}  // namespace doline
