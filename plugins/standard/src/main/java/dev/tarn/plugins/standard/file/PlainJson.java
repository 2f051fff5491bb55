package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Reads lines of JSON that are flat objects with known keys and no escapes. */
final class PlainJson implements PlainReader {
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private final PlainCells cells;

  /** Each column's key, in its quotes. */
  private final byte[][] keys;

  private final boolean[] isSet;

  PlainJson(List<String> keys, PlainCells cells) {
    this.cells = cells;
    this.keys = keys.stream().map(key -> Value.quoted(key).getBytes(UTF_8)).toArray(byte[][]::new);
    this.isSet = new boolean[keys.size()];
  }

  @Override
  public int row(byte[] bytes, int start, int end) {
    Arrays.fill(isSet, false);
    int at = start;
    for (int before = '{', column = -1; bytes[at] == before; before = ',') {
      at = afterSpace(bytes, at + 1);
      column = column(bytes, at, end, column + 1);
      if (column < 0 || isSet[column] || bytes[at + keys[column].length] != ':') {
        return NOT_PLAIN;
      }
      isSet[column] = true;
      at = value(bytes, afterSpace(bytes, at + keys[column].length + 1), column);
      if (at < 0) {
        return NOT_PLAIN;
      }
    }
    for (int column = 0; column < isSet.length; column++) {
      if (!isSet[column]) {
        cells.batch().setNull(column);
      }
    }
    return at > start && bytes[at] == '}' ? PlainRows.lineEnd(bytes, at + 1) : NOT_PLAIN;
  }

  private static int afterSpace(byte[] bytes, int at) {
    return bytes[at] == ' ' ? at + 1 : at;
  }

  /** The column whose key is at a position. Keys mostly come in the same order in every row. */
  private int column(byte[] bytes, int at, int end, int likeliest) {
    for (int i = 0, column = likeliest; i < keys.length; i++, column++) {
      column = column == keys.length ? 0 : column;
      if (at + keys[column].length < end && holds(bytes, at, keys[column])) {
        return column;
      }
    }
    return NOT_PLAIN;
  }

  private static boolean holds(byte[] bytes, int at, byte[] word) {
    return Arrays.equals(bytes, at, at + word.length, word, 0, word.length);
  }

  private int value(byte[] bytes, int at, int column) {
    return switch (bytes[at]) {
      case '"' -> string(bytes, at + 1, column);
      case 'n' -> {
        cells.batch().setNull(column);
        yield holds(bytes, at, NULL) ? at + NULL.length : NOT_PLAIN;
      }
      case 't', 'f' -> {
        byte[] word = bytes[at] == 't' ? TRUE : FALSE;
        yield holds(bytes, at, word)
            ? text(bytes, at, at + word.length, Value.Kind.BOOLEAN, column)
            : NOT_PLAIN;
      }
      default ->
          cells.isNumber(column) ? cells.value(bytes, at, column) : number(bytes, at, column);
    };
  }

  private int string(byte[] bytes, int start, int column) {
    int at = start;
    if (cells.isText(column)) {
      long marks;
      do {
        long word = EightBytes.at(bytes, at);
        marks =
            EightBytes.equalTo(word, '"')
                | EightBytes.equalTo(word, '\\')
                | EightBytes.below(word, ' ');
        at += EightBytes.firstOf(marks);
      } while (marks == 0);
      at = text(bytes, start, at, Value.Kind.STRING, column);
    } else {
      at = cells.isNumber(column) ? NOT_PLAIN : cells.value(bytes, start, column);
    }
    return at >= 0 && bytes[at] == '"' ? at + 1 : NOT_PLAIN;
  }

  private int number(byte[] bytes, int start, int column) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = EightBytes.afterDigits(bytes, first);
    int end = bytes[point] == '.' ? EightBytes.afterDigits(bytes, point + 1) : point;
    boolean isPlain =
        point > first && end != point + 1 && (bytes[first] != '0' || point == first + 1);
    return isPlain ? text(bytes, start, end, Value.Kind.NUMBER, column) : NOT_PLAIN;
  }

  private int text(byte[] bytes, int from, int to, Value.Kind kind, int column) {
    return cells.isText(column) && cells.text(bytes, from, to, kind, column) ? to : NOT_PLAIN;
  }
}
