#include "evolve/rater_compiler.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace doline {
namespace {

/// A value is numbered by its node. The first are the planes and zero, numbered as their rows are.
struct Node {
  Op op = Op::set;
  std::size_t left = zero_row;
  std::size_t right = zero_row;
  int dx = 0;
  int dy = 0;
  int constant = 0;
  std::size_t last_use = 0;
  int row = 0;
  bool turns = false;
};

constexpr std::size_t first_node = zero_row + 1;

/// The value that an instruction gives, as an earlier node if there is one, else as a new one.
std::size_t value_of(Node node, std::vector<Node>& nodes) {
  const bool still = node.dx == 0 && node.dy == 0;
  if (node.op == Op::addshift && still) node.op = Op::add;
  if (node.op == Op::addshift && node.left == zero_row) node.op = Op::shift;
  if (node.op == Op::set && node.constant == 0) return zero_row;
  if (node.op == Op::shift && (still || node.right == zero_row)) return node.right;
  if ((node.op == Op::add || node.op == Op::sub || node.op == Op::addshift) && node.right == zero_row) return node.left;
  if (node.op == Op::add && node.left == zero_row) return node.right;
  if (node.op == Op::mul && (node.left == zero_row || node.right == zero_row)) return zero_row;
  if ((node.op == Op::min || node.op == Op::max) && node.left == node.right) return node.left;
  if (node.op == Op::add) {
    const auto is_look = [&](std::size_t value) {
      return nodes[value].op == Op::shift && nodes[value].right < first_node;
    };
    if (is_look(node.left)) std::swap(node.left, node.right);
    if (const Node look = nodes[node.right]; is_look(node.right))
      node = {Op::addshift, node.left, look.right, look.dx, look.dy};
  }
  node.turns = node.op == Op::shift || node.op == Op::addshift || nodes[node.left].turns || nodes[node.right].turns;
  nodes.push_back(node);
  return nodes.size() - 1;
}

Node node_of(const Instruction& instruction, const std::array<std::size_t, register_count>& held) {
  const auto [op, a, b, c, k, dx, dy] = instruction;
  switch (op) {
    case Op::set: return {.constant = k};
    case Op::look_plane: return {Op::shift, zero_row, b, dx, dy};
    case Op::shift: return {op, zero_row, held.at(b), dx, dy};
    default: return {op, held.at(b), held.at(c), dx, dy};
  }
}

RaterStep step_of(const Node& node, const Node& left, const Node& right) {
  const auto byte = [](auto number) { return static_cast<std::uint8_t>(number); };
  RaterStep step{node.op,
                 byte(node.turns ? 4 : 1),
                 byte(node.row),
                 byte(left.row),
                 byte(right.row),
                 byte(left.turns),
                 byte(right.turns),
                 static_cast<std::int8_t>(node.constant),
                 {}};
  int dx = node.dx;
  int dy = node.dy;
  for (std::uint8_t& offset : step.offset) {
    offset = byte(offset_number(dx, dy));
    dx = -std::exchange(dy, dx);
  }
  return step;
}

}  // namespace

CompiledRater compile_rater(const Program& rater) {
  std::vector<Node> nodes(first_node);
  for (std::size_t i = 0; i < first_node; ++i) nodes[i].row = static_cast<int>(i);
  std::array<std::size_t, register_count> held{};
  held.fill(zero_row);
  for (const Instruction& instruction : rater.code)
    held.at(instruction.a) = value_of(node_of(instruction, held), nodes);

  nodes[held[0]].last_use = nodes.size();
  for (std::size_t i = nodes.size(); i-- > first_node;) {
    if (nodes[i].last_use == 0) continue;
    for (const std::size_t used : {nodes[i].left, nodes[i].right})
      nodes[used].last_use = std::max(nodes[used].last_use, i);
  }

  // A live value is in some register, so one more place than there are registers keeps a result apart from its
  // operands.
  std::array<std::size_t, register_count + 1> busy_until{};
  CompiledRater compiled;
  compiled.steps.reserve(nodes.size() - first_node + 1);  // Never null: the kernel tells raters apart by this address.
  for (std::size_t i = first_node; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    if (node.last_use == 0) continue;
    auto* place = std::ranges::find_if(busy_until, [&](std::size_t until) { return until < i; });
    *place = node.last_use;
    node.row = static_cast<int>(first_node) + 4 * static_cast<int>(place - busy_until.data());
    compiled.steps.push_back(step_of(node, nodes[node.left], nodes[node.right]));
  }
  compiled.rating_row = nodes[held[0]].row;
  compiled.rating_turn = nodes[held[0]].turns ? 1 : 0;
  return compiled;
}

}  // namespace doline
