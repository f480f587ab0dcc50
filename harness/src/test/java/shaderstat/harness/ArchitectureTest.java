package shaderstat.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar") && !location.contains("/test-classes/"))
            .importPackages("shaderstat");

    @Test
    void dataFlowsOneWayBetweenTheModules() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : new String[] {"ir", "passes", "corpus", "stats", "reports", "harness"}) {
            layers = layers.layer(module).definedBy("shaderstat." + module + "..");
        }
        layers.whereLayer("ir")
                .mayNotAccessAnyLayer()
                .whereLayer("stats")
                .mayNotAccessAnyLayer()
                .whereLayer("passes")
                .mayOnlyAccessLayers("ir", "stats")
                .whereLayer("corpus")
                .mayOnlyAccessLayers("ir", "stats")
                .whereLayer("reports")
                .mayOnlyAccessLayers("stats")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("shaderstat.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheCommandLineKnowsTheCommands() {
        noClasses()
                .that()
                .resideOutsideOfPackage("shaderstat.harness.cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("shaderstat.harness.cli")
                .check(CLASSES);
    }

    @Test
    void noPassKnowsAGpuByName() {
        noClasses()
                .that()
                .resideInAPackage("shaderstat.passes..")
                .and()
                .resideOutsideOfPackage("shaderstat.passes.gpu")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("GpuModels")
                .check(CLASSES);
    }

    @Test
    void whatServesEveryBackEndNamesNoDriverApi() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "shaderstat.harness.runner",
                        "shaderstat.harness.explain",
                        "shaderstat.harness.driver",
                        "shaderstat.harness.backend")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("shaderstat.harness.vulkan..", "shaderstat.harness.opengl..")
                .check(CLASSES);
    }

    @Test
    void eachLibraryOfPlumbingIsUsedInOnePlace() {
        Map.of(
                        "java.sql..",
                        "shaderstat.stats.store",
                        "com.fasterxml.jackson.dataformat.toml..",
                        "shaderstat.stats.toml",
                        "org.lwjgl.util.shaderc..",
                        "shaderstat.corpus.shaderc",
                        "gg.jte..",
                        "shaderstat.reports..")
                .forEach((library, home) -> noClasses()
                        .that()
                        .resideOutsideOfPackage(home)
                        .and()
                        .doNotHaveSimpleName("Preload")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage(library)
                        .check(CLASSES));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }
}
