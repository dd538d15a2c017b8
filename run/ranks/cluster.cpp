#include "run/ranks/cluster.hpp"

#ifdef DOLINE_MPI
#include <dlfcn.h>
#include <mpi.h>
#endif

#include <charconv>
#include <climits>
#include <cstdlib>
#include <numeric>

#include "kernels/base/kept_signals.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

#ifdef DOLINE_MPI_LIBRARY
/// The library is loaded on first use, so that a short command need not wait for it.
void* mpi_symbol(const char* name) {
  static void* const library = dlopen(DOLINE_MPI_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
  // By the process's own order of search, so that a preloaded profiler comes first.
  void* const found = library == nullptr ? nullptr : dlsym(RTLD_DEFAULT, name);
  if (found != nullptr) return found;
  fail("cannot load {}; start doline with the MPI that it was built with, or set DOLINE_MPI=0", DOLINE_MPI_LIBRARY);
}

#define DOLINE_MPI_CALL(name) reinterpret_cast<decltype(&(name))>(mpi_symbol(#name))
// Open MPI's constants are addresses in the library.
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, name) static_cast<type>(mpi_symbol(#name))
#else
#define DOLINE_MPI_CALL(name) name
#endif

/// It is no `std::exception`, so that nothing catches it on its way to `serve`.
struct Dismissed {};

/// The message with which the work ends.
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return "it stopped responding to rank 0";
  } catch (const Error& error) {
    return error.marked();
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// A number in the environment, or 0.
int number_in(const char* variable) {
  const char* const found = std::getenv(variable);
  const std::string_view text = found == nullptr ? "" : found;
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The ranks that an MPI launcher says it has started, or 0.
int launched_ranks() {
  const int open_mpi = number_in("OMPI_COMM_WORLD_SIZE");
  return open_mpi > 0 ? open_mpi : number_in("PMI_SIZE");
}

bool opted_out() {
  const char* const wish = std::getenv("DOLINE_MPI");
  const std::string word = lower(wish == nullptr ? "" : wish);
  return word == "0" || word == "off" || word == "no" || word == "false";
}

/// Every rank's bytes, end to end. Each rank's number of them is known beforehand.
std::string gather_bytes(std::string_view own, [[maybe_unused]] const std::vector<int>& sizes) {
#ifdef DOLINE_MPI
  std::vector<int> starts(sizes.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
  std::string all(static_cast<std::size_t>(starts.back() + sizes.back()), '\0');
  DOLINE_MPI_CALL(MPI_Allgatherv)
  (own.data(), static_cast<int>(own.size()), MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE,
   MPI_COMM_WORLD);
  return all;
#else
  return std::string(own);
#endif
}

}  // namespace

Cluster::Cluster(std::function<int()> own_signal) : own_signal_(std::move(own_signal)) {
  if (opted_out()) return;
  started_ = launched_ranks() > 0 ? launched_ranks() : number_in("SLURM_STEP_NUM_TASKS");
#ifdef DOLINE_MPI
  // Starting MPI without a launcher would cost every short command a third of a second.
  if (launched_ranks() == 1 || (launched_ranks() == 0 && std::getenv("PMIX_RANK") == nullptr)) return;
  // One thread makes all the calls, though it may not be the one that began.
  int provided = 0;
  const KeptSignals kept;  // MPI may load the OpenCL drivers, to learn the machine's layout.
  DOLINE_MPI_CALL(MPI_Init_thread)(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  DOLINE_MPI_CALL(MPI_Comm_rank)(MPI_COMM_WORLD, &rank_);
  DOLINE_MPI_CALL(MPI_Comm_size)(MPI_COMM_WORLD, &size_);
  MPI_Comm node = MPI_COMM_NULL;
  DOLINE_MPI_CALL(MPI_Comm_split_type)(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node);
  DOLINE_MPI_CALL(MPI_Comm_rank)(node, &rank_on_node_);
  DOLINE_MPI_CALL(MPI_Comm_free)(&node);
  joined_ = true;
#endif
}

void Cluster::require_usable() const {
  if (joined_ || started_ <= 1 || launched_ranks() == 0) return;
  refuse(
      "this doline was built without MPI, so every rank would do the whole job; start just one, or build it with MPI, "
      "or set DOLINE_MPI=0 if each has a job of its own");
}

std::string Cluster::doubt() const {
  if (started_ <= 1 || size_ > 1) return "";
#ifdef DOLINE_MPI
  constexpr std::string_view mend = "to share it, start them with the mpirun of doline's MPI, or with srun --mpi=pmix";
#else
  constexpr std::string_view mend = "this doline was built without MPI, so start just one";
#endif
  return phrase(
      "{} started {} copies that MPI has not joined, so each does the whole job; {}; or set DOLINE_MPI=0 if each has a "
      "job of its own",
      launched_ranks() > 0 ? "the launcher" : "srun", started_, mend);
}

Cluster::~Cluster() {
  if (!joined_) return;
  if (leads()) exchange({}, State::dismissing);
#ifdef DOLINE_MPI
  DOLINE_MPI_CALL(MPI_Finalize)();
#endif
}

Communicator Cluster::communicator() {
  if (size_ == 1) return {};
  return {rank_, size_, size_ * thread_count(), [this](const Message& own) { return exchange(own, State::working); },
          rank_on_node_};
}

int Cluster::signal() const { return own_signal_() != 0 ? own_signal_() : others_signal_; }

// All traffic is this one exchange, and each begins with every rank's state. So a rank that has failed, or the first
// one when it is done, meets the others in whichever exchange they have reached.
std::vector<Message> Cluster::exchange(const Message& own, State state) {
  struct Header {
    std::size_t bytes;
    State state;
    int signal;
  };
  const auto ranks = static_cast<std::size_t>(size_);
  Message heads;
  heads.bytes = gather_bytes(Message().put(Header{own.bytes.size(), state, own_signal_()}).bytes,
                             std::vector<int>(ranks, sizeof(Header)));
  std::vector<Header> headers;
  std::vector<int> sizes;
  std::size_t total = 0;
  while (!heads.used_up()) {
    const Header& header = headers.emplace_back(heads.take<Header>());
    sizes.push_back(static_cast<int>(header.bytes));
    total += header.bytes;
    if (header.signal != 0) others_signal_ = header.signal;
  }
  if (state == State::dismissing) return {};
  if (headers[0].state == State::dismissing) throw Dismissed();
  if (total > INT_MAX) fail("the ranks cannot exchange over 2 GiB at once; use a smaller population");

  const std::string bytes = gather_bytes(own.bytes, sizes);
  std::vector<Message> all(ranks);
  for (std::size_t rank = 0, at = 0; rank < ranks; at += headers[rank++].bytes) {
    all[rank].bytes = bytes.substr(at, headers[rank].bytes);
    if (headers[rank].state == State::failed) fail("rank {}: {}", rank, all[rank].bytes);
  }
  return all;
}

void Cluster::serve(const std::function<void()>& work) {
  try {
    Message failure;
    failure.bytes = failure_of(work);
    // Each exchange throws this rank's own failure back at it, until the first rank has heard and dismisses it.
    while (true) failure_of([&] { exchange(failure, State::failed); });
  } catch (const Dismissed&) {
    return;
  }
}

}  // namespace doline
