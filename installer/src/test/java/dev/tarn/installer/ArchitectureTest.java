package dev.tarn.installer;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who may use whom. A rule that matches no class fails, so a renamed package cannot slip out. */
class ArchitectureTest {
  private static final JavaClasses TARN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.tarn");

  @Test
  void theEngineUsesNoOtherModule() {
    usesOnly("engine");
  }

  @Test
  void pluginsUseOnlyThePluginInterface() {
    usesOnly(
        "plugins",
        "engine.node",
        "engine.flow",
        "engine.stream",
        "engine.data",
        "engine.compute",
        "engine.table",
        "engine.problem");
  }

  @Test
  void theVisualizerUsesOnlyReadOnlyModels() {
    usesOnly("visualizer", "engine.table", "engine.trace", "engine.data", "engine.problem");
  }

  @Test
  void theAppMeetsPluginsOnlyAtRunTime() {
    usesOnly("app", "engine", "visualizer");
  }

  @Test
  void theEngineThePluginsAndTheCommandLineHoldNoJavaFx() {
    Stream.of("engine", "plugins", "app.cli").forEach(part -> neverUses(part, "javafx.."));
  }

  @Test
  void viewModelsHoldNoControls() {
    Stream.of("app.ide.editor", "app.ide.project", "app.ide.task")
        .forEach(
            part ->
                neverUses(
                    part,
                    "javafx.scene..",
                    "javafx.stage..",
                    "org.fxmisc..",
                    "atlantafx..",
                    "org.kordamp.."));
  }

  @Test
  void icebergStaysInsideTheLake() {
    noClasses()
        .that()
        .resideOutsideOfPackage(within("engine.lake"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.iceberg..")
        .check(TARN);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.tarn.(**)").should().beFreeOfCycles().check(TARN);
  }

  private static void usesOnly(String part, String... others) {
    String[] allowed =
        Stream.concat(Stream.of(part), Stream.of(others))
            .map(ArchitectureTest::within)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(within(part))
        .should()
        .dependOnClassesThat(resideInAPackage("dev.tarn..").and(not(resideInAnyPackage(allowed))))
        .check(TARN);
  }

  private static void neverUses(String part, String... packages) {
    noClasses()
        .that()
        .resideInAPackage(within(part))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(TARN);
  }

  private static String within(String part) {
    return "dev.tarn." + part + "..";
  }
}
