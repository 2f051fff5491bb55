package dev.tarn.engine.run;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * Keeps a stream's heap from growing. A step's large arrays outlive the young generation, and the
 * serial collector would sooner enlarge the old one, up to a quarter of the machine, than clear it.
 */
final class Garbage {
  private static final long ALLOWANCE_BYTES = 256L << 20;

  /** Of the heap's pools, only the old generation has thresholds. */
  private static final List<MemoryPoolMXBean> OLD =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private Garbage() {}

  /**
   * Collects if the old generation has doubled since it was last cleared, and grown by a good deal.
   */
  static void collectIfDue() {
    for (MemoryPoolMXBean pool : OLD) {
      long live = pool.getCollectionUsage().getUsed();
      if (pool.getUsage().getUsed() > live + Math.max(live, ALLOWANCE_BYTES)) {
        System.gc();
      }
    }
  }
}
