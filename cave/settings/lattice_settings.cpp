#include "cave/settings/lattice_settings.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

Settings lattice_settings(std::optional<Neighborhood>& neighborhood, int& radius) {
  Setting reach =
      integer_setting(key::radius, radius, {"auto", 0}, 1, max_radius,
                      "The radius of the neighbourhood, on a 2D grid; auto means 1, or the rule's own radius");
  reach.get = [&radius] { return radius == 0 ? Value() : Value(std::int64_t{radius}); };
  return {word_setting(
              key::neighborhood, {"moore", "von-neumann", "hex"},
              "A cell's neighbours: the square or cube around it, those that share a side, or six hexagons",
              [&neighborhood](std::size_t choice) { neighborhood = static_cast<Neighborhood>(choice); },
              [&neighborhood] { return neighborhood ? Value(to_string(*neighborhood)) : Value(); })
              .by_default("moore, or the rule's own"),
          reach};
}

RuleAndFill parse_on_any_lattice(std::string_view rule) {
  try {
    return parse_rule_and_fill(rule);
  } catch (const InputError&) {
    if (rule.find(',') == std::string_view::npos) throw;
    return parse_rule_and_fill(rule, Lattice(Neighborhood::moore, max_radius));
  }
}

std::string_view rule_in_stage(std::string_view stage) { return stage.substr(0, stage.find_first_of("xX")); }

Lattice LatticeChoice::lattice(Lattice otherwise) const {
  for (const std::string& text : rules) {
    const RuleAndFill parsed = parse_on_any_lattice(text);
    if (!parsed.names_lattice) continue;
    const Lattice own = parsed.rule.lattice;
    const bool other_shape = neighborhood && *neighborhood != own.neighborhood();
    if (other_shape || (radius != 0 && radius != own.radius())) {
      refuse("the rule {} is for {}, so it cannot be used with {}; leave that out, or write the rule as D,B",
             in_quotes(trim(text)), to_string(own),
             other_shape ? phrase("`neighborhood={}`", to_string(*neighborhood)) : phrase("`radius={}`", radius));
    }
    return own;
  }
  if (dimensions && *dimensions != otherwise.dimensions()) otherwise = Lattice(Neighborhood::moore, 1, *dimensions);
  if (neighborhood && *neighborhood != otherwise.neighborhood())
    otherwise = Lattice(*neighborhood, 1, otherwise.dimensions());
  const Lattice chosen(otherwise.neighborhood(), radius == 0 ? otherwise.radius() : radius, otherwise.dimensions());
  check(chosen);
  return chosen;
}

}  // namespace doline
