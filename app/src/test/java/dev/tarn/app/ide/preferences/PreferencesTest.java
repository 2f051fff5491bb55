package dev.tarn.app.ide.preferences;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PreferencesTest {
  @TempDir Path home;

  @Test
  void settingsSurviveARestart() {
    Preferences first = load();
    first.theme().setValue(Theme.Mode.DARK);
    first.motion().setValue(false);
    first.stepZoom(99);
    first.inspector().size().setValue(333);
    List.of("a b", "c=d", "a b").forEach(name -> first.remember(home.resolve(name)));

    Preferences second = load();

    assertThat(second.theme().getValue()).isEqualTo(Theme.Mode.DARK);
    assertThat(second.motion().getValue()).isFalse();
    assertThat(second.zoom().getValue()).isEqualTo(200);
    assertThat(second.inspector().size().getValue()).isEqualTo(333);
    assertThat(second.recent().getValue())
        .containsExactly(home.resolve("a b"), home.resolve("c=d"));
  }

  @Test
  void nonsenseGivesTheDefaults() throws IOException {
    Files.writeString(home.resolve("preferences"), "theme=plaid\nzoom=7\nside-bar.size=wide\n");

    Preferences preferences = load();

    assertThat(preferences.theme().getValue()).isEqualTo(Theme.Mode.SYSTEM);
    assertThat(preferences.zoom().getValue()).isEqualTo(100);
    assertThat(preferences.sideBar().size().getValue()).isEqualTo(232);
  }

  @Test
  void eachSystemHasItsOwnFolder() {
    Map<String, String> set =
        Map.of(
            "APPDATA",
            home.resolve("roam").toString(),
            "XDG_CONFIG_HOME",
            home.resolve("xdg").toString());

    assertThat(folder("Windows 11", set)).isEqualTo(home.resolve("roam/Tarn"));
    assertThat(folder("Mac OS X", set)).isEqualTo(home.resolve("Library/Application Support/Tarn"));
    assertThat(folder("Linux", set)).isEqualTo(home.resolve("xdg/tarn"));
    assertThat(folder("Linux", Map.of("XDG_CONFIG_HOME", "")))
        .isEqualTo(home.resolve(".config/tarn"));
  }

  private Path folder(String system, Map<String, String> environment) {
    return UserFolders.of(system, environment, home).configuration();
  }

  private Preferences load() {
    Path file = home.resolve("preferences");
    return new Preferences(
        StoredValues.read(file),
        new StoredValues(
            file,
            Background.sameThread(),
            failure -> {
              throw failure;
            }));
  }
}
