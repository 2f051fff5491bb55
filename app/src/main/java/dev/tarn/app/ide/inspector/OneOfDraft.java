package dev.tarn.app.ide.inspector;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** A value that has one of several forms. It is in the file once its leading setting is filled. */
final class OneOfDraft extends ValueDraft {
  private final SettingType.OneOf type;
  private final ReadOnlyObjectWrapper<Optional<SettingType.Form>> form =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  /** Those of other forms stay, so that trying one and going back loses nothing. */
  private final Map<Setting<?>, ValueDraft> parts = new HashMap<>();

  private Optional<Value> loaded = Optional.empty();
  private boolean hasProblems;

  OneOfDraft(SettingType.OneOf type, Listener listener) {
    super(listener);
    this.type = type;
  }

  /** Empty until one is chosen, and for a value in the file that has none of the forms. */
  ReadOnlyObjectProperty<Optional<SettingType.Form>> form() {
    return form.getReadOnlyProperty();
  }

  ValueDraft part(Setting<?> setting) {
    return parts.computeIfAbsent(setting, _ -> of(setting.type(), listener));
  }

  /** Changes the form, and keeps the leading value if the new one is of the same type. */
  void choose(SettingType.Form next) {
    step(
        () -> {
          form.get()
              .filter(old -> old.lead().type().equals(next.lead().type()))
              .ifPresent(old -> part(next.lead()).load(part(old.lead()).value()));
          loaded = Optional.empty();
          form.set(Optional.of(next));
        });
  }

  /** Its values on one line. */
  String gist() {
    return settings().stream()
        .flatMap(setting -> part(setting).value().stream())
        .map(OneOfDraft::spell)
        .collect(joining(" · "));
  }

  private static String spell(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.text().strip().replaceAll("\\s+", " ");
      case Value.Items list -> list.items().stream().map(OneOfDraft::spell).collect(joining(", "));
      case Value.Entries _ -> "…";
    };
  }

  boolean hasProblems() {
    return hasProblems;
  }

  /** The keys in the file that the form has no setting for. */
  List<String> strays() {
    return entries().keySet().stream()
        .filter(key -> settings().stream().noneMatch(setting -> setting.name().equals(key)))
        .filter(_ -> form.get().isPresent())
        .toList();
  }

  void removeStrays() {
    Map<String, Value> kept = new LinkedHashMap<>(entries());
    kept.keySet().removeAll(strays());
    step(() -> loaded = Optional.of(new Value.Entries(kept)));
  }

  @Override
  Optional<Value> value() {
    if (form.get().isEmpty()) {
      return loaded;
    }
    Map<String, Value> entries = new LinkedHashMap<>(entries());
    for (Setting<?> setting : settings()) {
      part(setting)
          .value()
          .map(value -> asWritten(value, entries.get(setting.name())))
          .ifPresentOrElse(
              value -> entries.put(setting.name(), value), () -> entries.remove(setting.name()));
    }
    return entries.containsKey(form.get().orElseThrow().lead().name())
        ? Optional.of(new Value.Entries(entries))
        : Optional.empty();
  }

  /** A list of one is spelt as that one, unless the file has it as a list. */
  private static Value asWritten(Value value, @Nullable Value before) {
    return value instanceof Value.Items(List<Value> items)
            && items.size() == 1
            && !(before instanceof Value.Items)
        ? items.getFirst()
        : value;
  }

  @Override
  void load(Optional<Value> value) {
    loaded = value;
    Optional<SettingType.Form> found = type.formsIn(entries().keySet()).stream().findFirst();
    found.stream()
        .flatMap(one -> type.settings(one).stream())
        .forEach(setting -> part(setting).load(Optional.ofNullable(entries().get(setting.name()))));
    form.set(found);
  }

  @Override
  void mark(List<Problem> found, int depth) {
    hasProblems = !found.isEmpty();
    List<Problem> own = new ArrayList<>(found);
    for (Setting<?> setting : settings()) {
      List<Problem> its =
          found.stream()
              .filter(
                  problem ->
                      problem.place() instanceof Place.InNode place
                          && place.path().size() > depth
                          && place.path().get(depth).equals(setting.name()))
              .toList();
      part(setting).mark(its, depth + 1);
      own.removeAll(its);
    }
    super.mark(own, depth);
  }

  private List<Setting<?>> settings() {
    return form.get().map(type::settings).orElse(List.of());
  }

  private Map<String, Value> entries() {
    return loaded.orElse(null) instanceof Value.Entries map ? map.entries() : Map.of();
  }
}
