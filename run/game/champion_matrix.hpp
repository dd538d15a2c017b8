// How a run's past champions do against one another.
#pragma once

#include <optional>
#include <vector>

#include "io/base/output_file.hpp"
#include "kernels/context.hpp"

namespace doline {

struct ChampionMatrix {
  std::vector<std::int64_t> generations;  ///< An even spread of up to 16.
  std::vector<double> scores;             ///< Of each row's champion against each column's.
};

/// Nothing unless the path is the folder of an evolution with two past champions.
[[nodiscard]] std::optional<ChampionMatrix> champion_matrix(const Path& path, std::int64_t games,
                                                            const Context& context);

}  // namespace doline
