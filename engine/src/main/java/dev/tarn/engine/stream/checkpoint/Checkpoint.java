package dev.tarn.engine.stream.checkpoint;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * All that a stream needs to go on, as the catalog keeps it. It commits together with the tables.
 *
 * @param id the same for all checkpoints since the stream last started over on its branch
 * @param now the processing time of its last step
 * @param nodes by the name of each node that keeps anything
 * @param marks for each table that the stream writes, the mark of its latest snapshot there
 */
public record Checkpoint(
    int format,
    String id,
    long number,
    long now,
    Map<String, Node> nodes,
    Map<String, String> marks) {
  static final int FORMAT = 1;

  /**
   * One node's share.
   *
   * @param fit a digest of whatever would make its state mean something else
   * @param folder the name of the folder with its files
   * @param saved by the name of the part that saved it
   */
  public record Node(String fit, String folder, Map<String, Saved> saved) {}

  /** A stream that has read nothing yet. */
  static Checkpoint first(Map<String, String> fits, Map<String, String> marks) {
    Map<String, Node> nodes = new TreeMap<>();
    fits.forEach((name, fit) -> nodes.put(name, new Node(fit, "node" + nodes.size(), Map.of())));
    return new Checkpoint(FORMAT, UUID.randomUUID().toString(), 0, Micros.START, nodes, marks);
  }

  public Checkpoint next(long time, Map<String, Node> shares, Map<String, String> latest) {
    return new Checkpoint(FORMAT, id, number + 1, time, shares, new TreeMap<>(latest));
  }

  /** What the snapshots of the checkpoint after this one record. */
  public String nextMark() {
    return id + "/" + (number + 1);
  }
}
