// Runs the benchmarks, then prints the ratios. Google Benchmark's flags work as usual.
#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "baselines/yardstick.hpp"
#include "race.hpp"

namespace bench {

std::string textbook(dk::Size size) {
  static std::set<std::string> added;
  std::string name = name_of("Y", size);
  if (!added.insert(name).second) return name;
  return add(name, [size] {
    return
        [size, tiles = std::vector<std::uint8_t>(static_cast<std::size_t>(size.area()))]() mutable {
          textbook_backtracker(tiles, size.width, size.height);
          return tiles.data();
        };
  });
}

namespace {

/// Keeps each benchmark's best repetition, which is the one least disturbed by the machine.
class BestTimes : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      const bool by_cpu = run.run_name.time_type.empty();
      const double time = by_cpu ? run.GetAdjustedCPUTime() : run.GetAdjustedRealTime();
      const auto [entry, is_new] = times_.emplace(run.run_name.function_name, time);
      entry->second = std::min(entry->second, time);
      if (is_new) ++finished_;
      std::fprintf(stderr, "%d timed\r", finished_);
    }
  }

  void print_times() const {
    std::printf("\n## Times\n\n| benchmark | microseconds |\n|---|--:|\n");
    for (const auto& [name, time] : times_) std::printf("| %s | %.2f |\n", name.c_str(), time);
  }

  void print_ratios() const {
    std::map<std::string, std::vector<const Ratio*>> tables;
    for (const Ratio& row : ratios()) {
      if (times_.contains(row.ours) && times_.contains(row.baseline))
        tables[row.table].push_back(&row);
    }
    for (const auto& [title, rows] : tables) {
      std::printf(
          "\n## %s\n\n| ours | microseconds | against | ratio | target |\n|---|--:|---|--:|---|\n",
          title.c_str());
      for (const Ratio* row : rows) print(*row);
    }
  }

 private:
  void print(const Ratio& row) const {
    const double time = times_.at(row.ours);
    const double ratio = row.factor * times_.at(row.baseline) / time;
    const std::string& against = row.meaning.empty() ? row.baseline : row.meaning;
    std::printf("| %s | %.2f | %s | %.2f | ", row.ours.c_str(), time, against.c_str(), ratio);
    if (row.target > 0) std::printf("%g%s ", row.target, ratio < row.target ? " MISSED" : "");
    std::printf("|\n");
  }

  std::map<std::string, double> times_;
  int finished_ = 0;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  // Short, interleaved repetitions give both sides of a ratio the same share of any noise.
  std::vector<std::string> words{argv[0], "--benchmark_min_time=0.02", "--benchmark_repetitions=5",
                                 "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char*> arguments(words.size());
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](auto& word) { return word.data(); });
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

  for (const auto add_all : bench::Suite::all()) add_all();
  bench::BestTimes best;
  benchmark::RunSpecifiedBenchmarks(&best);
  best.print_times();
  best.print_ratios();
}
