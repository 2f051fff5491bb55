package dev.tarn.engine.node;

import java.util.List;
import java.util.Optional;

/**
 * What there is to know about a node type. Forms, checks and the reference page are made from it.
 *
 * @param id the {@code type} in a pipeline file
 * @param description one or two sentences, the first of which stands alone
 * @param icon the name of a Feather icon
 */
public record NodeSpec(
    String id,
    String title,
    String description,
    Category category,
    String icon,
    Inputs inputs,
    List<Setting<?>> settings) {

  /** The groups of the palette. */
  public enum Category {
    SOURCE("Sources"),
    TRANSFORM("Transforms"),
    COMBINE("Combine"),
    RESHAPE("Reshape"),
    SINK("Sinks"),
    QUALITY("Quality"),
    MAINTENANCE("Maintenance");

    private final String title;

    Category(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  /** How many inputs a node takes. */
  public record Inputs(int least, int most) {
    public static final Inputs NONE = new Inputs(0, 0);
    public static final Inputs AT_MOST_ONE = new Inputs(0, 1);
    public static final Inputs ONE = new Inputs(1, 1);
    public static final Inputs TWO = new Inputs(2, 2);

    public static Inputs atLeast(int least) {
      return new Inputs(least, Integer.MAX_VALUE);
    }
  }

  public NodeSpec {
    settings = List.copyOf(settings);
  }

  public Optional<Setting<?>> setting(String name) {
    return settings.stream().filter(setting -> setting.name().equals(name)).findFirst();
  }
}
