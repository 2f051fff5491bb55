package dev.tarn.app.ide.canvas.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Pipelines to draw in tests. */
public final class Diagrams {
  static final NodeTypes TYPES = NodeTypes.installed();

  private Diagrams() {}

  static Diagram of(String text) {
    return Diagram.of(PipelineDocument.parse(text).pipeline(), TYPES);
  }

  /** Sources, filters and joins with no cycle and no positions, in a shuffled order. */
  static Pipeline random(Random random, int size) {
    List<PipelineNode> nodes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int inputs = Math.min(i, random.nextInt(3));
      List<PortRef> from =
          random
              .ints(0, Math.max(1, i))
              .distinct()
              .limit(inputs)
              .mapToObj(n -> PortRef.main("n" + n))
              .toList();
      nodes.add(
          new PipelineNode(
              "n" + i, List.of("read-file", "filter", "join").get(inputs), from, Map.of()));
    }
    Collections.shuffle(nodes, random);
    return new Pipeline(Map.of(), nodes, Map.of());
  }

  public static void assertNoCardsOverlap(Diagram diagram) {
    for (Card card : diagram.cards()) {
      assertThat(diagram.touching(card.bounds())).containsExactly(card.name());
    }
  }
}
