package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Arranges a whole diagram in columns, with few crossings, by ELK's layered algorithm. */
public final class AutoLayout {
  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private AutoLayout() {}

  /** A position for every card. Slow the first time, so keep it off the UI thread. */
  public static Map<String, Point> arrange(Diagram diagram) {
    ElkNode graph = graph();
    Map<PortRef, ElkPort> outputs = new HashMap<>();
    Map<String, List<ElkPort>> inputs = new HashMap<>();
    for (Card placed : diagram.cards()) {
      Card card = placed.movedTo(new Point(0, 0));
      ElkNode node = ElkGraphUtil.createNode(graph);
      node.setIdentifier(card.name());
      node.setDimensions(Card.WIDTH, card.height());
      node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
      for (String name : card.outputs()) {
        outputs.put(new PortRef(card.name(), name), port(node, card.output(name), PortSide.EAST));
      }
      inputs.put(
          card.name(),
          IntStream.range(0, card.node().from().size())
              .mapToObj(i -> port(node, card.input(card.portOf(i)), PortSide.WEST))
              .toList());
    }
    for (Link link : diagram.links()) {
      ElkGraphUtil.createSimpleEdge(
          outputs.get(link.from()),
          Objects.requireNonNull(inputs.get(link.to())).get(link.input()));
    }
    new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor());
    return positions(graph);
  }

  /** ELK widens a gap for steep edges. Curves do not need that, so the columns are evened out. */
  private static Map<String, Point> positions(ElkNode graph) {
    Map<String, Point> positions = new LinkedHashMap<>();
    List<Integer> columns =
        graph.getChildren().stream()
            .map(node -> Grid.snap(node.getX()))
            .distinct()
            .sorted()
            .toList();
    for (ElkNode node : graph.getChildren()) {
      int column = columns.indexOf(Grid.snap(node.getX()));
      positions.put(
          node.getIdentifier(),
          new Point(Grid.MARGIN + column * Grid.COLUMN, Grid.snap(node.getY())));
    }
    return positions;
  }

  private static ElkNode graph() {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, org.eclipse.elk.core.options.Direction.RIGHT);
    graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
    graph.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
    graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
    graph.setProperty(LayeredOptions.PADDING, new ElkPadding(Grid.MARGIN));
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, (double) Grid.ROW_GAP);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, Grid.ROW_GAP / 2.0);
    return graph;
  }

  private static ElkPort port(ElkNode node, Point2D at, PortSide side) {
    ElkPort port = ElkGraphUtil.createPort(node);
    port.setLocation(at.getX(), at.getY());
    port.setProperty(LayeredOptions.PORT_SIDE, side);
    return port;
  }
}
