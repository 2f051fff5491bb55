package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rows of watched CSV or JSON files have shown. */
final class TextKnowledge implements Knowledge {
  private final TextInput settings;
  private final EventTime time;
  private final Kept kept;
  private final Optional<Findings> findings;

  /**
   * Its form is part of the stored format.
   *
   * @param timeName the column of event times as the files spell it; empty if they have none
   * @param timeType its type, which like a declared one rejects values rather than widen
   */
  private record Kept(Survey.Kept survey, boolean hasRows, String timeName, String timeType) {}

  /** Nothing but what the settings say. Their input has one file, which stands for the pattern. */
  static TextKnowledge of(TextInput settings, EventTime time) {
    Kept nothing = new Kept(Survey.Kept.NOTHING, false, time.column().orElse(""), "");
    return new TextKnowledge(settings, time, nothing, null);
  }

  private TextKnowledge(TextInput settings, EventTime time, Kept kept, @Nullable Survey survey) {
    this.settings = settings;
    this.time = time;
    this.kept = kept;
    boolean knowsColumns = !kept.survey().columns().isEmpty() || !settings.types().isEmpty();
    this.findings =
        knowsColumns
            ? Optional.of(
                (survey == null ? new Survey(declaring(kept), kept.survey()) : survey).findings())
            : Optional.empty();
  }

  /** The settings, with a type for the event time. */
  private TextInput declaring(Kept known) {
    Map<String, DataType> types = new LinkedHashMap<>(settings.types());
    String name = known.timeName();
    if (!name.isEmpty() && types.keySet().stream().noneMatch(sameAs(name))) {
      types.put(
          name,
          known.timeType().isEmpty()
              ? DataType.Simple.TIMESTAMPTZ
              : DataType.parse(known.timeType()));
    }
    return settings.with(settings.files(), settings.overrides(), types);
  }

  private static Predicate<String> sameAs(String name) {
    return other -> Sql.fold(other).equals(Sql.fold(name));
  }

  @Override
  public List<Column> columns() {
    return findings.map(Findings::columns).orElse(List.of());
  }

  @Override
  public boolean isFromRows() {
    return kept.hasRows();
  }

  @Override
  public List<Findings.Doubt> doubts() {
    return findings.map(Findings::doubts).orElse(List.of());
  }

  @Override
  public Object kept() {
    return kept;
  }

  @Override
  public Knowledge recall(String text) {
    return new TextKnowledge(settings, time, Jottings.as(text, Kept.class), null);
  }

  Mould mould() {
    List<Findings.Field> fields = isFromRows() ? findings.orElseThrow().fields() : List.of();
    List<String> keys = fields.stream().map(Findings.Field::key).toList();
    int timeField = time.column().isEmpty() ? -1 : keys.indexOf(settings.key(kept.timeName()));
    return new Mould(settings, fields, timeField, time.zone());
  }

  /** How to read one file. The first with rows decides for all whether they have a header. */
  TextInput input(InputFile file) {
    List<CsvLayout> layouts = isFromRows() ? kept.survey().layouts() : List.of();
    CsvLayout.Overrides given = settings.overrides();
    return settings.with(
        List.of(file),
        layouts.isEmpty() ? given : given.withHeader(layouts.getFirst().header()),
        settings.types());
  }

  /** Whether a file can be read only from its start, and once it is whole. */
  boolean isReadWhole(InputFile file) {
    return settings.format() == FileFormat.JSON || file.compression() != Compression.NONE;
  }

  @Override
  public Knowledge sampling(List<InputFile> files, boolean isHasty, Session session) {
    TextKnowledge known = this;
    Optional<TarnException> fault = Optional.empty();
    int rows = 0;
    for (InputFile file : files) {
      if (rows < Survey.SAMPLE_VALUES / Math.max(1, known.columns().size())
          || file.equals(files.getLast())) {
        Piece piece = new Piece(new Mould(settings, List.of(), -1, time.zone()));
        try {
          known = known.sampling(file, piece, isHasty || Due.isOld(file), session.cancellation());
          rows += piece.strangers().size();
          fault =
              fault.or(
                  () ->
                      piece.refusals().stream()
                          .findFirst()
                          .map(first -> TarnException.failed(first.reject().describe())));
        } catch (TarnException e) {
          session.cancellation().check();
          if (e.kind() == TarnException.Kind.INVALID && !isHasty) {
            throw e;
          }
          // The run will say what is wrong with it, if that is more than being half written.
          fault = fault.or(() -> Optional.of(e));
        }
      }
    }
    if (isHasty && known.columns().isEmpty() && fault.isPresent()) {
      throw fault.get();
    }
    boolean lacksTimes = time.column().isPresent() && known.kept.timeName().isEmpty();
    // Half a line is no reason to find fault with what a header or the settings say.
    return isHasty && lacksTimes && !columns().isEmpty() ? this : known;
  }

