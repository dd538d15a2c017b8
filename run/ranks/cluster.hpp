// The ranks of an MPI job, as a communicator. This is all that doline knows of MPI.
#pragma once

#include <functional>

#include "kernels/exec/communicator.hpp"

namespace doline {

class Cluster {
 public:
  /// Joins the other ranks if an MPI launcher started this process, unless DOLINE_MPI is 0. `own_signal` gives the
  /// signal that this process has caught, or 0.
  explicit Cluster(std::function<int()> own_signal);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  /// On the first rank, dismisses the others, wherever they are in their work.
  ~Cluster();

  /// Throws InputError if an MPI launcher started other ranks, and this build has no MPI.
  void require_usable() const;

  /// A warning if a launcher started other copies that are not in the communicator, or else nothing.
  [[nodiscard]] std::string doubt() const;

  [[nodiscard]] bool leads() const { return rank_ == 0; }

  /// Each rank is taken to have the threads that the caller has. It is valid while the cluster lives.
  [[nodiscard]] Communicator communicator();

  /// A signal that this rank has caught, or that another had by the last exchange; or 0.
  [[nodiscard]] int signal() const;

  /// On any rank but the first: runs `work` until dismissed. What it throws becomes an Error on the first rank.
  void serve(const std::function<void()>& work);

 private:
  enum class State : int { working, failed, dismissing };

  std::vector<Message> exchange(const Message& own, State state);

  std::function<int()> own_signal_;
  int started_ = 0;  ///< Processes, by what their launcher says.
  bool joined_ = false;
  int rank_ = 0;
  int rank_on_node_ = 0;
  int size_ = 1;
  int others_signal_ = 0;
};

}  // namespace doline
