package dev.tarn.engine.plan;

import dev.tarn.engine.node.EdgeKind;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Optional;

/** Derives the kind of a node's outputs, and refuses what would be silently wrong on a stream. */
final class EdgeKinds {
  private EdgeKinds() {}

  static EdgeKind of(Operation operation, Operation.Reach reach, List<Input> inputs) {
    if (operation instanceof Operation.Read read) {
      return read.source().kind();
    }
    Optional<Input> stream =
        inputs.stream().filter(input -> input.kind() != EdgeKind.BOUNDED).findFirst();
    if (stream.isEmpty()) {
      return EdgeKind.BOUNDED;
    }
    boolean onlyGrows =
        inputs.stream()
            .allMatch(
                input -> input.kind() == EdgeKind.BOUNDED || input.kind() == EdgeKind.APPEND_ONLY);
    boolean replaces =
        operation instanceof Operation.WriteTable write
            && write.write().mode() != TableWrite.Mode.APPEND;
    if (!onlyGrows || !reach.isRowWise() || replaces) {
      throw TarnException.invalid(
          stream.get().name() + " is a stream, and this node needs all its rows at once.");
    }
    return EdgeKind.APPEND_ONLY;
  }
}
