package shaderstat.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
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
}
