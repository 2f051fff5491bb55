package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.problem.TarnException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failure while rows were flowing, and the node at which it happened. */
final class NodeFailure extends TarnException {
  private static final long serialVersionUID = 1L;

  private final String node;
  private final String reason;

  NodeFailure(String node, String reason, @Nullable Throwable cause) {
    super(Kind.FAILED, node + ": " + reason, cause);
    this.node = node;
    this.reason = reason;
  }

  /** Blames {@code node}, unless the failure is a cancellation or already has a place. */
  static TarnException at(String node, TarnException failure) {
    if (failure.kind() == Kind.CANCELLED
        || failure instanceof NodeFailure
        || failure instanceof StartOver) {
      return failure;
    }
    return new NodeFailure(
        node,
        failure instanceof QueryException query ? query.summary() : failure.getMessage(),
        failure);
  }

  static <T> T within(String node, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw at(node, e);
    }
  }

  String node() {
    return node;
  }

  String reason() {
    return reason;
  }
}
