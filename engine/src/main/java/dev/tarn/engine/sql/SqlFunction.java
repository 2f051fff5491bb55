package dev.tarn.engine.sql;

/** A function that users' SQL may call. */
public record SqlFunction(String name, String signature, String description, boolean isAggregate) {}
