package dev.tarn.engine.edit;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Value;
import java.util.List;
import java.util.stream.Stream;

/** Lets a node type look at a node as it is written. */
public record NodeDraft(PipelineNode node) implements Draft {
  @Override
  public String text(Setting<?> setting) {
    return node.settings().get(setting.name()) instanceof Value.Scalar scalar
            && scalar.kind() != Value.Kind.NULL
        ? scalar.text()
        : setting.spelledFallback().orElse("");
  }

  @Override
  public List<String> items(Setting<?> setting) {
    return switch (node.settings().get(setting.name())) {
      case null -> List.of();
      case Value.Scalar scalar ->
          scalar.kind() == Value.Kind.NULL ? List.of() : List.of(scalar.text());
      case Value.Entries map -> List.copyOf(map.entries().keySet());
      case Value.Items list ->
          list.items().stream()
              .flatMap(
                  item ->
                      switch (item) {
                        case Value.Scalar scalar -> Stream.of(scalar.text());
                        case Value.Entries map -> map.entries().keySet().stream().limit(1);
                        case Value.Items _ -> Stream.empty();
                      })
              .toList();
    };
  }
}
