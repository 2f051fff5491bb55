package dev.tarn.benchmarks.worker;

import java.util.List;

/** A worker's end of the conversation with the lab. */
final class Requests {
  /** Does what the words of one request ask. */
  interface Handler {
    Object answer(List<String> words) throws Exception;
  }

  private Requests() {}

  /** Answers until the input ends or a request fails, and then ends the process. */
  static void serve(Handler handler) {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, failure) -> {
              failure.printStackTrace(System.err);
              System.exit(1);
            });
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      try {
        IO.println("=" + handler.answer(List.of(line.split("\t", -1))));
      } catch (Exception e) {
        throw new IllegalStateException("Could not answer: " + line, e);
      }
    }
    System.exit(0);
  }
}
