package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads some or all rows of an input to find its columns and their types. */
final class Survey {
  private static final int MOST_COLUMNS = 10_000;
  static final int SAMPLE_VALUES = 30_000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** Every file adds these to the sample, so that columns that only it has are seen. */
  private static final int LEAST_ROWS_OF_A_FILE = 5;

  private final TextInput input;
  private final List<Notation> notations = new ArrayList<>();
  private final Map<String, DataType> types = new HashMap<>();
  private final Map<String, Reading> settled = new HashMap<>();
  private final Map<String, Candidate> candidates = new LinkedHashMap<>();
  private final Set<String> named = new HashSet<>();
  private final List<CsvLayout> layouts = new ArrayList<>();
  private final List<Findings.Doubt> doubts = new ArrayList<>();
  private List<String> lastNames = List.of();
  private List<Candidate> lastCandidates = List.of();
  private Optional<Reject> firstReject = Optional.empty();
  private long rows;
  private long values;
  private long characters;
  private boolean whole = true;
  private boolean plain = true;

  /**
   * A column that has been seen.
   *
   * @param settled the reading of a declared type, once the first rows have fixed it
   */
  private record Candidate(String name, Evidence evidence, @Nullable Reading settled) {}

  /**
   * What a survey has seen, for another to go on from. Its form is part of the stored format.
   *
   * @param layouts one for each delimiter, the first file's first
   */
  record Kept(List<KeptColumn> columns, List<CsvLayout> layouts) {
    static final Kept NOTHING = new Kept(List.of(), List.of());
  }

  /** A column of {@link Kept}. */
  record KeptColumn(String name, boolean named, Evidence.Kept evidence) {}

  /** Goes on from an earlier survey. The caller supplies the rows. */
  Survey(TextInput input, Kept kept) {
    this(input);
    layouts.addAll(kept.layouts());
    for (KeptColumn column : kept.columns()) {
      candidate(column.name()).evidence().restore(column.evidence());
      if (column.named()) {
        named.add(input.key(column.name()));
      }
    }
  }

  private Survey(TextInput input) {
    this.input = input;
    input.types().forEach((name, type) -> types.put(input.key(name), type));
    notations.addAll(input.dateNotations());
    for (char mark : input.decimal().map(List::of).orElse(List.of('.', ','))) {
      notations.add(new Notation.Numbers(mark));
    }
    notations.add(new Notation.Truths());
    notations.add(new Notation.Times());
  }

  /** Looks at the first rows. Bad ones are left for the run to report. */
  static Findings sample(TextInput input, Cancellation cancellation) {
    Survey survey = new Survey(input);
    try (Cursor cursor = new Cursor(input, cancellation)) {
      while (cursor.nextFile()) {
        survey.begin(cursor);
        Entry entry = cursor.next();
        for (int taken = 0;
            entry != null && (taken < LEAST_ROWS_OF_A_FILE || !survey.hasEnough());
            taken++) {
          survey.characters += cursor.text().length() + 1;
          survey.add(entry, cursor);
          entry = cursor.next();
        }
        survey.whole &= entry == null;
      }
    }
    // A small input is read sooner than DuckDB's reader is set up.
    survey.plain &= !survey.whole;
    return survey.findings();
  }

  /**
   * Looks at every row. Declared types keep the readings that they had {@code before}.
   *
   * @param rejects takes each row that cannot be read
   */
  static Findings whole(
      TextInput input, Findings before, Consumer<Reject> rejects, Cancellation cancellation) {
    Survey survey = new Survey(input);
    before.fields().stream()
        .filter(Findings.Field::declared)
        .forEach(field -> survey.settled.put(field.key(), field.reading()));
    try (Cursor cursor = new Cursor(input, cancellation)) {
      while (cursor.nextFile()) {
        survey.begin(cursor);
        for (Entry entry; (entry = cursor.next()) != null; ) {
          survey.add(entry, cursor).ifPresent(rejects);
        }
      }
    }
    return survey.findings();
  }

  /**
   * Sees a row that is no reject.
   *
   * @param asksDeclared whether it has a say in how declared types are spelt
   */
  void see(Entry.Row row, boolean asksDeclared) {
    rows++;
    List<String> names = row.members().names();
    for (int i = 0; i < names.size(); i++) {
      Evidence evidence = candidate(names.get(i)).evidence();
      if (asksDeclared || !types.containsKey(input.key(names.get(i)))) {
        evidence.add(row.members().values().get(i), row);
      }
    }
  }

  Kept kept() {
    List<KeptColumn> columns = new ArrayList<>();
    candidates.forEach(
        (key, column) ->
            columns.add(
                new KeptColumn(column.name(), named.contains(key), column.evidence().kept())));
    Set<Character> delimiters = new HashSet<>();
    return new Kept(
        columns, layouts.stream().filter(layout -> delimiters.add(layout.delimiter())).toList());
  }

  private boolean hasEnough() {
    return values >= SAMPLE_VALUES || characters >= SAMPLE_CHARACTERS;
  }

  private void begin(Cursor cursor) {
    cursor.layout().ifPresent(layout -> begin(cursor.file().name(), layout));
  }

