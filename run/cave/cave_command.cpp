#include "run/cave/cave_command.hpp"

#include "io/grid/grid_file.hpp"
#include "run/cave/cave_request.hpp"
#include "settings/command_line.hpp"

namespace doline {

std::string cave_command_line(Record facts) {
  if (!is_endless(facts)) assign(facts, key::size.name(), to_string(size_in(facts)));
  // These are facts, but not what was asked for. A cave that settled is the same as one that ran that number of steps.
  std::vector<Key> left_out{key::wall_share};
  const auto fact = [&](Key setting) { return lookup(facts, setting.name()); };
  if (fact(key::steps) != Value("settle")) left_out.insert(left_out.end(), {key::max_steps, key::max_period});
  if (fact(key::stage) != Value()) left_out.insert(left_out.end(), {key::rule, key::steps});
  if (is_endless(facts) || fact(key::window) != Value()) left_out.push_back(key::edge);
  left_out.insert(left_out.end(), {key::activity, key::outlines});
  if (fact(key::chunk) != Value()) left_out.push_back(key::window);
  if (to_text(fact(key::scale)) == "1") left_out.push_back(key::scale);
  assign(facts, key::count.name(), lookup(facts, "frame"));
  for (const Key setting : left_out) assign(facts, setting.name(), {});
  CaveRequest request;
  return "doline cave" + flags_for(settings_of(request), facts);
}

}  // namespace doline
