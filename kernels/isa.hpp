// Instruction sets. Every one gives the same bits; they differ only in speed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace doline {

enum class Isa { scalar, sse2, avx2, avx512, neon };

/// Those that this build has and this CPU runs, slowest first.
[[nodiscard]] std::vector<Isa> available_isas();
[[nodiscard]] bool is_available(Isa isa);
[[nodiscard]] Isa best_isa();

/// Throws InputError, naming the ones that would do, unless `isa` is available.
void require_available(Isa isa);

/// Reads the name of an available instruction set, or "auto" for the best. Throws InputError.
[[nodiscard]] Isa parse_isa(std::string_view text);
[[nodiscard]] std::string to_string(Isa isa);

}  // namespace doline
