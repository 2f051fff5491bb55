package dev.tarn.engine.node;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;

/**
 * A bounded cache that lasts while a project is open. A key must hold all that its value depends
 * on, such as a file's size and time of change.
 */
public final class Memory {
  private final Cache<Record, Object> values = Caffeine.newBuilder().maximumSize(4096).build();

  public <T> Optional<T> recall(Record key, Class<T> type) {
    return Optional.ofNullable(values.getIfPresent(key)).map(type::cast);
  }

  public void remember(Record key, Object value) {
    values.put(key, value);
  }
}