  /** Sees a delimited file's columns. */
  void begin(String file, CsvLayout layout) {
    layouts.add(layout);
    for (String name : layout.names()) {
      candidate(name);
      if (!layout.unnamed().contains(name)) {
        named.add(input.key(name));
      }
    }
    if (!layout.title().isEmpty()) {
      doubtOnce(
          ReadFile.SKIP,
          "%s: the table seems to start on line %s, so the title %s is passed over. Set skip to %s to agree, or to 0 to read it."
              .formatted(file, layout.skip() + 1, Reject.quote(layout.title()), layout.skip()));
    }
    if (!layout.header() && !layout.names().isEmpty() && input.overrides().header().isEmpty()) {
      doubtOnce(
          ReadFile.HEADER,
          file
              + ": the first row looks like data, so the columns are called column1 and so on. Set"
              + " header to say which it is.");
    }
  }

  private void doubtOnce(Setting<?> setting, String message) {
    if (doubts.stream().noneMatch(doubt -> doubt.setting().equals(setting))) {
      doubts.add(new Findings.Doubt(setting, message));
    }
  }

  private Optional<Reject> add(Entry entry, Cursor cursor) {
    Optional<Reject> reject =
        switch (entry) {
          case Reject broken -> Optional.of(broken);
          case Entry.Row row -> addRow(row, cursor);
        };
    rows++;
    firstReject = firstReject.or(() -> reject);
    plain &= reject.isEmpty() && !cursor.sawPadding();
    return reject;
  }

  private Optional<Reject> addRow(Entry.Row row, Cursor cursor) {
    List<String> names = row.members().names();
    if (!names.equals(lastNames)) {
      lastNames = names;
      lastCandidates = names.stream().map(this::candidate).toList();
    }
    values += names.size();
    for (int i = 0; i < names.size(); i++) {
      Candidate candidate = lastCandidates.get(i);
      Value value = row.members().values().get(i);
      if (candidate.settled() == null) {
        candidate.evidence().add(value, row);
      } else if (value != null) {
        try {
          candidate.settled().read(value);
        } catch (Misfit misfit) {
          return Optional.of(Reject.ofValue(row, candidate.name(), value, misfit, cursor.text()));
        }
      }
    }
    return Optional.empty();
  }

  private Candidate candidate(String name) {
    Candidate candidate =
        candidates.computeIfAbsent(
            input.key(name),
            key ->
                new Candidate(
                    name, new Evidence(notations, types.containsKey(key)), settled.get(key)));
    if (candidates.size() > MOST_COLUMNS) {
      throw TarnException.failed(
          "%s has more than %s columns, which is the most that can be read."
              .formatted(input.name(), MOST_COLUMNS));
    }
    return candidate;
  }

  Findings findings() {
    input.types().keySet().forEach(this::requireColumn);

    Judge judge =
        new Judge(
            candidates.values().stream().map(Candidate::evidence).toList(), layouts, doubts::add);
    List<String> names = Names.distinct(candidates.values().stream().map(Candidate::name).toList());
    List<Findings.Field> fields = new ArrayList<>();
    candidates.forEach(
        (key, candidate) -> fields.add(field(key, names.get(fields.size()), candidate, judge)));
    if (fields.stream().allMatch(Findings.Field::hidden)) {
      if (firstReject.isPresent()) {
        throw TarnException.failed(firstReject.get().describe());
      }
      throw TarnException.failed(
          input.name()
              + " is empty, so its columns are unknown. To read it as no rows, name them under"
              + " types.");
    }
    long bytes = input.files().stream().mapToLong(InputFile::size).sum();
    long estimate = whole ? rows : bytes / Math.max(1, characters / rows);
    return new Findings(
        List.copyOf(fields), List.copyOf(layouts), List.copyOf(doubts), whole, plain, estimate);
  }

  /** A key of JSON can be absent from any number of rows, but a header names every column. */
  private void requireColumn(String name) {
    if (candidates.containsKey(input.key(name))) {
      return;
    }
    if (rows > 0 || !layouts.stream().allMatch(layout -> layout.names().isEmpty())) {
      String hint = Spelling.hint(name, candidates.values().stream().map(Candidate::name).toList());
      if (input.format().isDelimited()) {
        throw TarnException.invalid(
            "There is a type for %s, but %s has no such column.%s"
                .formatted(name, input.name(), hint));
      }
      doubts.add(
          new Findings.Doubt(
              ReadFile.TYPES, "No row read so far has the key %s.%s".formatted(name, hint)));
    }
    candidate(name);
  }

  private Findings.Field field(String key, String name, Candidate candidate, Judge judge) {
    DataType type = types.get(key);
    Evidence evidence = candidate.evidence();
    Reading reading =
        candidate.settled() != null
            ? candidate.settled()
            : type != null ? judge.declare(name, type, evidence) : judge.guess(name, evidence);
    if (reading instanceof Reading.Typed typed && typed.type() != Simple.DOUBLE) {
      plain &=
          evidence.tallies().stream()
              .filter(tally -> tally.notation().equals(typed.notation()))
              .allMatch(Tally::isPlain);
    }
    boolean hidden =
        input.format().isDelimited()
            && !named.contains(key)
            && reading.equals(Reading.Undecided.UNSEEN);
    return new Findings.Field(key, name, reading, type != null, hidden);
  }
}
