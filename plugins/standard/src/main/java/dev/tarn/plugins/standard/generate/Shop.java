package dev.tarn.plugins.standard.generate;

import static dev.tarn.engine.data.DataType.Simple.BIGINT;
import static dev.tarn.engine.data.DataType.Simple.INTEGER;
import static dev.tarn.engine.data.DataType.Simple.TIMESTAMPTZ;
import static dev.tarn.engine.data.DataType.Simple.VARCHAR;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.NodeType;
import dev.tarn.plugins.standard.generate.Kind.Made;
import java.util.List;

/** The orders and clicks of a made-up shop. */
final class Shop {
  private static final String[] PRODUCTS =
      "map compass flask lantern rope boots stove tent".split(" ", -1);
  private static final String[] COUNTRIES = "DE FR GB IN JP NP US".split(" ", -1);
  private static final String[] PAGES =
      "/ / / /search /search /product /product /product /basket /checkout".split(" ", -1);

  private Shop() {}

  static Kind orders(Recipe recipe) {
    Dice dice = recipe.dice();
    String product = dice.below(3, PRODUCTS.length);
    String quantity = "(1 + %s * %s // 4)".formatted(dice.below(4, 5), dice.below(5, 5));
    return all(
        new Made("id", BIGINT, "n + 1"),
        new Made("ts", TIMESTAMPTZ, Micros.instantSql(recipe.time())),
        new Made("customer_id", BIGINT, recipe.key(1)),
        new Made("country", VARCHAR, Dice.at("(" + recipe.key(1) + ") % 7", COUNTRIES)),
        new Made("product", VARCHAR, Dice.at(product, PRODUCTS)),
        new Made("quantity", INTEGER, quantity),
        new Made(
            "amount",
            new DataType.Decimal(12, 2),
            "CAST(%1$s * (%2$s * %2$s * 300 + 495) AS INTEGER) * 0.01"
                .formatted(quantity, product)),
        new Made(
            "status",
            VARCHAR,
            "CASE %s WHEN 0 THEN 'cancelled' WHEN 1 THEN 'open' ELSE 'paid' END"
                .formatted(dice.below(6, 10))));
  }

  static Kind clicks(Recipe recipe) {
    Dice dice = recipe.dice();
    return all(
        new Made("id", BIGINT, "n + 1"),
        new Made("ts", TIMESTAMPTZ, Micros.instantSql(recipe.time())),
        new Made("user_id", BIGINT, recipe.key(1)),
        new Made("page", VARCHAR, dice.pick(3, PAGES)),
        new Made("referrer", VARCHAR, dice.pick(4, "direct", "search", "search", "mail", "ad")),
        new Made(
            "device", VARCHAR, Dice.at("(" + recipe.key(1) + ") % 3", "phone", "laptop", "tablet")),
        new Made("millis", INTEGER, "20 + " + dice.below(5, 60) + " * " + dice.below(6, 30)));
  }

  private static Kind all(Made... made) {
    return new Kind(NodeType.MAIN, 1, 0, 1, List.of(made));
  }
}
