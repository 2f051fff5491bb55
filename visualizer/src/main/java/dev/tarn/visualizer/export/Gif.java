package dev.tarn.visualizer.export;

import dev.tarn.visualizer.paint.Palette;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An animated GIF in the making. Each frame holds only the pixels that changed. */
final class Gif {
  private static final String FORMAT = "javax_imageio_gif_image_1.0";

  private final GifColours colours;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final ImageOutputStream out = new MemoryCacheImageOutputStream(bytes);
  private final ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
  private byte[] shown = {};

  Gif(Palette palette) {
    colours = new GifColours(palette);
    writer.setOutput(out);
  }

  /** Adds a frame, which must be as large as the first. */
  void add(BufferedImage image, Duration lasting) {
    int width = image.getWidth();
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    boolean isFirst = shown.length == 0;
    if (isFirst) {
      shown = new byte[pixels.length];
    }
    byte[] changes = new byte[pixels.length];
    Rectangle changed = new Rectangle(0, 0, -1, -1);
    byte index = GifColours.TRANSPARENT;
    for (int i = 0; i < pixels.length; i++) {
      if (i == 0 || pixels[i] != pixels[i - 1]) {
        index = colours.index(pixels[i]);
      }
      if (index != shown[i]) {
        shown[i] = index;
        changes[i] = index;
        changed.add(i % width, i / width);
      }
    }
    Rectangle area =
        new Rectangle(
            changed.x, changed.y, Math.max(1, changed.width + 1), Math.max(1, changed.height + 1));
    BufferedImage part =
        new BufferedImage(
            area.width, area.height, BufferedImage.TYPE_BYTE_INDEXED, colours.model());
    byte[] row = new byte[area.width];
    for (int y = 0; y < area.height; y++) {
      System.arraycopy(changes, (area.y + y) * width + area.x, row, 0, area.width);
      part.getRaster().setDataElements(0, y, area.width, 1, row);
    }
    try {
      if (isFirst) {
        writer.prepareWriteSequence(null);
      }
      writer.writeToSequence(
          new IIOImage(part, null, metadata(part, area, lasting, isFirst)), null);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] finish() {
    try (out) {
      writer.endWriteSequence();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  private IIOMetadata metadata(BufferedImage part, Rectangle area, Duration lasting, boolean loops)
      throws IOException {
    IIOMetadataNode root = new IIOMetadataNode(FORMAT);
    child(
        root,
        "ImageDescriptor",
        Map.of(
            "imageLeftPosition", area.x,
            "imageTopPosition", area.y,
            "imageWidth", area.width,
            "imageHeight", area.height,
            "interlaceFlag", "FALSE"));
    child(
        root,
        "GraphicControlExtension",
        Map.of(
            "disposalMethod", "doNotDispose",
            "userInputFlag", "FALSE",
            "transparentColorFlag", "TRUE",
            "transparentColorIndex", GifColours.TRANSPARENT,
            "delayTime", lasting.toMillis() / 10));
    if (loops) {
      IIOMetadataNode extensions = child(root, "ApplicationExtensions", Map.of());
      // Sub-block 1 is the number of repeats, where 0 is for ever.
      child(
              extensions,
              "ApplicationExtension",
              Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"))
          .setUserObject(new byte[] {1, 0, 0});
    }
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(part), null);
    // The writer takes the colours from the image only if its metadata names none.
    metadata.reset();
    metadata.mergeTree(FORMAT, root);
    return metadata;
  }

  private static IIOMetadataNode child(
      IIOMetadataNode parent, String name, Map<String, Object> attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    attributes.forEach((key, value) -> node.setAttribute(key, value.toString()));
    parent.appendChild(node);
    return node;
  }
}
