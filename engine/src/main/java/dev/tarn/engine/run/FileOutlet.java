package dev.tarn.engine.run;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.stream.state.Contents;

/** A stream's result as a file, which is replaced whole after a checkpoint. */
final class FileOutlet {
  /** While a stream runs, writing its file takes at most about this part of the time. */
  private static final int REST_FOR_EACH_WRITE = 10;

  private final Sink sink;
  private final Session session;
  private final Contents contents;
  private boolean isStale = true;
  private long notBefore = System.nanoTime();

  FileOutlet(Sink sink, Input input, Workbench bench) {
    this.sink = sink;
    this.session = bench.session();
    this.contents = new Contents(bench, input.columns(), input.edge());
  }

  String target() {
    return sink.target();
  }

  void take(Flow flow) {
    contents.apply(flow);
    isStale |= !flow.isEmpty();
  }

  /** Writes the file, if it is due, and says whether it did. */
  boolean publish(boolean isLast) {
    long start = System.nanoTime();
    if (!isStale || (!isLast && start - notBefore < 0)) {
      return false;
    }
    try (Sink.Writer writer = sink.open(session)) {
      writer.write(contents.rows());
      writer.publish();
    }
    isStale = false;
    notBefore = start + (System.nanoTime() - start) * REST_FOR_EACH_WRITE;
    return true;
  }
}
