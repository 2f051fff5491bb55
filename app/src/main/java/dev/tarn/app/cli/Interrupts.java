package dev.tarn.app.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hears of Ctrl+C and of a request to terminate, until it is closed. A shutdown hook would hear
 * only the first, and could not choose the exit status. The compiler warns of any use of {@code
 * sun.misc.Signal} by name, hence the reflection.
 */
final class Interrupts implements AutoCloseable {
  private final Map<Object, Object> replaced = new HashMap<>();
  private @Nullable Method handle;

  Interrupts(Runnable listener) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object own =
          MethodHandleProxies.asInterfaceInstance(
              handler,
              MethodHandles.dropArguments(
                  MethodHandles.publicLookup()
                      .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                      .bindTo(listener),
                  0,
                  signal));
      handle = signal.getMethod("handle", signal, handler);
      for (String name : List.of("INT", "TERM")) {
        Object which = signal.getConstructor(String.class).newInstance(name);
        replaced.put(which, handle.invoke(null, which, own));
      }
    } catch (ReflectiveOperationException keptByTheRuntime) {
      // As under -Xrs. The signal then ends the process, which a stream survives.
    }
  }

  @Override
  public void close() {
    for (Map.Entry<Object, Object> earlier : replaced.entrySet()) {
      try {
        if (handle != null) {
          handle.invoke(null, earlier.getKey(), earlier.getValue());
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("A signal that was taken cannot be given back", e);
      }
    }
  }
}
