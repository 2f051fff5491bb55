package dev.tarn.engine.edit;

import dev.tarn.engine.pipeline.NodeNames;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.sql.SqlText;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives out node names that a pipeline does not use yet. */
final class FreeNames {
  private static final Pattern FILE_ENDINGS =
      Pattern.compile("(\\.(csv|tsv|txt|json|jsonl|ndjson|parquet|gz|zst))+$");

  private final Set<String> taken = new HashSet<>();

  FreeNames(Pipeline pipeline) {
    pipeline.nodes().stream().map(PipelineNode::name).map(NodeNames::key).forEach(taken::add);
  }

  /** A name near to a wish, such as a file's name, that SQL needs no quotes for. */
  String derive(String wish, String type) {
    String words = words(FILE_ENDINGS.matcher(wish.toLowerCase(Locale.ROOT)).replaceFirst(""));
    String stem = words.isEmpty() ? words(type) : words;
    if (!isBare(stem + "_1")) {
      stem = stem.isEmpty() ? "node" : "data_" + stem;
    }
    return isBare(stem) && take(stem) ? stem : numbered(stem, isBare(stem) ? 2 : 1);
  }

  /** Takes a name as it is, if it is valid and free. */
  boolean take(String name) {
    return NodeNames.refusal(name).isEmpty() && taken.add(NodeNames.key(name));
  }

  /** A name for a node's copy: after paid comes paid_2, and after that paid_3. */
  String forCopy(PipelineNode node) {
    return NodeNames.refusal(node.name()).isEmpty()
        ? numbered(node.name().replaceFirst("(?<=.)_[0-9]{1,2}$", ""), 2)
        : derive(node.name(), node.type());
  }

  private String numbered(String stem, int first) {
    int number = first;
    while (!take(stem + "_" + number)) {
      number++;
    }
    return stem + "_" + number;
  }

  private static String words(String text) {
    StringBuilder words = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFC)
        .codePoints()
        .mapToObj(Character::toString)
        .forEach(
            letter ->
                words.append(
                    NodeNames.refusal(letter).isEmpty() && isBare("a_" + letter) ? letter : "_"));
    return words.toString().replaceAll("_+", "_").replaceAll("^_|_$", "");
  }

  private static boolean isBare(String name) {
    return !name.startsWith("_") && SqlText.spell(name).equals(name);
  }
}
