package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/**
 * Makes the paths in a query start at a folder. DuckDB's own search path would try the process's
 * working folder first, and cannot hold a folder with a comma in its name.
 */
record FilePaths(Path folder, SyntaxTree tree, List<Token> words, Rewrite rewrite) {
  /** From a root, a home folder, a drive or a URL's scheme. */
  private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\~]|[A-Za-z0-9]+:[/\\\\]");

  void anchor(References references) {
    references.relations.forEach(this::table);
    references.paths.forEach(this::argument);
  }

  /**
   * The file goes by its name without endings, which DuckDB does not see through an escaped path.
   */
  private void table(JsonNode node) {
    String path = References.path(node).getFirst();
    String name = path.replaceAll(".*[/\\\\]|\\.[^/\\\\]*$", "");
    anchor(node, path, node.has("alias") || name.isEmpty() ? "" : " AS " + Sql.name(name));
  }

  private void argument(JsonNode node) {
    if (node.path("function_name").asText().equals("list_value")) {
      node.path("arguments").forEach(item -> argument(item.path("expression")));
    } else if (node.path("literal").path("kind").asText().equals("STRING")) {
      anchor(node, node.path("literal").path("text").asText(), "");
    }
  }

  private void anchor(JsonNode node, String path, String alias) {
    if (!ABSOLUTE.matcher(path).lookingAt()) {
      // A table's span takes in its alias too.
      tree.span(node)
          .flatMap(
              span ->
                  words.stream().filter(word -> word.getStartIndex() == span.start()).findFirst())
          .map(SqlLexer::span)
          .ifPresent(word -> rewrite.replace(word, Sql.files(folder, path) + alias));
    }
  }
}
