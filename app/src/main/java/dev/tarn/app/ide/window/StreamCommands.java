package dev.tarn.app.ide.window;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.StreamActions;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.trace.StreamState.Pace;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.layout.HBox;

/** The commands for the streams of the pipeline in front, and their buttons in the top bar. */
final class StreamCommands {
  private final Front front;
  private final ObservableValue<Boolean> streams;
  private final ObservableValue<Optional<Pace>> pace;
  private final Command pause;
  private final Command step;
  private final Command catchUp;
  private final Command drain;
  private final Command reset;

  StreamCommands(Front front) {
    this.front = front;
    streams = front.ofPipeline(open -> open.streams().applies(), false);
    pace = front.ofPipeline(open -> open.streams().pace(), Optional.empty());
    pause =
        command("Pause or resume the stream", StreamActions::togglePause)
            .when(pace.map(now -> now.filter(known -> known != Pace.STOPPING).isPresent()))
            .keys(Command.Reach.ALWAYS, new KeyCodeCombination(KeyCode.F6));
    step =
        command("Take one step of the stream", StreamActions::step)
            .keys(Command.Reach.ALWAYS, new KeyCodeCombination(KeyCode.F7));
    catchUp = command("Catch the stream up, and stop", StreamActions::catchUp);
    drain = command("Drain the stream, firing every open window", StreamActions::drain);
    reset = command("Reset the stream…", StreamActions::reset);
  }

  Command[] all() {
    return new Command[] {pause, step, catchUp, drain, reset};
  }

  /** Whether the pipeline in front has streams. */
  ObservableValue<Boolean> streams() {
    return streams;
  }

  ObservableValue<Optional<Pace>> pace() {
    return pace;
  }

  Node buttons() {
    Button pausing = button("stream-pause", "pause", pause);
    pace.map(Optional.of(Pace.PAUSED)::equals)
        .subscribe(paused -> pausing.setGraphic(Icons.of(paused ? "play" : "pause")));
    HBox buttons =
        new HBox(
            button("stream-reset", "rotate-ccw", reset),
            button("stream-drain", "chevrons-right", drain),
            button("stream-step", "skip-forward", step),
            pausing);
    return Parts.shownWhen(streams, Parts.rigid(Parts.styled(buttons, "stream-controls")));
  }

  private static Button button(String id, String icon, Command command) {
    Button button = Parts.iconButton(icon, command.title(), command::run);
    button.setId(id);
    button.setFocusTraversable(false);
    button.disableProperty().bind(command.enabled().map(enabled -> !enabled));
    if (!command.keysText().isEmpty()) {
      button.setTooltip(new Tooltip(command.title() + " (" + command.keysText() + ")"));
    }
    return button;
  }

  private Command command(String title, Consumer<StreamActions> action) {
    return MenuCommands.on(front.pipeline(), title, tab -> action.accept(tab.pipeline().streams()))
        .when(streams);
  }
}
