package dev.tarn.visualizer.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class ExportTest {
  private static final Export EXPORT = new Export(Palette.DARK, 320, 200, 1);
  private static final int GREEN = Palette.DARK.colour(Tone.ADDED);
  private static final int BACKGROUND = Palette.DARK.colour(Tone.BACKGROUND);

  /** A square that goes 100 to the right with each step, {@code down} the picture. */
  private record Walk(int steps, String words, double down) implements Scene {
    @Override
    public Frame frame(Playhead at, Viewport viewport) {
      Rect square = new Rect(100 * at.step(), down, 40, 40);
      return Frame.of(
              List.of(
                  Shape.box("square", square).tone(Tone.ADDED).fill(Fill.SOLID),
                  Shape.text("words", 4, 80, words, Font.BODY)))
          .size(0, down + 1000)
          .focus(square)
          .caption(words);
    }
  }

  private static BufferedImage png(Export export, Scene scene, int step) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(export.png(scene, Playhead.at(step))));
  }

  @Test
  void aPngHasTheThemesColoursAtItsScale() throws IOException {
    BufferedImage image = png(new Export(Palette.DARK, 320, 200, 2), new Walk(3, "", 0), 1);
    assertThat(image.getWidth()).isEqualTo(640);
    assertThat(image.getRGB(240, 40)).isEqualTo(GREEN);
    assertThat(image.getRGB(40, 40)).isEqualTo(BACKGROUND);
  }

  @Test
  void aTallSceneIsShownAtItsFocus() throws IOException {
    assertThat(png(EXPORT, new Walk(1, "", 500_000), 0).getRGB(20, 74)).isEqualTo(GREEN);
  }

  @Test
  void japaneseIsDrawnAsLettersAndNotAsIdenticalBoxes() {
    assertThat(EXPORT.png(new Walk(1, "注文", 0), Playhead.at(0)))
        .isNotEqualTo(EXPORT.png(new Walk(1, "東京", 0), Playhead.at(0)));
  }

  @Test
  void textInAnSvgStaysText() throws Exception {
    String words = "</text><b a=\"&amp;\">注文\u0000]]>";
    Document svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(EXPORT.svg(new Walk(1, words, 0), Playhead.at(0))));
    assertThat(svg.getElementsByTagName("b").getLength()).isZero();
    for (String element : List.of("text", "title")) {
      assertThat(svg.getElementsByTagName(element).item(0).getTextContent())
          .isEqualTo(words.replace('\u0000', ' '));
    }
  }

  @Test
  void aGifPlaysTheMovesInExactColoursAndStaysSmall() throws IOException {
    List<Double> progress = new ArrayList<>();
    byte[] gif = EXPORT.gif(new Walk(3, "Walking", 0), 1, 2, progress::add, new Cancellation());
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(gif)));
    BufferedImage screen = new BufferedImage(320, 200, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = screen.createGraphics();
    List<Integer> lefts = new ArrayList<>();
    for (int i = 0; i < reader.getNumImages(true); i++) {
      IIOMetadataNode root =
          (IIOMetadataNode) reader.getImageMetadata(i).getAsTree("javax_imageio_gif_image_1.0");
      IIOMetadataNode place =
          (IIOMetadataNode) root.getElementsByTagName("ImageDescriptor").item(0);
      graphics.drawImage(
          reader.read(i),
          Integer.parseInt(place.getAttribute("imageLeftPosition")),
          Integer.parseInt(place.getAttribute("imageTopPosition")),
          null);
      int left = 0;
      while (screen.getRGB(left, 20) != GREEN) {
        left++;
      }
      lefts.add(left);
    }
    assertThat(lefts).hasSize(11).isSorted().startsWith(100).contains(150).endsWith(200);
    assertThat(screen.getRGB(120, 20)).isEqualTo(BACKGROUND);
    assertThat(progress).containsExactly(0.5, 1.0);
    assertThat(gif.length).isLessThan(20_000);
  }

  @Test
  void anAnimationCanBeCancelledAndOneTooLongIsRefused() {
    Cancellation cancellation = new Cancellation();
    Scene walk = new Walk(10_000, "", 0);
    assertThatThrownBy(() -> EXPORT.gif(walk, 0, 99, _ -> cancellation.cancel(), cancellation))
        .hasMessage("Cancelled.");
    assertThatThrownBy(() -> EXPORT.gif(walk, 0, 9_999, _ -> {}, new Cancellation()))
        .hasMessage("An animation of 10,000 steps is too long. Choose at most 500.");
  }
}
