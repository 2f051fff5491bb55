package dev.tarn.plugins.standard.file;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.time.EventTime;
import java.util.List;
import java.util.Map;

/** Plays a script of rows, watermarks and times as a stream. */
public final class Replay implements NodeType {
  static final Setting<String> PATH =
      Setting.required(
              "path",
              new SettingType.FilePath(false),
              "The script: JSON Lines in order of arrival, each with the time _at.")
          .like("data/scores.jsonl");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "replay",
          "Replay",
          "Plays a script of rows and watermarks as a stream, on the script's own clock. Every run"
              + " starts it over.",
          NodeSpec.Category.SOURCE,
          "play",
          NodeSpec.Inputs.NONE,
          List.of(PATH, EventTime.COLUMN, ReadFile.TYPES));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(PATH);
  }

  @Override
  public Operation plan(NodeContext node) {
    return new Operation.Follow(new Scripted(Script.plan(node)));
  }

  private record Scripted(Script script) implements Feed {
    @Override
    public Map<String, Output> outputs() {
      return Map.of(MAIN, new Output(script.columns(), Edge.APPEND_ONLY));
    }

    @Override
    public String identity() {
      return "replay " + script.name();
    }

    @Override
    public boolean isScript() {
      return true;
    }

    @Override
    public String explain() {
      return "the script " + script.name();
    }

    @Override
    public Reader open(Workbench bench, Terms terms) {
      return new Playback(script, bench);
    }
  }
}
