package dev.tarn.visualizer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.visualizer.paint.Painter;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Tween;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Makes pictures of scenes, with the caption along the bottom.
 *
 * @param width the picture's size in a scene's pixels
 * @param scale how many pixels of a PNG or GIF each of those takes
 */
public record Export(Palette palette, int width, int height, double scale) {
  /** The most beats that one animation plays. */
  public static final int MOST_BEATS = 500;

  /** How many steps an animation plays unless told. */
  public static final int USUAL_STEPS = 8;

  private static final Pattern SIZE = Pattern.compile("(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})");
  private static final int LEAST_WIDTH = 320;
  private static final int LEAST_HEIGHT = 200;
  private static final int MOST_PIXELS = 8192;
  private static final Duration FRAME = Duration.ofMillis(40);
  private static final Duration REST = Duration.ofMillis(1400);

  public Export {
    if (width < LEAST_WIDTH || height < LEAST_HEIGHT) {
      throw TarnException.invalid(
          "A picture of %s by %s is too small. Make it at least %s by %s."
              .formatted(width, height, LEAST_WIDTH, LEAST_HEIGHT));
    } else if (!(scale >= 0.25)) {
      throw TarnException.invalid("A scale of " + scale + " is too small. Make it at least 0.25.");
    } else if (Math.max(width, height) * Math.max(1, scale) > MOST_PIXELS) {
      throw TarnException.invalid(
          "The picture would be too large. Keep its size, times its scale, within %s pixels a side."
              .formatted(Counts.grouped(MOST_PIXELS)));
    }
  }

  /** A size as people write it, such as {@code 960x540}. */
  public static Export of(Palette palette, String size, double scale) {
    Matcher sides = SIZE.matcher(size.strip());
    if (!sides.matches()) {
      throw TarnException.invalid(
          size + " is not a size. Give the width and height, as in 960x540.");
    }
    return new Export(
        palette, Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)), scale);
  }

  /** A still of a moment, or an animation from step {@code first} up to that moment's step. */
  public byte[] render(
      ImageFormat format,
      Scene scene,
      int first,
      Playhead at,
      DoubleConsumer progress,
      Cancellation cancellation) {
    return switch (format) {
      case PNG -> png(scene, at);
      case SVG -> svg(scene, at);
      case GIF -> gif(scene, first, at.step(), progress, cancellation);
    };
  }

  public byte[] png(Scene scene, Playhead at) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(paint(Page.of(scene, at, width, height).shapes()), "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public byte[] svg(Scene scene, Playhead at) {
    Page page = Page.of(scene, at, width, height);
    SvgSurface svg = new SvgSurface(width, height, page.caption(), palette.colour(Tone.BACKGROUND));
    new Painter(palette, svg).paint(page.shapes(), new Rect(0, 0, width, height));
    return svg.finish().getBytes(UTF_8);
  }

  /**
   * An animation that plays the steps from {@code first} to {@code last}, and repeats.
   *
   * @param progress is told the fraction done
   */
  public byte[] gif(
      Scene scene, int first, int last, DoubleConsumer progress, Cancellation cancellation) {
    List<Playhead> beats = beats(scene, first, last);
    Gif gif = new Gif(palette);
    List<Shape> before = List.of();
    for (int i = 0; i < beats.size(); i++) {
      List<Shape> after = Page.of(scene, beats.get(i), width, height).shapes();
      long frames = i == 0 ? 0 : (scene.isContinuous() ? REST : Tween.LENGTH).dividedBy(FRAME);
      Tween tween = new Tween(before, after);
      for (int frame = 1; frame < frames; frame++) {
        cancellation.check();
        double time = (double) frame / frames;
        List<Shape> shapes =
            scene.isContinuous()
                ? between(scene, beats.get(i - 1), beats.get(i), time)
                : tween.at(time);
        gif.add(paint(shapes), FRAME);
      }
      cancellation.check();
      boolean isLast = i == beats.size() - 1;
      gif.add(paint(after), isLast ? REST.multipliedBy(2) : scene.isContinuous() ? FRAME : REST);
      progress.accept((i + 1.0) / beats.size());
      before = after;
    }
    return gif.finish();
  }

  private List<Shape> between(Scene scene, Playhead from, Playhead to, double time) {
    Playhead at = Playhead.ofTime(Tween.mix(from.time(), to.time(), time));
    return Page.of(scene, at, width, height).shapes();
  }

  /** What an animation of those steps plays. One that is too long is refused. */
  public static List<Playhead> beats(Scene scene, int first, int last) {
    List<Playhead> beats = new ArrayList<>();
    for (int step = first; step <= last; step++) {
      int count = scene.beats(step);
      for (int beat = 0; beat < count; beat++) {
        beats.add(Playhead.at(step, beat, count));
      }
      if (beats.size() > MOST_BEATS) {
        throw TarnException.invalid(
            "An animation of %s is too long. Choose at most %s."
                .formatted(Counts.of(last - first + 1, "step"), step - first));
      }
    }
    return beats;
  }

  private BufferedImage paint(List<Shape> shapes) {
    try (ImageSurface surface =
        new ImageSurface(width, height, scale, palette.colour(Tone.BACKGROUND))) {
      new Painter(palette, surface).paint(shapes, new Rect(0, 0, width, height));
      return surface.image();
    }
  }
}
