package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the values of a column, or of a part of one, become values of a type. */
sealed interface Reading {
  DataType type();

  /**
   * The value as text that DuckDB casts exactly, or null for NULL. Lists, structs and maps are JSON
   * in which every scalar is a string.
   */
  @Nullable String read(Value value) throws Misfit;

  default boolean isNested() {
    return this instanceof Items || this instanceof Fields || this instanceof Lookup;
  }

  /** Any value, as it is spelt. */
  record Text() implements Reading {
    @Override
    public DataType type() {
      return Simple.VARCHAR;
    }

    @Override
    public String read(Value value) {
      return value.text();
    }
  }

  /** Text, until a value turns up that says more than those seen so far. */
  record Undecided(List<Notation> notations) implements Reading {
    static final Undecided UNSEEN = new Undecided(List.of());

    @Override
    public DataType type() {
      return Simple.VARCHAR;
    }

    @Override
    public String read(Value value) throws Misfit {
      if (value.isBlankCell()
          || (value instanceof Value.Scalar scalar
              && !notations.isEmpty()
              && notations.stream().allMatch(notation -> notation.read(scalar, false) != null))) {
        return value.text();
      }
      throw Misfit.of(type());
    }
  }

  /** Any value, as JSON. A cell must hold JSON already. */
  record Json() implements Reading {
    @Override
    public DataType type() {
      return Simple.JSON;
    }

    @Override
    public @Nullable String read(Value value) throws Misfit {
      Value content = unpack(value);
      return content == null ? null : Value.json(content);
    }
  }

  /** A UUID. */
  record Identifier() implements Reading {
    private static final Pattern SPELLING =
        Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    @Override
    public DataType type() {
      return Simple.UUID;
    }

    @Override
    public @Nullable String read(Value value) throws Misfit {
      if (!value.isBlankCell() && !SPELLING.matcher(value.text()).matches()) {
        throw Misfit.of(type());
      }
      return value.isBlankCell() ? null : value.text();
    }
  }

  /**
   * Numbers, dates, times or truth values.
   *
   * @param declared whether the type was given. If not, a value fits only if it would not have
   *     changed the guess.
   * @param unsettled marks that make a value ambiguous, since nothing has ruled out the rival
   *     notation
   */
  record Typed(DataType type, Notation notation, boolean declared, String unsettled)
      implements Reading {
    @Override
    public @Nullable String read(Value value) throws Misfit {
      if (value.isBlankCell()) {
        return null;
      }
      if (!(value instanceof Value.Scalar scalar)) {
        throw Misfit.of(type);
      }
      Token token = notation.read(scalar, declared);
      if (token == null) {
        throw rivalReads(scalar)
            ? otherNotation("It is written differently from the rest.")
            : Misfit.of(type);
      }
      if (!token.neutral() && hasUnsettledMark(scalar.text()) && rivalReads(scalar)) {
        throw otherNotation("It can be read in two ways.");
      }
      if (!fits(token)) {
        throw new Misfit(
            "The type " + type.label() + " cannot hold it exactly. Mend it, or change types.");
      }
      return token.text();
    }

    private boolean hasUnsettledMark(String text) {
      return !unsettled.isEmpty() && unsettled.chars().anyMatch(mark -> text.indexOf(mark) >= 0);
    }

    private boolean rivalReads(Value.Scalar scalar) {
      return notation.rival().filter(rival -> rival.read(scalar, declared) != null).isPresent();
    }

    private Misfit otherNotation(String cause) {
      return new Misfit(
          cause + " Mend it, or set " + (type.isNumber() ? "decimal." : "date-format."));
    }

    private boolean fits(Token token) {
      return switch (token) {
        case Token.Truth _ -> true;
        case Moment moment ->
            moment.fits(type)
                && (declared
                    || moment.type() == type
                    || (type == Simple.TIMESTAMP && moment.type() == Simple.DATE));
        case Numeral number when declared -> number.fits(type);
        case Numeral number when type == Simple.DOUBLE -> number.fitsDouble();
        case Numeral number ->
            number.fits(type)
                && number.scale()
                    <= (type instanceof DataType.Decimal decimal ? decimal.scale() : 0);
      };
    }
  }

  /** A list. */
  record Items(Reading item) implements Reading {
    @Override
    public DataType type() {
      return new DataType.ListOf(item.type());
    }

    @Override
    public @Nullable String read(Value value) throws Misfit {
      Value content = unpack(value);
      if (content == null) {
        return null;
      }
      if (!(content instanceof Value.Items items)) {
        throw Misfit.of(type());
      }
      StringJoiner json = new StringJoiner(",", "[", "]");
      for (Value each : items.values()) {
        json.add(nested(item, each));
      }
      return json.toString();
    }
  }

  /** A struct. An object may lack fields, but not have others. */
  record Fields(Map<String, Reading> fields) implements Reading {
    @Override
    public DataType type() {
      return new DataType.Struct(
          fields.entrySet().stream()
              .map(field -> new Column(field.getKey(), field.getValue().type()))
              .toList());
    }

    @Override
    public @Nullable String read(Value value) throws Misfit {
      Value.Members members = members(value, this);
      if (members == null) {
        return null;
      }
      Map<String, String> texts = new HashMap<>();
      fields.keySet().forEach(name -> texts.put(name, "null"));
      for (int i = 0; i < members.names().size(); i++) {
        String name = members.names().get(i);
        Reading reading = fields.get(name);
        if (reading == null) {
          throw new Misfit("The type has no field " + name + ". Add it under types.");
        }
        texts.put(name, nested(reading, members.values().get(i)));
      }
      return object(texts);
    }
  }

  /** A map from text. */
  record Lookup(Reading item) implements Reading {
    @Override
    public DataType type() {
      return new DataType.MapOf(Simple.VARCHAR, item.type());
    }

    @Override
    public @Nullable String read(Value value) throws Misfit {
      Value.Members members = members(value, this);
      if (members == null) {
        return null;
      }
      Map<String, String> texts = new LinkedHashMap<>();
      for (int i = 0; i < members.names().size(); i++) {
        texts.put(members.names().get(i), nested(item, members.values().get(i)));
      }
      return object(texts);
    }
  }

  private static Value.@Nullable Members members(Value value, Reading whole) throws Misfit {
    return switch (unpack(value)) {
      case null -> null;
      case Value.Members members -> members;
      case Value.Scalar _, Value.Items _ -> throw Misfit.of(whole.type());
    };
  }

  private static String object(Map<String, String> members) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    members.forEach((name, text) -> json.add(Value.quoted(name) + ":" + text));
    return json.toString();
  }

  private static String nested(Reading reading, @Nullable Value value) throws Misfit {
    String text = value == null ? null : reading.read(value);
    if (text == null) {
      return "null";
    }
    return reading.isNested() ? text : Value.quoted(text);
  }

  /** The JSON that a cell holds; any other value as it is. */
  private static @Nullable Value unpack(Value value) throws Misfit {
    if (!(value instanceof Value.Scalar(String text, Value.Kind kind)) || kind != Value.Kind.CELL) {
      return value;
    }
    try {
      return text.isBlank() ? null : JsonRows.parse(text);
    } catch (IOException notJson) {
      throw Misfit.of(Simple.JSON);
    }
  }
}
