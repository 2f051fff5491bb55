package dev.tarn.plugins.standard.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.engine.problem.TarnException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON or JSON Lines file. Numbers stay text, so that they keep their digits. */
final class JsonRows {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private JsonRows() {}

  static Entries open(InputFile file, TextInput input) throws IOException {
    BufferedReader text = file.open(input.encoding());
    return input.format() == FileFormat.JSONL
        ? lines(file.name(), text, 1)
        : new Document(file.name(), JSON.createParser(text));
  }

  /** The rows of a part of a JSON Lines file. */
  static LineEntries lines(String file, BufferedReader text, long firstLine) {
    return new Lines(file, text, firstLine - 1);
  }

  /** Reads a text that holds exactly one value. */
  static @Nullable Value parse(String text) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      Value value = value(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "More follows the first value");
      }
      return value;
    }
  }

  private static @Nullable Value value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        List<String> names = new ArrayList<>();
        List<@Nullable Value> values = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          names.add(parser.currentName());
          parser.nextToken();
          values.add(value(parser));
        }
        yield new Value.Members(names, values);
      }
      case START_ARRAY -> {
        List<@Nullable Value> values = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          values.add(value(parser));
        }
        yield new Value.Items(values);
      }
      case VALUE_STRING -> new Value.Scalar(wholeCharacters(parser), Value.Kind.STRING);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new Value.Scalar(parser.getText(), Value.Kind.NUMBER);
      case VALUE_TRUE, VALUE_FALSE -> new Value.Scalar(parser.getText(), Value.Kind.BOOLEAN);
      case VALUE_NULL -> null;
      case null, default -> throw new JsonParseException(parser, "A value is missing");
    };
  }

  /** An escape can spell half a surrogate pair, which would be stored as a question mark. */
  private static String wholeCharacters(JsonParser parser) throws IOException {
    String text = parser.getText();
    for (int i = 0; i < text.length(); ) {
      int character = text.codePointAt(i);
      if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
        throw new JsonParseException(parser, "A string holds half of a surrogate pair");
      }
      i += Character.charCount(character);
    }
    return text;
  }

  private static Entry entry(String file, long line, @Nullable Value value) {
    return value instanceof Value.Members members
        ? new Entry.Row(file, line, members)
        : Reject.ofRow(file, line, "A row must be a JSON object.", Value.json(value));
  }

  /** Jackson's words, without those that address a programmer. */
  private static String cause(JsonProcessingException failure) {
    return "It is not valid JSON: "
        + failure
            .getOriginalMessage()
            .replaceFirst("(?s)( \\((start marker|for |not recognized)|: enable |, from `).*", "")
        + ".";
  }

  /** An object on each line. */
  private static final class Lines implements LineEntries {
    private final String file;
    private final BufferedReader lines;
    private long number;
    private String text = "";

    Lines(String file, BufferedReader lines, long number) {
      this.number = number;
      this.file = file;
      this.lines = lines;
    }

    @Override
    public @Nullable Entry next() throws IOException {
      for (String line; (line = lines.readLine()) != null; ) {
        number++;
        text = line;
        if (!line.isBlank()) {
          Entry entry = read();
          return number == 1 && entry instanceof Reject reject
              ? Reject.ofRow(
                  file,
                  number,
                  reject.cause() + " If the file is one JSON document, set format to json.",
                  text)
              : entry;
        }
      }
      return null;
    }

    @Override
    public long nextLine() {
      return number + 1;
    }

    private Entry read() throws IOException {
      try {
        return entry(file, number, parse(text));
      } catch (JsonProcessingException e) {
        return Reject.ofRow(file, number, cause(e), text);
      }
    }

    @Override
    public String text() {
      return text;
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  /** Objects, or arrays of them, laid out in any way. There is no going on after bad syntax. */
  private static final class Document implements Entries {
    private final String file;
    private final JsonParser parser;
    private boolean inArray;
    private @Nullable Value last;

    Document(String file, JsonParser parser) {
      this.file = file;
      this.parser = parser;
    }

    @Override
    public @Nullable Entry next() throws IOException {
      try {
        while (parser.nextToken() == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
          inArray = !inArray;
        }
        if (parser.currentToken() == null) {
          return null;
        }
        long line = parser.currentTokenLocation().getLineNr();
        last = value(parser);
        return entry(file, line, last);
      } catch (JsonProcessingException e) {
        throw TarnException.failed(
            "%s, line %s: %s Mend the file, or if each line is one object, set format to jsonl."
                .formatted(file, parser.currentLocation().getLineNr(), cause(e)),
            e);
      }
    }

    @Override
    public String text() {
      return Value.json(last);
    }

    @Override
    public void close() throws IOException {
      parser.close();
    }
  }
}
