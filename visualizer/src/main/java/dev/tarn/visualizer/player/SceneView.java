package dev.tarn.visualizer.player;

import dev.tarn.visualizer.player.FrameLoader.Request;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Target;
import dev.tarn.visualizer.scene.Tween;
import dev.tarn.visualizer.scene.Viewport;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.AccessibleRole;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Shows a scene, and moves its shapes whenever the scene or the playhead changes. Frames are built
 * off the UI thread. A view that is at rest, invisible or in no window does no work.
 */
public final class SceneView extends Region {
  /** A frame that takes longer than this to build is said to be loading. */
  private static final long PATIENCE = 250_000_000;

  private final Appearance appearance;
  private final Screen screen = new Screen();
  private final Scrollers scrollers = new Scrollers(this::scrollTo);
  private final Motion motion = new Motion();
  private final FrameLoader loader = new FrameLoader(this::wanted, this::arrived);
  private final Pointing pointing;
  private final ObjectProperty<Playhead> playhead = new SimpleObjectProperty<>(Playhead.at(0));
  private final DoubleProperty speed = new SimpleDoubleProperty(1);
  private final ObjectProperty<Optional<Scene>> shown =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Frame> frame = new SimpleObjectProperty<>(Frame.EMPTY);
  private final ChangeListener<Boolean> themed = (_, _, _) -> repaint();
  private final AnimationTimer pulses =
      new AnimationTimer() {
        @Override
        public void handle(long pulse) {
          pulse(System.nanoTime());
        }
      };
  private Camera camera = Camera.NONE;
  private @Nullable Request loaded;
  private @Nullable Glide glide;
  private OptionalLong buildingSince = OptionalLong.empty();
  private boolean stale;
  private boolean jumps;
  private boolean saysLoading;
  private boolean zoomable = true;

  /** The camera's way to a new focus. */
  private record Glide(Point from, Point to, long start) {}

  /**
   * @param name what a screen reader calls it
   */
  public SceneView(String name, Appearance appearance) {
    this.appearance = appearance;
    this.pointing = new Pointing(this);
    getStyleClass().add("scene-view");
    getChildren().add(screen);
    getChildren().addAll(scrollers.bars());
    setMinSize(0, 0);
    setPrefSize(480, 320);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setAccessibleRoleDescription(name);
    setAccessibleText(name);
    appearance.dark().addListener(new WeakChangeListener<>(themed));
    Stream.of(playhead, shown, visibleProperty(), sceneProperty())
        .forEach(value -> value.addListener((_, _, _) -> load()));
  }

  /** Moves from what is shown to this scene. */
  public void show(Scene scene) {
    shown.set(Optional.of(scene));
  }

  /** Shows a scene without a move. */
  public void showAtOnce(Scene scene) {
    jumps = true;
    show(scene);
  }

  public ObservableValue<Optional<Scene>> shown() {
    return shown;
  }

  /** The moment to show. One past the scene's end shows its end. */
  public ObjectProperty<Playhead> playhead() {
    return playhead;
  }

  /** Takes its playhead and speed from a player. */
  public void follow(Player player) {
    playhead.bind(player.playhead());
    speed.bind(player.speed());
  }

  /** The frame that it shows, or is moving to. */
  public ObservableValue<Frame> frame() {
    return frame;
  }

  /** Whether a newer frame is being built. */
  public boolean isLoading() {
    return loader.busy().get();
  }

  /** Whether it shows what it should, and nothing moves. */
  public boolean isAtRest() {
    return !isLoading() && glide == null && !motion.isMoving(System.nanoTime());
  }

  public void onClick(Consumer<Click> handler) {
    pointing.onClick(handler);
  }

  /** Gives the context menu of a target, which may be empty. */
  public void onMenu(Function<Target, List<MenuItem>> items) {
    pointing.onMenu(items);
  }

  /** The target under the pointer. */
  public ObservableValue<Optional<Target>> hovered() {
    return pointing.hovered();
  }

  public void setZoomable(boolean zoomable) {
    this.zoomable = zoomable;
  }

  /** Zooms in by a factor, or out by one below 1, about the middle. */
  public void zoomBy(double factor) {
    zoomBy(factor, getWidth() / 2, getHeight() / 2);
  }

  public void resetZoom() {
    zoomBy(1 / camera.zoom());
  }

  /** The part of the scene that is in sight. */
  public Rect visibleArea() {
    return camera.visible();
  }

  /** Where a point of the scene is, in this node's own coordinates. */
  public Point toView(Point point) {
    return camera.toView(point);
  }

