package dev.tarn.engine.pipeline;

/** An output of a node. The main one has the empty port name. */
public record PortRef(String node, String port) {
  public static final String MAIN = "";

  public static PortRef main(String node) {
    return new PortRef(node, MAIN);
  }

  /** Reads {@code node} or {@code node.port}. */
  public static PortRef parse(String text) {
    int dot = text.indexOf('.');
    return dot < 0 ? main(text) : new PortRef(text.substring(0, dot), text.substring(dot + 1));
  }

  public boolean isMain() {
    return port.equals(MAIN);
  }

  @Override
  public String toString() {
    return isMain() ? node : node + "." + port;
  }
}
