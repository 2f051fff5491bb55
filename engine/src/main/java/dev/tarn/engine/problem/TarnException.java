package dev.tarn.engine.problem;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show a user: it names the cause and, if known, the remedy. */
public class TarnException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What kind of failure this is; the command line's exit status follows from it. */
  public enum Kind {
    /** The request itself is wrong, and nothing was attempted. */
    INVALID,
    /** The work began and could not finish. */
    FAILED,
    /** A rule of an audit failed, so nothing was published. */
    REFUSED,
    /** The user stopped the work. */
    CANCELLED
  }

  private final Kind kind;

  protected TarnException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public static TarnException invalid(String message) {
    return new TarnException(Kind.INVALID, message, null);
  }

  public static TarnException failed(String message) {
    return new TarnException(Kind.FAILED, message, null);
  }

  public static TarnException failed(String message, Throwable cause) {
    return new TarnException(Kind.FAILED, message, cause);
  }

  /** A failed file operation; {@code action} completes "Cannot ...", such as "read a.csv". */
  public static TarnException cannot(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file or folder";
          case java.nio.file.AccessDeniedException _ -> "permission is denied";
          case java.nio.file.FileAlreadyExistsException e -> e.getFile() + " is in the way";
          case java.nio.charset.CharacterCodingException _ ->
              "it is not UTF-8 text. Save it as UTF-8 in a text editor";
          default -> String.valueOf(cause.getMessage());
        };
    return failed("Cannot " + action + ": " + reason + ".", cause);
  }

  public static TarnException refused(String message) {
    return new TarnException(Kind.REFUSED, message, null);
  }

  public static TarnException cancelled() {
    return new TarnException(Kind.CANCELLED, "Cancelled.", null);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
