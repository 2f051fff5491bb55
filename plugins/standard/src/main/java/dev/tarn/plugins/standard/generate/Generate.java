package dev.tarn.plugins.standard.generate;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.time.EventTime;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The {@code generate} node. */
public final class Generate implements NodeType {
  private static final String NEXMARK = "nexmark";
  private static final Duration MOST_DISORDER = Duration.ofDays(365);

  private static final Setting<String> DATA =
      Setting.optional(
              "data",
              SettingType.choice("orders", "clicks", NEXMARK),
              "What to make up. Nexmark gives bids, with people and auctions on ports of their"
                  + " own.")
          .orElse("orders");
  private static final Setting<Long> RATE =
      Setting.optional(
              "rate",
              new SettingType.Whole(1, 1_000_000_000),
              "Rows a second of event time. A run that follows keeps this pace by the clock.")
          .orElse(100L);
  private static final Setting<Long> ROWS =
      Setting.optional(
              "rows",
              new SettingType.Whole(0, 1_000_000_000_000L),
              "How many rows there are in all; without it, there is no end. Raise it to go on.")
          .like("10000");
  private static final Setting<Long> KEYS =
      Setting.optional(
              "keys",
              new SettingType.Whole(1, 1_000_000_000),
              "How many customers, users or active people there are.")
          .orElse(1000L);
  private static final Setting<BigDecimal> SKEW =
      Setting.optional(
              "skew",
              new SettingType.Percent(100),
              "The share of the rows that goes to a few hot keys. Without it there are none, or as"
                  + " many as Nexmark has.")
          .like("50%");
  private static final Setting<Duration> DISORDER =
      Setting.optional(
              "disorder", SettingType.PERIOD, "The most by which a row is older than its turn.")
          .orElse(Duration.ZERO)
          .like("5s");
  private static final Setting<Duration> DELAY =
      Setting.optional(
              "delay",
              SettingType.PERIOD,
              "How far the watermark stays behind the latest event time. Without it, as far as"
                  + " disorder, so that no row is late.")
          .like("2s");
  private static final Setting<Long> SEED =
      Setting.optional(
              "seed", new SettingType.Whole(0, Integer.MAX_VALUE), "Another seed gives other rows.")
          .orElse(1L);
  private static final Setting<String> START =
      Setting.optional(
              "start",
              SettingType.TEXT,
              "The time of the first row, in the project's zone unless it has an offset.")
          .orElse("2026-01-01 00:00")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "generate",
          "Generate",
          "Makes up a stream of orders, clicks or auction bids. The same seed always gives the same"
              + " rows.",
          NodeSpec.Category.SOURCE,
          "zap",
          NodeSpec.Inputs.NONE,
          List.of(DATA, RATE, ROWS, KEYS, SKEW, DISORDER, DELAY, SEED, START));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Duration disorder = node.get(DISORDER);
    if (disorder.compareTo(MOST_DISORDER) > 0) {
      throw node.mistake(DISORDER, "Rows can be out of order by 365d at most. Lower disorder.");
    }
    Instant start = node.time(START).orElseThrow();
    Recipe recipe =
        new Recipe(
            new Dice(node.get(SEED)),
            node.get(RATE),
            node.get(KEYS),
            node.find(SKEW).stream()
                .mapToLong(share -> share.movePointRight(4).longValue())
                .findAny(),
            disorder.toMillis(),
            start.toEpochMilli());
    String data = node.get(DATA);
    List<Kind> kinds =
        switch (data) {
          case NEXMARK -> new Nexmark(recipe).kinds();
          case "clicks" -> List.of(Shop.clicks(recipe));
          default -> List.of(Shop.orders(recipe));
        };
    return new Operation.Follow(
        new Generator(
            data,
            recipe,
            kinds,
            node.find(ROWS).stream().mapToLong(Long::longValue).findAny(),
            new EventTime(
                Optional.of(data.equals(NEXMARK) ? "dateTime" : "ts"),
                Micros.of(node.find(DELAY).orElse(disorder)),
                Micros.END,
                node.zone())));
  }

  @Override
  public List<String> outputs(Draft draft) {
    return draft.text(DATA).equals(NEXMARK)
        ? List.of(MAIN, Nexmark.PEOPLE, Nexmark.AUCTIONS)
        : List.of(MAIN);
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(DATA) + ", " + draft.text(RATE) + " a second";
  }
}
