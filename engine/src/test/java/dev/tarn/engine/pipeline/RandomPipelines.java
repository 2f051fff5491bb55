package dev.tarn.engine.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Makes pipeline texts in mixed styles with numbered comments, and awkward changes to them. */
final class RandomPipelines {
  private static final List<String> FRAGMENTS =
      List.of(
          "a", "b c", " ", "  ", "\n", "\n", "\n\n", "\r", "\t", "'", "\"", "\\", "#", " #", ": ",
          ":", "- ", "-", "?", ",", "(", ")", "[", "]", "{", "}", "*", "&", "!", "|", ">", "%", "@",
          "`", "12", "0.10", "1e3", "0x1F", "true", "null", "~", "---", "...", "${p}", "😀", "顧",
          "\u0085", "\u00a0", "\u2028", "\u3000", "\uFEFF", "\u0000", "\u007f", "\ud800", "<<");

  private final Random random;
  private final List<String> anchors = new ArrayList<>();
  private int serial;

  RandomPipelines(long seed) {
    random = new Random(seed);
  }

  String text() {
    int step = 2 + random.nextInt(3);
    String margin = " ".repeat(step);
    StringBuilder text = new StringBuilder(gap(0));
    int count = random.nextInt(5);
    if (chance(6)) {
      text.append("{\"tarn\": 1," + trail() + "  nodes: " + flowNodes(count) + "}" + trail());
    } else {
      text.append(chance(6) ? "---" + trail() : "").append("tarn: 1" + trail() + gap(0));
      text.append(chance(2) ? "params:" + trail() + margin + "p: " + word() + trail() : "");
      text.append(
          gap(0)
              + "nodes:"
              + (chance(6) ? " " + flowNodes(count) + trail() : blockNodes(count, step)));
      text.append(
          chance(2) ? "layout:" + trail() + gap(step) + margin + "n0: [1, 2.5]" + trail() : "");
      text.append(chance(4) ? "checkpoint: step" + trail() : "").append(gap(0));
      text.append(chance(8) ? "...\n" : "");
    }
    String whole = chance(4) ? text.substring(0, text.length() - 1) : text.toString();
    return (chance(6) ? "\uFEFF" : "") + (chance(4) ? whole.replace("\n", "\r\n") : whole);
  }

