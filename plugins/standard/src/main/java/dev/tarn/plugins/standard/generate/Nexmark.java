package dev.tarn.plugins.standard.generate;

import static dev.tarn.engine.data.DataType.Simple.BIGINT;
import static dev.tarn.engine.data.DataType.Simple.TIMESTAMPTZ;
import static dev.tarn.engine.data.DataType.Simple.VARCHAR;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.NodeType;
import dev.tarn.plugins.standard.generate.Kind.Made;
import java.util.List;

/**
 * An auction site with the columns and proportions of the Nexmark benchmark: of every fifty events
 * one is a new person, three are new auctions, and the rest are bids. Bids and auctions refer to
 * recent people and auctions, and now and then to one that is about to come.
 */
record Nexmark(Recipe recipe) {
  static final String PEOPLE = "people";
  static final String AUCTIONS = "auctions";

  private static final int CYCLE = 50;
  private static final int FIRST_ID = 1000;

  /** How many ids ahead of the latest one a row may refer. */
  private static final int LEAD = 10;

  /** A hot id gives way to another after so many new ones. */
  private static final int HOT_SPELL = 100;

  private static final String LATEST_PERSON = "(n // 50)";
  private static final String LATEST_AUCTION = "(n // 50 * 3 + 2)";
  private static final String[] GIVEN = "Ada Bo Chen Dev Eli Femi Gus Hana Ines Jo".split(" ", -1);
  private static final String[] FAMILY =
      "Abara Berg Costa Diaz Endo Fox Gill Haas Ito".split(" ", -1);
  private static final String[] CITIES = "Tucson Fresno Boise Salem Tacoma Casper".split(" ", -1);
  private static final String[] STATES = "AZ CA ID OR WA WY".split(" ", -1);
  private static final String[] ITEMS =
      "clock lamp atlas violin camera rug kettle globe".split(" ", -1);

  List<Kind> kinds() {
    return List.of(bids(), people(), auctions());
  }

  private Kind people() {
    Dice dice = recipe.dice();
    return new Kind(
        PEOPLE,
        CYCLE,
        0,
        1,
        List.of(
            new Made("id", BIGINT, FIRST_ID + " + " + LATEST_PERSON),
            new Made("name", VARCHAR, dice.pick(1, GIVEN) + " || ' ' || " + dice.pick(2, FAMILY)),
            new Made(
                "emailAddress",
                VARCHAR,
                "lower(%s) || %s || '@example.com'".formatted(dice.pick(1, GIVEN), LATEST_PERSON)),
            new Made(
                "creditCard",
                VARCHAR,
                "printf('0000 %%04d %%04d %%04d', %s, %s, %s)"
                    .formatted(
                        dice.below(3, 10_000), dice.below(4, 10_000), dice.below(5, 10_000))),
            new Made("city", VARCHAR, dice.pick(6, CITIES)),
            new Made("state", VARCHAR, dice.pick(6, STATES)),
            time(),
            filler("extra", 7, 130)));
  }

  private Kind auctions() {
    Dice dice = recipe.dice();
    long lifeMillis = Math.max(1, 2 * open() * CYCLE * 1000 / 3 / recipe.rate());
    return new Kind(
        AUCTIONS,
        CYCLE,
        1,
        4,
        List.of(
            new Made("id", BIGINT, FIRST_ID + " + n // 50 * 3 + n % 50 - 1"),
            new Made("itemName", VARCHAR, dice.pick(1, ITEMS)),
            filler("description", 2, 50),
            new Made("initialBid", BIGINT, price(3)),
            new Made("reserve", BIGINT, price(3) + " + " + price(5)),
            time(),
            new Made(
                "expires",
                TIMESTAMPTZ,
                Micros.instantSql(
                    "%s + 1000 * (1 + %s)".formatted(recipe.time(), dice.below(7, lifeMillis)))),
            new Made("seller", BIGINT, recent(8, LATEST_PERSON, recipe.keys(), 750_000, 0)),
            new Made("category", BIGINT, "10 + " + dice.below(10, 5)),
            filler("extra", 11, 390)));
  }

  private Kind bids() {
    Dice dice = recipe.dice();
    return new Kind(
        NodeType.MAIN,
        CYCLE,
        4,
        CYCLE,
        List.of(
            new Made("auction", BIGINT, recent(1, LATEST_AUCTION, open(), 500_000, 0)),
            new Made("bidder", BIGINT, recent(3, LATEST_PERSON, recipe.keys(), 750_000, 1)),
            new Made("price", BIGINT, price(5)),
            new Made("channel", VARCHAR, dice.pick(7, "web", "app", "mail", "partner")),
            new Made("url", VARCHAR, "'https://example.com/item/' || " + dice.below(8, 10_000)),
            time(),
            filler("extra", 9, 36)));
  }

  /** About how many auctions take bids at a time. */
  private long open() {
    return Math.ceilDiv(recipe.keys(), 10);
  }

  private Made time() {
    return new Made("dateTime", TIMESTAMPTZ, Micros.instantSql(recipe.time()));
  }

  /** The hot id of the moment, or else one of the latest. It takes two dice. */
  private String recent(int die, String latest, long active, long hotShare, int hotOffset) {
    Dice dice = recipe.dice();
    return "%d + if(%s, %s // %d * %4$d + %d, %3$s + %d - %s)"
        .formatted(
            FIRST_ID,
            dice.chance(die, recipe.skew().orElse(hotShare)),
            latest,
            HOT_SPELL,
            hotOffset,
            LEAD,
            dice.below(die + 1, "least(%s + 1, %d) + %d".formatted(latest, active, LEAD)));
  }

  /** Cents, with each of six orders of magnitude as likely as the others. It takes two dice. */
  private String price(int die) {
    Dice dice = recipe.dice();
    return "(100000 + %s) * [1, 10, 100, 1000, 10000, 100000][1 + %s] // 1000"
        .formatted(dice.below(die, 900_000), dice.below(die + 1, 6));
  }

  /** Letters that bring a row to its usual size. */
  private Made filler(String name, int die, int length) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < length + 200; i++) {
      letters.append((char) ('a' + recipe.dice().below(die, 26, i)));
    }
    return new Made(
        name,
        VARCHAR,
        "substring('%s', 1 + %s, %d)".formatted(letters, recipe.dice().below(die, 200), length));
  }
}
