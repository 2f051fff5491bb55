package dev.tarn.plugins.standard.file;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the values of a column, or of a part of one, have shown so far. */
final class Evidence {
  /** Objects with more keys than this use them as data, and deeper ones are trees. */
  private static final int MOST_FIELDS = 500;

  private static final int DEEPEST = 24;

  private final List<Notation> notations;
  private final boolean declared;
  private final int depth;
  private final List<Tally> tallies = new ArrayList<>();
  private @Nullable String firstScalar;
  private @Nullable Evidence items;
  private @Nullable Map<String, Evidence> fields;
  private boolean shapeless;

  /**
   * Starts with no values.
   *
   * @param notations those to try, the likelier first, with rivals next to each other
   * @param declared whether the type is given, so that only the notation is to be found
   */
  Evidence(List<Notation> notations, boolean declared) {
    this(notations, declared, 0);
  }

  private Evidence(List<Notation> notations, boolean declared, int depth) {
    this.notations = notations;
    this.declared = declared;
    this.depth = depth;
    notations.forEach(notation -> tallies.add(new Tally(notation)));
  }

  void add(@Nullable Value value, Entry.Row row) {
    if (value == null || value.isBlankCell() || shapeless) {
      return;
    }
    switch (value) {
      case Value.Scalar scalar -> addScalar(scalar, row);
      case Value.Items list -> {
        Evidence inner = items == null ? child() : items;
        items = inner;
        list.values().forEach(item -> inner.add(item, row));
      }
      case Value.Members(List<String> names, List<@Nullable Value> values) -> {
        fields = fields == null ? new LinkedHashMap<>() : fields;
        for (int i = 0; i < names.size(); i++) {
          fields.computeIfAbsent(names.get(i), _ -> child()).add(values.get(i), row);
        }
        shapeless = fields.size() > MOST_FIELDS;
      }
    }
  }

  private void addScalar(Value.Scalar scalar, Entry.Row row) {
    firstScalar = firstScalar == null ? scalar.text() : firstScalar;
    Token token = null;
    Notation previous = null;
    for (int i = 0; i < tallies.size(); i++) {
      Tally tally = tallies.get(i);
      Notation notation = tally.notation();
      boolean known = token != null && token.neutral() && notation.getClass().isInstance(previous);
      token = known ? token : notation.read(scalar, declared);
      previous = notation;
      tally.add(token, scalar, row);
      if (!declared && tally.isHopeless()) {
        tallies.remove(i--);
      }
    }
  }

  /**
   * All of it, as plain data. Its form is part of the stored format.
   *
   * @param tallies by the place of their notation among those that are tried
   */
  record Kept(
      Map<Integer, Tally.Kept> tallies,
      @Nullable String firstScalar,
      @Nullable Kept items,
      @Nullable Map<String, Kept> fields,
      boolean shapeless) {}

  Kept kept() {
    Map<Integer, Tally.Kept> counts = new LinkedHashMap<>();
    tallies.forEach(tally -> counts.put(notations.indexOf(tally.notation()), tally.kept()));
    Map<String, Kept> members = new LinkedHashMap<>();
    fields().ifPresent(all -> all.forEach((name, field) -> members.put(name, field.kept())));
    return new Kept(
        counts,
        firstScalar,
        items == null ? null : items.kept(),
        fields == null ? null : members,
        shapeless);
  }

  /** Takes what was kept, in place of having no values. */
  void restore(Kept kept) {
    for (int i = notations.size() - 1; i >= 0; i--) {
      Tally.Kept tally = kept.tallies().get(i);
      if (tally != null) {
        tallies.get(i).restore(tally);
      } else if (!declared) {
        tallies.remove(i);
      }
    }
    firstScalar = kept.firstScalar();
    shapeless = kept.shapeless();
    if (kept.items() != null) {
      items = child();
      items.restore(kept.items());
    }
    if (kept.fields() != null) {
      Map<String, Evidence> members = new LinkedHashMap<>();
      kept.fields()
          .forEach((name, field) -> members.computeIfAbsent(name, _ -> child()).restore(field));
      fields = members;
    }
  }

  /** Evidence for a part of this column, with no values yet. */
  Evidence child() {
    Evidence child = new Evidence(notations, declared, depth + 1);
    child.shapeless = depth == DEEPEST;
    return child;
  }

  /** The tallies of the notations that are still worth trying. */
  List<Tally> tallies() {
    return tallies;
  }

  Optional<String> firstScalar() {
    return Optional.ofNullable(firstScalar);
  }

  /** What the items of its lists have shown, if it has held a list. */
  Optional<Evidence> items() {
    return Optional.ofNullable(items);
  }

  /** What the members of its objects have shown, if it has held an object. */
  Optional<Map<String, Evidence>> fields() {
    return Optional.ofNullable(fields);
  }

  /** Whether no type but JSON describes its values. */
  boolean isShapeless() {
    int shapes = (firstScalar == null ? 0 : 1) + (items == null ? 0 : 1) + (fields == null ? 0 : 1);
    return shapeless || shapes > 1;
  }
}
