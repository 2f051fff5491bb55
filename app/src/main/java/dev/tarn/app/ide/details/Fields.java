package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Reads numbers, sizes and ages from a dialog's fields. An empty field has none. */
final class Fields {

  private Fields() {}

  static Optional<Integer> count(Answers answers, Entry entry) {
    return read(
        answers,
        entry,
        "a whole number from 1",
        text -> Optional.of(text).filter(_ -> text.matches("[1-9]\\d{0,8}")).map(Integer::valueOf));
  }

  static Optional<Duration> age(Answers answers, Entry entry) {
    return read(answers, entry, "a length of time, such as 30m, 12h or 7d", Durations::parse);
  }

  /** In bytes. A bare number counts megabytes. */
  static Optional<Long> size(Answers answers, Entry entry) {
    return read(answers, entry, "a size, such as 128 MB", Fields::size);
  }

  private static Optional<Long> size(String text) {
    return Counts.parseBytes(text)
        .or(() -> Counts.parseBytes(text + " MB"))
        .filter(size -> size > 0);
  }

  private static <T> Optional<T> read(
      Answers answers, Entry entry, String wanted, Function<String, Optional<T>> reader) {
    return answers
        .find(entry)
        .map(
            text ->
                reader
                    .apply(text)
                    .orElseThrow(
                        () ->
                            TarnException.invalid(
                                "“%s” must be %s, not %s."
                                    .formatted(entry.label(), wanted, text))));
  }
}
