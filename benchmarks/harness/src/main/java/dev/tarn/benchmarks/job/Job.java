package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** One comparison. It throws if a side fails or gives a wrong answer. */
public interface Job {
  void run(Lab lab, Report report) throws IOException;

  /** Every job by name, sized so that the largest file has {@code rows} rows. */
  static Map<String, Job> all(int rows) {
    Csv orders = Csv.orders(rows);
    var jobs = new LinkedHashMap<String, Job>();
    jobs.put("load", new Load(orders, false));
    jobs.put("load-partitioned", new Load(orders, true));
    jobs.put("load-wide", new Load(Csv.tickets(rows / 20), false));
    jobs.put("merge", new Merges(orders, rows, false));
    jobs.put("merge-partitioned", new Merges(orders, rows, true));
    jobs.put("history", SmallCommits::history);
    jobs.put("growth", SmallCommits::growth);
    jobs.put("tumbling", new Tumbling(2L * rows));
    jobs.put("nexmark", new Nexmark(rows));
    jobs.put("stream-memory", new LongStreams(rows)::memory);
    jobs.put("stream-steps", new LongStreams(rows)::steps);
    jobs.put("stream-delay", LongStreams::delay);
    jobs.put("memory-limit", new MemoryLimit(orders));
    jobs.put("preview", new Preview(Csv.orders(1000), orders));
    jobs.put("plan", LargePipeline::plan);
    jobs.put("canvas", LargePipeline::pan);
    jobs.put("slider", SliderSteps::run);
    jobs.put("long-history", LongHistory::run);
    jobs.put("start-up", StartUp::commands);
    return jobs;
  }
}
