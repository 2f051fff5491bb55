package dev.tarn.engine.plan;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.sql.TypeNames;
import dev.tarn.engine.table.TableName;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads one node's settings as their declared types, and notes every value that does not fit. */
final class SettingReader {
  private final PipelineDocument document;
  private final Parameters parameters;
  private final SqlBinder binder;
  private final Session sealed;
  private final List<Input> inputs;
  private final List<Problem> problems;
  private final List<Code> code = new ArrayList<>();

  /** {@code inputs} is empty if their columns are not known. */
  SettingReader(
      PipelineFacts facts,
      SqlBinder binder,
      Session sealed,
      List<Input> inputs,
      List<Problem> problems) {
    this.document = facts.document();
    this.parameters = facts.parameters();
    this.binder = binder;
    this.sealed = sealed;
    this.inputs = inputs;
    this.problems = problems;
  }

  /** The values of the settings that are given and right, by name. */
  Map<String, Object> read(PipelineNode node, NodeSpec spec) {
    return read(spec.id(), spec.settings(), node.settings(), Place.of(node.name()));
  }

  private Map<String, Object> read(
      String owner, List<Setting<?>> settings, Map<String, Value> given, Place.InNode within) {
    List<String> names = settings.stream().map(Setting::name).toList();
    Set<String> meant = new HashSet<>();
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        List<String> candidates =
            within.path().isEmpty()
                ? Stream.concat(names.stream(), Stream.of("from")).toList()
                : names;
        Spelling.nearest(name, names).ifPresent(meant::add);
        problems.add(
            Problem.error(
                within.child(name),
                owner + " has no setting " + name + "." + Spelling.hint(name, candidates)));
      }
    }
    Map<String, Object> values = new TreeMap<>();
    for (Setting<?> setting : settings) {
      Place.InNode place = within.child(setting.name());
      Value value = given.get(setting.name());
      if (value != null && !isEmpty(value)) {
        attempt(setting.type(), value, place).ifPresent(read -> values.put(setting.name(), read));
      } else if (setting.required() && !meant.contains(setting.name())) {
        problems.add(Problem.error(place, "Fill in " + setting.name() + ". " + setting.help()));
      }
    }
    return values;
  }

  /** The SQL among the values read. */
  List<Code> code() {
    return code;
  }

  /** Binds a table as if the node's SQL had named it at {@code place}. */
  TableReference table(TableName table, Place.InNode place) {
    String query = "FROM " + Sql.name(table.namespace()) + "." + Sql.name(table.name());
    try {
      BoundSql bound = binder.bind(query, SettingType.Syntax.QUERY);
      code.add(new Code(place, SettingType.Syntax.QUERY, query, bound));
      return bound.tables().getFirst();
    } catch (SqlMistake e) {
      throw new Mistake(place, e.getMessage());
    }
  }

  private static boolean isEmpty(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.kind() == Value.Kind.NULL || scalar.text().isEmpty();
      case Value.Items list -> list.items().isEmpty();
      case Value.Entries map -> map.entries().isEmpty();
    };
  }

  private Optional<Object> attempt(SettingType<?> type, Value value, Place.InNode place) {
    try {
      return Optional.of(read(type, value, place));
    } catch (TarnException e) {
      problems.add(Mistake.problem(e, place));
      return Optional.empty();
    }
  }

  private Object read(SettingType<?> type, Value value, Place.InNode place) {
    return switch (type) {
      case SettingType.ListOf<?> list -> list(list.item(), value, place);
      case SettingType.MapOf<?> map -> map(map, value, place);
      case SettingType.Code(SettingType.Syntax syntax) -> code(syntax, single(value), place);
      case SettingType.Text _, SettingType.FilePath _, SettingType.PartitionField _ -> text(value);
      case SettingType.Flag _ -> choice(List.of("true", "false"), text(value)).equals("true");
      case SettingType.Choice choice -> choice(choice.options(), text(value));
      case SettingType.Whole range -> whole(range, text(value));
      case SettingType.Percent range -> percent(range, text(value));
      case SettingType.Period _ -> period(text(value));
      case SettingType.OneOf choice -> chosen(choice, value, place);
      case SettingType.Table _ -> TableName.parse(text(value));
      case SettingType.ColumnName _ -> column(text(value));
      case SettingType.ColumnType _ -> TypeNames.read(text(value), sealed);
    };
  }

  private List<Object> list(SettingType<?> type, Value value, Place.InNode place) {
    if (!(value instanceof Value.Items(List<Value> items))) {
      return List.of(read(type, value, place));
    }
    List<Object> values = new ArrayList<>();
    Set<Object> columns = new HashSet<>();
    for (int i = 0; i < items.size(); i++) {
      Place.InNode itemPlace = place.child(String.valueOf(i));
      attempt(type, items.get(i), itemPlace)
          .ifPresent(
              item -> {
                values.add(item);
                if (type instanceof SettingType.ColumnName && !columns.add(item)) {
                  problems.add(Problem.error(itemPlace, item + " is listed twice."));
                }
              });
    }
    return values;
  }

  private Map<String, Object> map(SettingType.MapOf<?> type, Value value, Place.InNode place) {
    if (!(value instanceof Value.Entries(Map<String, Value> entries))) {
      throw TarnException.invalid("Write a name and a value for each entry, as in {name: value}.");
    }
    Map<String, Object> values = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) -> {
          Place.InNode entryPlace = place.child(key);
          Optional<Object> name = attempt(type.key(), Value.text(key), entryPlace);
          Optional<Object> read = attempt(type.value(), entry, entryPlace);
          if (key.isEmpty()) {
            problems.add(Problem.error(entryPlace, "This entry needs a name."));
          } else if (name.isPresent()
              && read.isPresent()
              && values.put(name.get().toString(), read.get()) != null) {
            problems.add(Problem.error(entryPlace, name.get() + " is given twice."));
          }
        });
    return values;
  }

  private Chosen chosen(SettingType.OneOf type, Value value, Place.InNode place) {
    List<String> leads = type.forms().stream().map(form -> form.lead().name()).toList();
    Map<String, Value> entries = value instanceof Value.Entries map ? map.entries() : Map.of();
    List<SettingType.Form> forms = type.formsIn(entries.keySet());
    if (forms.size() > 1) {
      throw TarnException.invalid(
          "%s and %s are two %ss. Start a line with - for each."
              .formatted(forms.get(0).lead().name(), forms.get(1).lead().name(), type.noun()));
    }
    if (forms.isEmpty()) {
      Optional<String> first = entries.keySet().stream().findFirst();
      throw TarnException.invalid(
          first
                  .map(key -> "There is no " + type.noun() + " " + key + ".")
                  .orElse("Write a " + type.noun() + " as its kind, a colon and a value.")
              + first
                  .flatMap(key -> Spelling.nearest(key, leads))
                  .map(lead -> " Did you mean " + lead + "?")
                  .orElse(" The kinds are " + String.join(", ", leads) + "."));
    }
    SettingType.Form form = forms.getFirst();
    String lead = form.lead().name();
    return new Chosen(
        form,
        read(lead, type.settings(form), entries, place),
        entries.get(lead) instanceof Value.Scalar scalar ? scalar.text() : "",
        place.path());
  }

  private Fragment code(SettingType.Syntax syntax, Value.Scalar value, Place.InNode place) {
    if (value.text().isBlank()) {
      throw TarnException.invalid("Write an expression here.");
    }
    String text =
        syntax == SettingType.Syntax.ORDERING && !inputs.isEmpty()
            ? Orderings.sql(value.text(), inputs.getFirst().columns())
            : value.text();
    try {
      BoundSql bound =
          syntax == SettingType.Syntax.QUERY
              ? binder.bind(new StreamText(text))
              : binder.bind(text, syntax);
      code.add(new Code(place, syntax, text, bound));
      return new Fragment(bound.sql(), bound.isRandom());
    } catch (SqlMistake e) {
      boolean lostQuotes = syntax == SettingType.Syntax.EXPRESSION && document.wasQuoted(place);
      throw new Mistake(
          e.span().map(place::at).orElse(place),
          e.getMessage() + SqlSlips.remedy(value.text(), e, lostQuotes, inputs));
    }
  }

  private String column(String name) {
    if (inputs.isEmpty()) {
      return name;
    }
    List<Column> columns = inputs.getFirst().columns();
    return Column.find(columns, name)
        .or(
            () ->
                name.matches("\".+\"")
                    ? Column.find(columns, name.substring(1, name.length() - 1))
                    : Optional.empty())
        .orElseThrow(
            () ->
                TarnException.invalid(
                    inputs.getFirst().name()
                        + " has no column "
                        + name
                        + "."
                        + (name.contains("(")
                            ? " Only names go here; compute the value first, with a derive node."
                            : name.contains(",")
                                ? " To name several, write a list: [" + name + "]."
                                : Spelling.hint(name, Column.names(columns)))))
        .name();
  }

  private static String choice(List<String> options, String text) {
    return options.stream()
        .filter(option -> option.equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "\"" + text + "\" is not one of: " + String.join(", ", options) + "."));
  }

  private static long whole(SettingType.Whole range, String text) {
    if (text.matches("-?[0-9]{1,18}")
        && Long.parseLong(text) >= range.least()
        && Long.parseLong(text) <= range.most()) {
      return Long.parseLong(text);
    }
    throw TarnException.invalid(
        "\""
            + text
            + "\" is not a whole number from "
            + range.least()
            + (range.most() == Long.MAX_VALUE ? " up." : " to " + range.most() + "."));
  }

  private static BigDecimal percent(SettingType.Percent range, String text) {
    String number = text.replaceFirst(" ?%$", "");
    if (number.matches("[0-9]{1,9}(\\.[0-9]{1,12})?")
        && new BigDecimal(number).compareTo(BigDecimal.valueOf(range.most())) <= 0) {
      return new BigDecimal(number);
    }
    throw TarnException.invalid("\"" + text + "\" is not a number from 0 to " + range.most() + ".");
  }

  private static Duration period(String text) {
    return Durations.parse(text)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "\""
                        + text
                        + "\" is not a length of time. Write one such as 30s, 2m, 1h or 7d."));
  }

  private String text(Value value) {
    return parameters.fill(single(value).text());
  }

  private static Value.Scalar single(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar;
      case Value.Items _ ->
          throw TarnException.invalid(
              "Write one value here, not a list. If it starts with [, put double quotes around"
                  + " it.");
      case Value.Entries _ ->
          throw TarnException.invalid(
              "Write one value here, not a map. If it starts with { or holds a colon, put double"
                  + " quotes around it.");
    };
  }
}
