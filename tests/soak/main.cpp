// The soak: numbered cases until enough levels have been made. tests/soak/run builds and runs it.
//
//     soak LEVELS [FIRST_CASE [THREADS]]      soak --case NUMBER
#include <algorithm>
#include <atomic>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "cases.hpp"

namespace {

constexpr long long idle = -1;
constexpr std::size_t most_threads = 64;
std::array<std::atomic<long long>, most_threads> current_cases;
thread_local std::size_t this_thread = 0;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

[[noreturn]] void give_up(std::size_t thread, const char* why) {
  std::fprintf(stderr, "case %lld: %s\n", current_cases[thread].load(), why);
  std::_Exit(EXIT_FAILURE);
}

/// It counts processor time, so a busy or suspended machine raises no false alarm.
[[noreturn]] void watch_for_hangs(std::size_t threads) {
  const double most_seconds = 30.0 * static_cast<double>(threads);
  std::vector<std::pair<long long, double>> watched(threads, {idle, 0});
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(250))) {
    for (std::size_t thread = 0; thread < threads; ++thread) {
      auto& [number, since] = watched[thread];
      if (const long long now = current_cases[thread]; now != number || now == idle)
        watched[thread] = {now, cpu_seconds()};
      if (cpu_seconds() - since > most_seconds) give_up(thread, "it hangs");
    }
  }
}

std::optional<long long> number_in(std::string_view text) {
  long long number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || number < 0) return std::nullopt;
  return number;
}

soak::Outcome run(long long number, std::ostream* log = nullptr) {
  current_cases[this_thread] = number;
  soak::Dice dice(static_cast<std::uint64_t>(number), {}, log);
  soak::Outcome outcome = soak::run_case(dice);
  current_cases[this_thread] = idle;
  return outcome;
}

/// What a plan has if its text has one of these words.
struct Feature {
  std::string_view name;
  std::vector<std::string_view> words;
  long long levels = 0;
};

class Tally {
 public:
  explicit Tally(long long wanted) : wanted_(wanted) {}

  [[nodiscard]] long long faults() const { return faults_; }

  /// Whether more are wanted.
  bool add(long long number, const soak::Outcome& outcome) {
    const std::scoped_lock lock(mutex_);
    if (!outcome.fault.empty()) {
      std::cout << "case " << number << ": " << outcome.fault << std::endl;
      ++faults_;
    }
    ++(outcome.levels > 0 ? plans_ : refused_);
    saved_ += outcome.saved;
    by_kind_.at(static_cast<std::size_t>(outcome.kind)) += outcome.levels;
    for (Feature& feature : features_) {
      const auto is_there = [&](auto word) { return outcome.plan.find(word) != std::string::npos; };
      if (std::ranges::any_of(feature.words, is_there)) feature.levels += outcome.levels;
    }
    levels_ += outcome.levels;
    if (levels_ % report_every < outcome.levels) {
      std::cout << levels_ << " of " << wanted_ << " levels, " << faults_ << " faults, "
                << static_cast<int>(cpu_seconds()) << " s" << std::endl;
    }
    return levels_ < wanted_ && faults_ < most_faults;
  }

  /// As the rows of the table in docs/testing.md.
  void print() const {
    const auto row = [](const std::string& name, long long count) {
      std::string digits = std::to_string(count);
      for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
      std::cout << "| " << name << " | " << digits << " |\n";
    };
    for (std::size_t kind = 0; kind < by_kind_.size(); ++kind)
      row(std::string(soak::case_kinds.at(kind).name), by_kind_.at(kind));
    row("**All levels**", levels_);
    for (const Feature& it : features_) row("With " + std::string(it.name), it.levels);
    row("Saved and loaded, or exported", saved_);
    row("Plans that made them", plans_);
    row("Further plans, refused", refused_);
    row("Faults", faults_);
    row("Seconds of processor time", static_cast<long long>(cpu_seconds()));
  }

 private:
  static constexpr long long most_faults = 200;
  static constexpr long long report_every = 500'000;

  std::mutex mutex_;
  long long wanted_;
  long long levels_ = 0;
  long long saved_ = 0;
  long long plans_ = 0;
  long long refused_ = 0;
  long long faults_ = 0;
  std::array<long long, soak::case_kinds.size()> by_kind_{};
  std::vector<Feature> features_{
      {"`Delve` or `Accretion`", {"\"delve", "\"accretion"}},
      {"terrain passes", {"\"lakes", "\"river", "\"bridges", "\"plants", "\"secrets"}},
      {"vaults", {"\"prefab\""}},
      {"masks", {"\"mask\""}},
      {"patchworks", {"\"patchwork"}},
      {"`WideWays`", {"\"wide_ways"}},
      {"`Locks`", {"\"allow_fewer"}}};
};

/// Returns the number of faults.
long long soak_for(long long wanted, long long first, std::size_t threads) {
  Tally tally(wanted);
  std::atomic<long long> next = first;
  std::vector<std::thread> workers;
  workers.reserve(threads);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    workers.emplace_back([&, thread] {
      this_thread = thread;
      for (long long number = next++; tally.add(number, run(number));) number = next++;
    });
  }
  for (std::thread& worker : workers) worker.join();
  std::cout << "cases " << first << " to " << next - 1 << '\n';
  tally.print();
  return tally.faults();
}

}  // namespace

int main(int count, char** arguments) {
  const bool replay = count == 3 && std::string_view(arguments[1]) == "--case";
  const std::optional<long long> levels = count > 1 ? number_in(arguments[1]) : std::nullopt;
  const std::optional<long long> first = count > 2 ? number_in(arguments[2]) : 0;
  const std::optional<long long> cores = count > 3 ? number_in(arguments[3]) : 1;
  if (count > 4 || !first || !cores || (!replay && !levels)) {
    std::cerr << "usage: soak LEVELS [FIRST_CASE [THREADS]], or soak --case NUMBER\n";
    return 2;
  }
  for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGSEGV}) {
    std::signal(signal, [](int /*signal*/) { give_up(this_thread, "it crashes"); });
  }
  const auto threads = static_cast<std::size_t>(std::clamp<long long>(*cores, 1, most_threads));
  std::thread(watch_for_hangs, threads).detach();
  if (!replay) return soak_for(*levels, *first, threads) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  const std::string fault = run(*first, &std::cout).fault;
  std::cout << (fault.empty() ? "no fault" : fault) << '\n';
  return fault.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
