#include "run/cave/cave_command.hpp"

#include "io/grid/grid_file.hpp"
#include "run/base/command_line.hpp"
#include "run/cave/cave_request.hpp"

namespace doline {

std::string cave_command_line(Record facts) {
  if (!is_endless(facts))
    assign(facts, "size", to_string(Extent{lookup_integer(facts, "width"), lookup_integer(facts, "height")}));
  // These are facts, but not what was asked for. A cave that settled is the same as one that ran that number of steps.
  std::vector<std::string> left_out{"wall_share"};
  if (lookup(facts, "steps") != Value("settle")) left_out.emplace_back("max_steps");
  if (lookup(facts, "stage") != Value()) left_out.insert(left_out.end(), {"rule", "steps"});
  if (is_endless(facts)) left_out.emplace_back("edge");
  if (lookup(facts, "chunk") != Value()) left_out.emplace_back("window");
  if (to_text(lookup(facts, "scale")) == "1") left_out.emplace_back("scale");
  assign(facts, "count", lookup(facts, "frame"));
  for (const std::string& name : left_out) assign(facts, name, {});
  CaveRequest request;
  return "doline cave" + flags_for(settings_of(request), facts);
}

}  // namespace doline