  /** Scrolls an area of the scene into sight, if it is not. */
  public void reveal(Rect area) {
    Camera there = camera.reaching(area);
    double distance = there.corner().distance(camera.corner());
    if (distance > 0 && distance < camera.visible().height() && moves()) {
      glide = new Glide(camera.corner(), there.corner(), System.nanoTime());
      repaint();
    } else if (distance > 0) {
      glide = null;
      look(there);
    }
  }

  @Override
  protected void layoutChildren() {
    double density = Math.max(1, getLocalToSceneTransform().getMxx());
    screen.fit(getWidth(), getHeight(), density);
    if (camera.window().width() != getWidth() || camera.window().height() != getHeight()) {
      look(camera.sized(getWidth(), getHeight()));
      paint(System.nanoTime());
    }
  }

  Camera camera() {
    return camera;
  }

  void zoomBy(double factor, double x, double y) {
    if (zoomable) {
      glide = null;
      look(camera.zoomed(camera.zoom() * factor, x, y));
    }
  }

  /** Scrolls by that many pixels, and says whether anything moved. */
  boolean pan(double right, double down) {
    Camera before = camera;
    glide = null;
    look(camera.panned(right, down));
    return !camera.equals(before);
  }

  void repaint() {
    stale = true;
    pulses.start();
  }

  private void scrollTo(Point corner) {
    glide = null;
    look(camera.at(corner.x(), corner.y()));
  }

  private void look(Camera next) {
    camera = next;
    scrollers.follow(camera);
    load();
    repaint();
  }

  private void load() {
    loader.wake();
  }

  private boolean moves() {
    return appearance.motion().get() && loaded != null;
  }

  private Optional<Request> wanted() {
    Rect window = camera.window();
    if (shown.get().isEmpty()
        || !isVisible()
        || getScene() == null
        || window.width() < 1
        || window.height() < 1) {
      return Optional.empty();
    }
    Scene scene = shown.get().get();
    Playhead at = playhead.get().within(scene.steps());
    Rect visible = camera.visible();
    Request request =
        new Request(scene, at, new Viewport(window.width(), window.height(), visible.grown(320)));
    if (loaded != null
        && isSameMoment(loaded, request)
        && isSameSize(loaded, request)
        && loaded.viewport().visible().contains(visible.grown(96))) {
      return Optional.empty();
    }
    buildingSince = OptionalLong.of(System.nanoTime());
    pulses.start();
    return Optional.of(request);
  }

  private void arrived(Request request, Frame next) {
    long now = System.nanoTime();
    buildingSince = OptionalLong.empty();
    Point corner = camera.corner();
    look(camera.over(next.extent(request.viewport())));
    boolean sameSize = loaded != null && isSameSize(loaded, request);
    if (sameSize && loaded != null && isSameMoment(loaded, request)) {
      motion.amend(next.shapes(), now);
    } else if (sameSize && moves() && !jumps && !request.scene().isContinuous()) {
      // A picture that has shrunk pulls the camera back, which the move then makes gradual.
      motion.move(next.shapes(), camera.corner().moved(-corner.x(), -corner.y()), now, length());
    } else {
      motion.jump(next.shapes());
    }
    jumps &= !shown.get().equals(Optional.of(request.scene()));
    Optional<Rect> focus = frame.get().focus();
    next.focus().filter(_ -> !next.focus().equals(focus)).ifPresent(this::reveal);
    loaded = request;
    frame.set(next);
    setAccessibleHelp((next.caption() + " " + next.note()).strip());
    pointing.refresh();
  }

  private double length() {
    return Tween.LENGTH.toNanos() / Math.clamp(speed.get(), 0.8, 2);
  }

  private static boolean isSameMoment(Request one, Request other) {
    return one.scene().equals(other.scene()) && one.at().equals(other.at());
  }

  private static boolean isSameSize(Request one, Request other) {
    return one.viewport().width() == other.viewport().width()
        && one.viewport().height() == other.viewport().height();
  }

  private void pulse(long now) {
    if (glide != null) {
      double time = (now - glide.start) / length();
      Point corner = glide.from.towards(glide.to, Tween.ease(time));
      look(camera.at(corner.x(), corner.y()));
      glide = time < 1 ? glide : null;
    }
    boolean slow = now - buildingSince.orElse(now) > PATIENCE;
    if (stale || slow != saysLoading) {
      saysLoading = slow;
      paint(now);
      stale = motion.isMoving(now);
    }
    if (!stale && buildingSince.isEmpty() && glide == null) {
      pulses.stop();
    }
  }

  private void paint(long now) {
    boolean still = !motion.isMoving(now);
    screen.paint(
        appearance.palette(),
        camera,
        motion.shapes(now),
        saysLoading ? "Reading…" : frame.get().note(),
        pointing.underPointer().filter(_ -> still),
        pointing.underKeyboard().filter(_ -> still));
  }
}
