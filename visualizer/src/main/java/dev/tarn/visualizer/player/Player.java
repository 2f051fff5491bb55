package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import java.util.List;
import java.util.Optional;
import javafx.animation.AnimationTimer;
import javafx.animation.PauseTransition;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/**
 * One playhead for any number of views. The view that leads says how many beats a step has and
 * gives the caption, and playing waits for its frames.
 */
public final class Player {
  public static final List<Double> SPEEDS = List.of(0.5, 1.0, 2.0, 4.0, 8.0);

  /** How long a beat lasts at normal speed, its move included. */
  private static final Duration BEAT = Duration.millis(1500);

  private static final Duration RETRY = Duration.millis(30);

  private final ReadOnlyIntegerWrapper steps = new ReadOnlyIntegerWrapper(1);
  private final ObjectProperty<Playhead> playhead = new SimpleObjectProperty<>(Playhead.at(0));
  private final ReadOnlyBooleanWrapper playing = new ReadOnlyBooleanWrapper();
  private final DoubleProperty speed = new SimpleDoubleProperty(1);
  private final ObjectProperty<SceneView> leader = new SimpleObjectProperty<>();
  private final ObservableValue<Optional<Scene>> scene =
      leader.flatMap(SceneView::shown).orElse(Optional.empty());
  private final ObservableValue<String> caption =
      leader.flatMap(SceneView::frame).map(Frame::caption).orElse("");
  private final PauseTransition rest = new PauseTransition();
  private final AnimationTimer clock =
      new AnimationTimer() {
        @Override
        public void handle(long pulse) {
          flow(System.nanoTime());
        }
      };
  private long flowed;

  public Player() {
    rest.setOnFinished(_ -> advance());
  }

  /** Makes a view follow this player, and lead it. */
  public void lead(SceneView view) {
    view.follow(this);
    leader.set(view);
  }

  public Optional<SceneView> leader() {
    return Optional.ofNullable(leader.get());
  }

  /** The leading view's scene. */
  public ObservableValue<Optional<Scene>> scene() {
    return scene;
  }

  /** The caption of the frame that the leading view shows. */
  public ObservableValue<String> caption() {
    return caption;
  }

  public ReadOnlyIntegerProperty steps() {
    return steps.getReadOnlyProperty();
  }

  /** Sets how many steps there are, and where among them the playhead is. Playing goes on. */
  public void load(int count, Playhead at) {
    steps.set(Math.max(1, count));
    move(at);
  }

  public ObservableValue<Playhead> playhead() {
    return playhead;
  }

  public ReadOnlyBooleanProperty playing() {
    return playing.getReadOnlyProperty();
  }

  public DoubleProperty speed() {
    return speed;
  }

  /** Goes to the next of {@link #SPEEDS} upwards (1) or downwards (-1). */
  public void changeSpeed(int direction) {
    speed.set(
        SPEEDS.get(Math.clamp(SPEEDS.indexOf(speed.get()) + direction, 0, SPEEDS.size() - 1)));
  }

  /** Pauses at a moment, or at the end if that is past it. */
  public void seek(Playhead at) {
    pause();
    move(at);
  }

  /** Plays on, or from the start if it is at the end. */
  public void play() {
    boolean restarts = isAtEnd();
    if (restarts) {
      move(start());
    }
    playing.set(true);
    if (isContinuous()) {
      flowed = System.nanoTime();
      clock.start();
    } else if (restarts) {
      rest(BEAT.divide(speed.get()));
    } else {
      advance();
    }
  }

  /** Plays from the first beat of the playhead's step. */
  public void replay() {
    int step = playhead.get().step();
    seek(beats(step) > 1 || step == 0 ? Playhead.at(step, 0, beats(step)) : Playhead.at(step - 1));
    playing.set(true);
    rest(BEAT.divide(speed.get()));
  }

  public void pause() {
    rest.stop();
    clock.stop();
    playing.set(false);
  }

  public void toggle() {
    if (playing.get()) {
      pause();
    } else {
      play();
    }
  }

  public void nextBeat() {
    seek(following());
  }

  public void previousBeat() {
    int step = playhead.get().step();
    int beat = playhead.get().beat(beats(step));
    seek(
        beat > 0
            ? Playhead.at(step, beat - 1, beats(step))
            : step > 0 ? Playhead.at(step - 1) : start());
  }

  /** Completes this step, or else the next. */
  public void nextStep() {
    seek(Playhead.at(playhead.get().step() + (playhead.get().isComplete() ? 1 : 0)));
  }

  public void previousStep() {
    seek(playhead.get().step() > 0 ? Playhead.at(playhead.get().step() - 1) : start());
  }

  public void toStart() {
    seek(Playhead.at(0));
  }

  public void toEnd() {
    seek(Playhead.at(steps.get() - 1));
  }

  public boolean isAtEnd() {
    return playhead.get().equals(Playhead.at(steps.get() - 1));
  }

  /** How many beats the leading scene plays a step in. */
  public int beats(int step) {
    return scene.getValue().filter(it -> step < it.steps()).map(it -> it.beats(step)).orElse(1);
  }

  /** Whether the playhead may rest anywhere, not only on beats. */
  public boolean isContinuous() {
    return scene.getValue().filter(Scene::isContinuous).isPresent();
  }

  private Playhead start() {
    return Playhead.at(0, 0, beats(0));
  }

  private Playhead following() {
    Playhead at = playhead.get();
    int beats = beats(at.step());
    return at.isComplete()
        ? Playhead.at(at.step() + 1, 0, beats(at.step() + 1))
        : Playhead.at(at.step(), Math.min(at.beat(beats) + 1, beats - 1), beats);
  }

  private void move(Playhead at) {
    Playhead kept = at.within(steps.get());
    if (!kept.equals(playhead.get())) {
      playhead.set(kept);
    }
  }

  private void advance() {
    if (isContinuous()) {
      play();
    } else if (leader().filter(SceneView::isLoading).isPresent()) {
      rest(RETRY);
    } else {
      move(following());
      if (isAtEnd()) {
        pause();
      } else if (playing.get()) {
        rest(BEAT.divide(speed.get()));
      }
    }
  }

  private void rest(Duration length) {
    rest.stop();
    rest.setDuration(length);
    rest.playFromStart();
  }

  private void flow(long now) {
    double passed = (now - flowed) / 1e6 / BEAT.toMillis() * speed.get();
    flowed = now;
    move(Playhead.ofTime(playhead.get().time() + passed));
    if (isAtEnd() || !isContinuous()) {
      pause();
    }
  }
}
