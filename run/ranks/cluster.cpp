#include "run/ranks/cluster.hpp"

#ifdef DOLINE_MPI
#include <mpi.h>
#endif

#include <climits>
#include <cstdlib>
#include <numeric>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// It is no `std::exception`, so that nothing catches it on its way to `serve`.
struct Dismissed {};

/// The sentence with which the work ends.
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return "it stopped following orders";
  } catch (const Error& error) {
    return error.marked();
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// Launchers tell their processes by these. Starting MPI without one would cost every short command a third of a
/// second.
bool launched_with_others() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return std::string_view(size) != "1";
  }
#ifdef DOLINE_MPI
  return std::getenv("PMIX_RANK") != nullptr;
#else
  return false;
#endif
}

/// Every rank's bytes, end to end. Each rank's number of them is known beforehand.
std::string gather_bytes(std::string_view own, [[maybe_unused]] const std::vector<int>& sizes) {
#ifdef DOLINE_MPI
  std::vector<int> starts(sizes.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
  std::string all(static_cast<std::size_t>(starts.back() + sizes.back()), '\0');
  MPI_Allgatherv(own.data(), static_cast<int>(own.size()), MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE,
                 MPI_COMM_WORLD);
  return all;
#else
  return std::string(own);
#endif
}

}  // namespace

Cluster::Cluster(std::function<int()> own_signal) : own_signal_(std::move(own_signal)) {
  if (!launched_with_others()) return;
#ifdef DOLINE_MPI
  // One thread makes all the calls, though it may not be the one that began.
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  joined_ = true;
#else
  refuse(
      "this doline was built without MPI, so every rank would do the whole job; start just one, or build it with MPI");
#endif
}

Cluster::~Cluster() {
  if (!joined_) return;
  if (leads()) exchange({}, State::dismissing);
#ifdef DOLINE_MPI
  MPI_Finalize();
#endif
}

Team Cluster::team() {
  if (size_ == 1) return {};
  return {rank_, size_, size_ * thread_count(), [this](const Message& own) { return exchange(own, State::working); }};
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
