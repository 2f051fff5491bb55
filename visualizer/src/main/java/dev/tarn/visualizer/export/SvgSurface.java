package dev.tarn.visualizer.export;

import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.paint.Surface;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Writes SVG. Text stays text, and appears only as the content of an element. */
final class SvgSurface implements Surface {
  private final StringBuilder svg = new StringBuilder();

  SvgSurface(int width, int height, String title, int background) {
    svg.append("<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" xml:space=\"preserve\"");
    number("width", width).number("height", height);
    attribute("viewBox", "0 0 " + width + " " + height).attribute("stroke-linejoin", "round");
    attribute("style", "font-kerning:none;font-variant-ligatures:none");
    Form.Text printable = new Form.Text(new Point(0, 0), title, Font.BODY, Align.LEFT);
    svg.append(">\n<title>").append(escaped(printable)).append("</title>\n");
    box(new Rect(0, 0, width, height), 0, background, new Pen(0, 0, false));
  }

  String finish() {
    return svg + "</svg>\n";
  }

  @Override
  public void box(Rect bounds, double radius, int body, Pen border) {
    svg.append("<rect");
    number("x", bounds.x()).number("y", bounds.y()).number("rx", radius);
    number("width", bounds.width()).number("height", bounds.height()).close(body, border);
  }

  @Override
  public void path(Form.Path path, int body, Pen line) {
    String rest =
        path.points().stream().skip(1).map(SvgSurface::spelt).collect(Collectors.joining(" "));
    if (rest.isEmpty()) {
      return;
    }
    String joined =
        switch (path.kind()) {
          case STRAIGHT -> "L" + rest;
          case CURVED -> "C" + rest;
          case AREA -> "L" + rest + "Z";
        };
    svg.append("<path");
    attribute("d", "M" + spelt(path.points().getFirst()) + joined).close(body, line);
  }

  @Override
  public void text(Form.Text text, double baseline, int colour) {
    svg.append("<text");
    number("x", text.at().x()).number("y", baseline).number("font-size", text.font().size());
    switch (text.font().face()) {
      case REGULAR -> attribute("font-family", "Inter, system-ui, sans-serif");
      case STRONG ->
          attribute("font-family", "Inter, system-ui, sans-serif").number("font-weight", 600);
      case MONO -> attribute("font-family", "JetBrains Mono, ui-monospace, monospace");
    }
    if (text.align() != Align.LEFT) {
      attribute("text-anchor", text.align() == Align.CENTRE ? "middle" : "end");
    }
    // A viewer that lacks the font keeps the text within the room that was measured for it.
    number("textLength", text.bounds().width()).attribute("lengthAdjust", "spacingAndGlyphs");
    colour("fill", colour);
    svg.append('>').append(escaped(text)).append("</text>\n");
  }

  private void close(int body, Pen pen) {
    colour("fill", body);
    if (pen.isVisible()) {
      colour("stroke", pen.colour());
      number("stroke-width", pen.width());
      if (pen.dashed()) {
        number("stroke-dasharray", DASH);
      }
    }
    svg.append("/>\n");
  }

  private void colour(String name, int colour) {
    if (!Palette.isVisible(colour)) {
      attribute(name, "none");
      return;
    }
    attribute(name, "#" + HexFormat.of().toHexDigits(colour, 6));
    if (Palette.opacity(colour) < 1) {
      number(name + "-opacity", Palette.opacity(colour));
    }
  }

  private SvgSurface number(String name, double value) {
    return attribute(name, spelt(value));
  }

  private SvgSurface attribute(String name, String value) {
    svg.append(' ').append(name).append("=\"").append(value).append('"');
    return this;
  }

  private static String spelt(Point point) {
    return spelt(point.x()) + "," + spelt(point.y());
  }

  private static String spelt(double value) {
    return BigDecimal.valueOf(Math.round(value * 100), 2).stripTrailingZeros().toPlainString();
  }

  private static String escaped(Form.Text text) {
    return text.text().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
