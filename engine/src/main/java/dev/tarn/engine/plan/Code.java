package dev.tarn.engine.plan;

import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.sql.BoundSql;

/** A piece of SQL in a node's settings: where it is, what was typed, and what it became. */
record Code(Place.InNode place, SettingType.Syntax syntax, String typed, BoundSql bound) {}
