package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import io.airlift.compress.MalformedInputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * CSV or JSON files, and the settings that say how to read them. It is all that a survey's findings
 * depend on.
 *
 * @param decimal the decimal mark
 * @param missing the cells that stand for NULL
 */
record TextInput(
    List<InputFile> files,
    FileFormat format,
    Charset encoding,
    CsvLayout.Overrides overrides,
    Optional<Character> decimal,
    Optional<String> dateFormat,
    Map<String, DataType> types,
    List<String> missing) {

  /** Work on a file that can fail in the ways that reading text does. */
  interface Work<T extends @Nullable Object> {
    T run() throws IOException;
  }

  /** Does {@code work}, and words its failure for the user. */
  <T extends @Nullable Object> T reading(InputFile file, Work<T> work) {
    try {
      return work.run();
    } catch (CharacterCodingException e) {
      throw TarnException.failed(
          "%s is not %s text. Set encoding to the one it was saved in, such as windows-1252 or utf-16."
              .formatted(file.name(), encoding.name()),
          e);
    } catch (IOException e) {
      throw TarnException.cannot("read " + file.name(), e);
    } catch (MalformedInputException e) {
      throw TarnException.failed("Cannot read " + file.name() + ": it is not valid zstd.", e);
    }
  }

  /** Files that are read without any other setting. */
  static TextInput usual(List<InputFile> files, FileFormat format, Map<String, DataType> types) {
    return new TextInput(
        files,
        format,
        StandardCharsets.UTF_8,
        new CsvLayout.Overrides(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()),
        Optional.empty(),
        Optional.empty(),
        types,
        List.of());
  }

  TextInput with(
      List<InputFile> others, CsvLayout.Overrides given, Map<String, DataType> declared) {
    return new TextInput(others, format, encoding, given, decimal, dateFormat, declared, missing);
  }

  /** The ways in which dates may be written, the likelier first. */
  List<Notation> dateNotations() {
    return dateFormat
        .map(text -> List.of(DateFormat.parse(text)))
        .orElse(List.of(new Notation.Dates(true), new Notation.Dates(false)));
  }

  /** What messages call the input. */
  String name() {
    return files.getFirst().name() + (files.size() > 1 ? " with the files after it" : "");
  }

  /** The form in which two names mean one column. Headers ignore case, but JSON keys do not. */
  String key(String name) {
    return format.isDelimited() ? Sql.fold(name) : name;
  }
}
