#include "evolve/population/lessons.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void give_lessons(Archipelago own, const EvolutionOptions& options, std::int64_t generation, const Referee& referee,
                  const Context& context) {
  const Classroom classroom = referee.classroom();
  const std::int64_t members = std::ssize(own.islands) * options.population;
  const std::int64_t batches = divide_up(options.lessons, lesson_batch);
  const auto member_at = [&](std::int64_t number) -> Individual& {
    return own.islands[static_cast<std::size_t>(number / options.population)]
        .members[static_cast<std::size_t>(number % options.population)];
  };
  // A class is a few members for each thread, and a wave a fraction of a second of their batches.
  const std::int64_t class_size = 4 * std::int64_t{thread_count()};
  const std::int64_t cells = std::max(options.game.cells(), 32);
  const std::int64_t wave = std::max<std::int64_t>(1, (std::int64_t{1} << 19) / (cells * cells));
  for (std::int64_t first = 0; first < members; first += class_size) {
    std::vector<std::unique_ptr<Pupil>> pupils(static_cast<std::size_t>(std::min(class_size, members - first)));
    for (std::int64_t done = 0; done < batches; done += wave) {
      if (first + done > 0) context.stop_if_cancelled();
      parallel_each(std::ssize(pupils), [&](std::int64_t i) {
        Player& player = member_at(first + i).player;
        std::unique_ptr<Pupil>& pupil = pupils[static_cast<std::size_t>(i)];
        if (!pupil) pupil = kind_of(options.players).pupil(player, classroom);
        const Position place{generation, own.first + (first + i) / options.population,
                             (first + i) % options.population};
        const std::uint64_t key = random_bits(options.seed, Purpose::lesson, place)[0];
        for (std::int64_t batch = done; batch < std::min(done + wave, batches); ++batch) {
          const auto games =
              static_cast<int>(std::min<std::int64_t>(lesson_batch, options.lessons - batch * lesson_batch));
          pupil->learn(games, draw(key, static_cast<std::uint64_t>(batch)));
        }
        if (done + wave >= batches) player = std::exchange(pupil, nullptr)->graduate();
      });
    }
  }
}

}  // namespace doline
