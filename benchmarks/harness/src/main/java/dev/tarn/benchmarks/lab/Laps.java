package dev.tarn.benchmarks.lab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Times the named parts of a job whose parts build on each other, in one worker. */
public final class Laps {
  private final Child worker;
  private final Map<String, List<Double>> seconds = new HashMap<>();

  public Laps(Child worker) {
    this.worker = worker;
  }

  /** Sends the requests in turn, notes their mean time as one sample, and gives their answers. */
  public List<String> time(String part, List<String> requests) throws IOException {
    var answers = new ArrayList<String>();
    long start = System.nanoTime();
    for (String request : requests) {
      answers.add(worker.ask(request));
    }
    double each = (System.nanoTime() - start) / 1e9 / requests.size();
    seconds.computeIfAbsent(part, _ -> new ArrayList<>()).add(each);
    return answers;
  }

  /** A part's samples but the first, which warmed the worker up. */
  public Measure of(String part) {
    List<Double> samples = Objects.requireNonNull(seconds.get(part));
    return new Measure(
        samples.subList(1, samples.size()), Measure.Unit.SECONDS, worker.peakBytes());
  }
}
