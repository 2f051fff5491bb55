package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.edit.NodeDraft;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * A node and its place on the canvas.
 *
 * @param type empty if no plug-in defines the node's type
 * @param outputs the names of its output ports, from the top
 */
public record Card(PipelineNode node, Optional<NodeType> type, List<String> outputs, Point at) {
  public static final int WIDTH = 176;
  public static final int HEIGHT = 76;

  /** How far below a card's top its first port lies. */
  public static final int PORT_LEVEL = HEIGHT / 2;

  private static final int OUTPUT_PITCH = 24;
  private static final int SIDE_OFFSET = 16;

  /** Where a new card goes if its middle is to be at {@code centre}. */
  public static Point around(Point2D centre) {
    return Grid.snap(centre.subtract(WIDTH / 2.0, PORT_LEVEL));
  }

  public String name() {
    return node.name();
  }

  public String title() {
    return type.map(known -> known.spec().title())
        .orElse(node.type().isEmpty() ? "No type" : node.type());
  }

  /** The lake table that the node reads or writes, if it names one outright. */
  public Optional<TableName> table() {
    try {
      return type.stream()
          .flatMap(known -> known.spec().settings().stream())
          .filter(setting -> setting.type() instanceof SettingType.Table)
          .findFirst()
          .map(setting -> TableName.parse(new NodeDraft(node).text(setting)));
    } catch (TarnException _) {
      return Optional.empty();
    }
  }

  public Card movedTo(Point place) {
    return new Card(node, type, outputs, place);
  }

  public int height() {
    return HEIGHT + OUTPUT_PITCH * Math.max(0, outputs.size() - 2);
  }

  public Rectangle2D bounds() {
    return new Rectangle2D(at.x(), at.y(), WIDTH, height());
  }

  /** Whether it takes exactly a left and a right input, which then have a port each. */
  public boolean hasSides() {
    return type.filter(known -> known.spec().inputs().equals(NodeSpec.Inputs.TWO)).isPresent();
  }

  public int inputPorts() {
    if (hasSides()) {
      return 2;
    }
    boolean source = type.filter(known -> known.spec().inputs().most() == 0).isPresent();
    return source && node.from().isEmpty() ? 0 : 1;
  }

  /** The port at which the input with that index in {@code from} arrives. */
  public int portOf(int input) {
    return hasSides() ? Math.min(input, 1) : 0;
  }

  public Point2D input(int port) {
    int offset = hasSides() ? SIDE_OFFSET * (2 * port - 1) : 0;
    return new Point2D(at.x(), at.y() + PORT_LEVEL + offset);
  }

  public Point2D output(String port) {
    return new Point2D(
        at.x() + WIDTH, at.y() + PORT_LEVEL + OUTPUT_PITCH * Math.max(0, outputs.indexOf(port)));
  }

  /**
   * Whether an output is one for exceptions, such as {@code rejects}: one that its type names, and
   * not the user.
   */
  public boolean isAside(String port) {
    Draft draft = new NodeDraft(node);
    return !port.equals(PortRef.MAIN)
        && type.filter(known -> known.outputs(draft).contains(port))
            .filter(
                known ->
                    known.spec().settings().stream()
                        .noneMatch(setting -> draft.items(setting).contains(port)))
            .isPresent();
  }

  /** Whether the node shares its rows out among outputs that the user has named. */
  public boolean branches() {
    return type.stream()
        .flatMap(known -> known.outputs(new NodeDraft(node)).stream())
        .anyMatch(port -> !port.equals(PortRef.MAIN) && !isAside(port));
  }

  /** The output that is meant when only the card is named. */
  public PortRef firstOutput() {
    return new PortRef(name(), outputs.isEmpty() ? PortRef.MAIN : outputs.getFirst());
  }
}
