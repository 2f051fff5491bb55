package dev.tarn.app.ide.command;

/**
 * A line of the command palette.
 *
 * @param icon the name of a Feather icon
 * @param kind what it is, such as "Table", which is searched too
 * @param keys its shortcut, or empty
 */
public record Findable(String icon, String title, String kind, String keys, Runnable action) {}