  private String flowNodes(int count) {
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < count; i++) {
      text.append(flowBreak() + "n" + i + ": " + flowNode() + ",");
    }
    return text + flowBreak() + "}";
  }

  private String flowNode() {
    return "{k0: " + flow(2) + "," + flowBreak() + "\"type\": t, from: [n0, n1.p]}";
  }

  private String blockNodes(int count, int step) {
    StringBuilder text = new StringBuilder(trail());
    for (int i = 0; i < count; i++) {
      text.append(gap(step) + " ".repeat(step) + "n" + i + ":");
      text.append(
          chance(4)
              ? " " + flowNode() + trail()
              : trail() + " ".repeat(2 * step) + "type: t" + trail() + blockMap(2 * step, 2));
    }
    return text.toString();
  }

  private String blockMap(int indent, int depth) {
    String margin = " ".repeat(indent);
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      text.append(gap(indent) + margin + (chance(20) ? "? k" + i + trail() + margin : "k" + i));
      text.append(":" + block(indent, depth));
    }
    return text.toString();
  }

  private String block(int indent, int depth) {
    String anchor = chance(6) ? "a" + serial++ : "";
    String deeper = " ".repeat(indent + 2);
    String value =
        switch (random.nextInt(depth > 0 ? 8 : 5)) {
          case 0 -> trail();
          case 1 ->
              " "
                  + pick(List.of("|", "|-", "|+", ">", ">+", "|2"))
                  + trail()
                  + deeper
                  + "select # no comment\n\n"
                  + deeper
                  + "  x\n"
                  + (chance(2) ? "\n" : "")
                  + (chance(2) ? " ".repeat(indent) + comment() : "");
          case 2 -> " two\n" + deeper + "lines" + trail();
          case 3, 4 -> " " + (anchor.isEmpty() ? flow(depth) : word()) + trail();
          case 5 -> trail() + blockMap(indent + 2, depth - 1);
          case 6 -> trail() + deeper + "- k: v" + trail() + deeper + "  j: w" + trail();
          default ->
              trail()
                  + gap(indent)
                  + deeper
                  + "-"
                  + block(indent + 2, depth - 1)
                  + gap(indent)
                  + deeper
                  + "-"
                  + block(indent + 2, depth - 1);
        };
    if (anchor.isEmpty()) {
      return value;
    }
    anchors.add(anchor);
    return " &" + anchor + value;
  }

  private String flow(int depth) {
    return switch (random.nextInt(depth > 0 ? 5 : 3)) {
      case 0 -> anchors.isEmpty() ? word() : "*" + pick(anchors) + " ";
      case 1, 2 -> word();
      case 3 -> "[" + flow(depth - 1) + "," + flowBreak() + flow(depth - 1) + flowBreak() + "]";
      default -> "{k0:" + flowBreak() + flow(depth - 1) + ", k1: " + flow(depth - 1) + "}";
    };
  }

  private String word() {
    return pick(List.of("x", "1.50", "😀 y", "'it''s # no'", "\"a # no\"", "!!str 5", "~", "a#b"));
  }

  private String flowBreak() {
    return chance(3) ? trail() + " ".repeat(24) : " ";
  }

  private String trail() {
    return chance(3) ? " " + comment() : "\n";
  }

  private String gap(int indent) {
    return (chance(5) ? "\n" : "")
        + (chance(4) ? " ".repeat(random.nextInt(indent + 1)) + comment() : "");
  }

  private String comment() {
    return "# it's <" + serial++ + ">\n";
  }

  /** Changes a pipeline, and notes in {@code renamed} what it renames. */
  Pipeline change(Pipeline pipeline, Map<String, String> renamed) {
    List<PipelineNode> nodes = new ArrayList<>(pipeline.nodes());
    Map<String, Value.Scalar> params = new LinkedHashMap<>(pipeline.params());
    Map<String, Point> layout = new LinkedHashMap<>(pipeline.layout());
    int index = random.nextInt(Math.max(1, nodes.size()));
    switch (nodes.isEmpty() ? 0 : random.nextInt(10)) {
      case 0 -> nodes.add(random.nextInt(nodes.size() + 1), node(string() + serial++));
      case 1 -> layout.remove(nodes.remove(index).name());
      case 2 -> {
        PipelineNode old = nodes.get(index);
        String name = string() + serial++;
        renamed.put(old.name(), name);
        nodes.set(index, new PipelineNode(name, old.type(), old.from(), old.settings()));
      }
      case 3 -> layout.put(nodes.get(index).name(), new Point(random.nextInt(), random.nextInt(9)));
      case 4 -> params.compute(chance(2) ? "p" : string(), (_, _) -> chance(2) ? null : scalar());
      case 5 -> Collections.shuffle(nodes, random);
      case 6 -> nodes.set(index, node(nodes.get(index).name()));
      default -> {
        PipelineNode node = nodes.get(index);
        String key = "k" + random.nextInt(3);
        nodes.set(
            index,
            chance(4) ? node.without(key) : node.with(key, changed(node.settings().get(key))));
      }
    }
    return new Pipeline(params, nodes, layout);
  }

  private PipelineNode node(String name) {
    List<PortRef> from = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      from.add(PortRef.parse(string().replace(".", "") + (chance(2) ? ".p" : "")));
    }
    return new PipelineNode(name, string(), from, chance(3) ? Map.of() : Map.of("k1", value(2)));
  }

  private Value changed(Value old) {
    if (old instanceof Value.Items list && !list.items().isEmpty() && !chance(5)) {
      List<Value> items = new ArrayList<>(list.items());
      int index = random.nextInt(items.size());
      switch (random.nextInt(4)) {
        case 0 -> items.remove(index);
        case 1 -> items.add(index, value(1));
        case 2 -> Collections.reverse(items);
        default -> items.set(index, changed(items.get(index)));
      }
      return new Value.Items(items);
    }
    if (old instanceof Value.Entries map && !chance(5)) {
      Map<String, Value> entries = new LinkedHashMap<>(map.entries());
      String key = "k" + random.nextInt(3);
      Value was = chance(2) ? entries.remove(key) : entries.get(key);
      if (!chance(4)) {
        entries.put(key, changed(was));
      }
      return new Value.Entries(entries);
    }
    return value(2);
  }

  private Value value(int depth) {
    List<Value> items = new ArrayList<>();
    Map<String, Value> entries = new LinkedHashMap<>();
    if (depth == 0 || chance(2)) {
      return scalar();
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      items.add(value(depth - 1));
      entries.put(chance(30) ? "long".repeat(300) : string(), items.getLast());
    }
    return chance(2) ? new Value.Items(items) : new Value.Entries(entries);
  }

  private Value.Scalar scalar() {
    return chance(3) ? Value.plain(string()) : Value.text(string());
  }

  private String string() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(5); i > 0; i--) {
      text.append(pick(FRAGMENTS));
    }
    return text.toString();
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }
}