  private TextKnowledge sampling(
      InputFile file, Piece piece, boolean isComplete, Cancellation cancellation) {
    try (Pieces pieces =
        isReadWhole(file)
            ? new WholePieces(input(file), Mark.START, () -> piece, cancellation)
            : new LinePieces(input(file), Mark.START, isComplete, () -> piece, 0)) {
      return seeing(file, pieces.layout(), pieces.next().strangers());
    }
  }

  /** This, and what some rows of a file add. Those that would be rejected add nothing. */
  TextKnowledge seeing(InputFile file, Optional<CsvLayout> layout, List<Piece.Stranger> met) {
    List<Entry.Row> rows = met.stream().map(Piece.Stranger::row).toList();
    List<String> names = layout.map(CsvLayout::names).orElse(List.of());
    if (rows.isEmpty() && (isFromRows() || names.isEmpty())) {
      return this;
    }
    Kept base = isFromRows() ? kept : timed(names, rows);
    TextKnowledge judge = isFromRows() ? this : surveyed(base, file, layout, rows);
    Conversion conversion = new Conversion(settings, judge.findings.orElseThrow().fields());
    @Nullable String[] cells = new String[judge.findings.orElseThrow().fields().size()];
    List<Entry.Row> good =
        rows.stream()
            .filter(row -> conversion.convert(row, () -> "", cells, false) == null)
            .toList();
    return isFromRows() || (good.size() < rows.size() && !good.isEmpty())
        ? surveyed(base, file, layout, good)
        : judge;
  }

  private TextKnowledge surveyed(
      Kept base, InputFile file, Optional<CsvLayout> layout, List<Entry.Row> rows) {
    Survey survey = new Survey(declaring(base), base.survey());
    layout.ifPresent(found -> survey.begin(file.name(), found));
    rows.forEach(row -> survey.see(row, !base.hasRows()));
    boolean hasRows = base.hasRows() || !rows.isEmpty();
    return new TextKnowledge(
        settings, time, new Kept(survey.kept(), hasRows, base.timeName(), base.timeType()), survey);
  }

  /** A fresh start, with the type that the first event times have. */
  private Kept timed(List<String> header, List<Entry.Row> rows) {
    String name =
        Stream.of(
                header.stream(),
                rows.stream().flatMap(row -> row.members().names().stream()),
                settings.types().keySet().stream())
            .flatMap(names -> names)
            .filter(sameAs(time.column().orElse("")))
            .findFirst()
            .orElse("");
    List<Value> values = rows.stream().flatMap(row -> row.value(name).stream()).toList();
    List<Notation> notations = settings.dateNotations();
    Optional<DataType.Simple> type =
        values.stream()
            .flatMap(value -> notations.stream().flatMap(notation -> typeOf(value, notation)))
            .max(Comparator.naturalOrder());
    boolean isDeclared = settings.types().keySet().stream().anyMatch(sameAs(name));
    boolean holdsTimes = type.isPresent() || values.isEmpty() || isDeclared;
    return new Kept(
        Survey.Kept.NOTHING, false, holdsTimes ? name : "", type.map(DataType::sql).orElse(""));
  }

  private static Stream<DataType.Simple> typeOf(Value value, Notation notation) {
    return value instanceof Value.Scalar scalar
            && notation.read(scalar, true) instanceof Moment moment
        ? Stream.of(moment.type())
        : Stream.empty();
  }

  /** Whether a row would now be read or rejected, and be no surprise. */
  boolean foresees(Entry.Row row) {
    List<Findings.Field> fields = mould().fields();
    try {
      new Conversion(settings, fields).convert(row, () -> "", new String[fields.size()], true);
      return true;
    } catch (Conversion.Surprise e) {
      return false;
    }
  }

  @Override
  public Harvester open(Harvester.Job job) {
    return new TextHarvester(this, job);
  }
}
