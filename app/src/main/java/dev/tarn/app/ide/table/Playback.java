package dev.tarn.app.ide.table;

import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.scene.Playhead;
import java.util.List;
import java.util.Optional;

/** Keeps a player's step and a table's chosen snapshot the same, whichever of them moves. */
final class Playback {
  private final OpenTable table;
  private final Player player;
  private boolean leading;

  private Playback(OpenTable table, Player player) {
    this.table = table;
    this.player = player;
  }

  static Player of(OpenTable table) {
    Playback both = new Playback(table, new Player());
    table.viewpoint().subscribe(both::follow);
    both.player.playhead().addListener((_, _, playhead) -> both.lead(playhead));
    table.onClose(both.player::pause);
    return both.player;
  }

  private void follow(Optional<Viewpoint> at) {
    int steps = at.map(here -> here.line().size()).orElse(0);
    int step = Math.max(0, at.map(Viewpoint::index).orElse(0));
    Playhead now = player.playhead().getValue();
    if (!leading && (now.step() != step || player.steps().get() != steps)) {
      leading = true;
      if (now.step() != step && player.steps().get() == steps) {
        player.pause();
      }
      player.load(steps, now.step() == step ? now : Playhead.at(step));
      leading = false;
    }
  }

  private void lead(Playhead playhead) {
    List<SnapshotInfo> line = table.viewpoint().get().map(Viewpoint::line).orElse(List.of());
    if (!leading && playhead.step() < line.size()) {
      leading = true;
      table.choose(line.get(playhead.step()).id());
      leading = false;
    }
  }
}
